//! The library's faults and errors, and how they become Python's exceptions.

use plyscript::ErrorKind;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// One fault. It is put into words only when they are asked for.
#[pyclass(frozen, module = "plyscript._native")]
pub struct Fault(pub plyscript::Fault);

#[pymethods]
impl Fault {
    /// The fields of `plyscript.Fault`.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (fault, fields) = (&self.0, PyDict::new(py));
        fields.set_item("code", fault.code().as_str())?;
        fields.set_item("message", fault.message())?;
        fields.set_item("help", fault.help())?;
        fields.set_item("file", fault.file())?;
        fields.set_item("game", fault.game())?;
        fields.set_item("line", fault.line())?;
        fields.set_item("column", fault.column())?;
        fields.set_item("offset", fault.offset())?;
        fields.set_item("summary", fault.to_string())?;
        fields.set_item("diagnostic", fault.diagnostic())?;
        Ok(fields)
    }
}

pub fn wrapped(faults: &[plyscript::Fault]) -> Vec<Fault> {
    faults.iter().cloned().map(Fault).collect()
}

/// Why a call failed. Unlike an exception, it can be made on a thread that Python knows nothing of.
#[derive(Debug)]
pub struct Failure {
    /// The name of a class in `plyscript._errors`.
    class: &'static str,
    message: String,
    faults: Vec<plyscript::Fault>,
}

impl Failure {
    pub fn of_usage(message: impl Into<String>) -> Failure {
        Failure { class: "UsageError", message: message.into(), faults: Vec::new() }
    }

    /// For a fault in a short argument, where a file's name and a line would only distract.
    pub fn of_argument(fault: plyscript::Fault) -> Failure {
        let help = fault.help().map_or_else(String::new, |help| format!("\n{help}"));
        Failure { message: format!("{}{help}", fault.message()), ..fault.into() }
    }
}

fn class_for(fault: Option<&plyscript::Fault>) -> &'static str {
    match fault {
        Some(fault) if fault.illegal().is_some() => "IllegalMove",
        Some(fault) if fault.hides_games() => "ReadError",
        _ => "InputError",
    }
}

impl From<plyscript::Fault> for Failure {
    fn from(fault: plyscript::Fault) -> Failure {
        Failure { class: class_for(Some(&fault)), message: fault.to_string(), faults: vec![fault] }
    }
}

impl From<plyscript::Error> for Failure {
    fn from(error: plyscript::Error) -> Failure {
        let class = match error.kind() {
            ErrorKind::Usage => "UsageError",
            ErrorKind::Input => class_for(error.faults().first()),
            ErrorKind::NothingSelected => "NothingSelected",
            _ => "Error",
        };
        Failure { class, message: error.to_string(), faults: error.faults().to_vec() }
    }
}

impl From<Failure> for PyErr {
    fn from(Failure { class, message, faults }: Failure) -> PyErr {
        Python::attach(|py| {
            let made = py.import("plyscript._errors").and_then(|errors| {
                errors.getattr(class)?.call_method1("_of_native", (message, wrapped(&faults)))
            });
            made.map_or_else(|error| error, PyErr::from_value)
        })
    }
}
