//! Where a command puts the games that it has made, in the format that the name asks for.

use std::path::{Path, PathBuf};

use super::input::InputOptions;
use super::reporter::{FaultOptions, Reporter};
use super::{Failure, console, interrupt};
use crate::api::{Conversion, ConversionReport, Interpreter};
use crate::archive::Input;
use crate::export::Output;
use crate::formats::Format;

pub(super) struct Destination {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: Format,
}

impl Destination {
    /// Refuses what it can now, since the work may take long. Only `formats` hold all that will be written.
    pub fn new(
        path: &Path,
        formats: &[Format],
        input: &InputOptions,
        advice: &str,
    ) -> Result<Destination, Failure> {
        if path.as_os_str() == "-" {
            return Ok(Destination { path: None, format: Format::Script });
        }
        let refuse = |why: &str| Failure(format!("cannot write {}: {why}", path.display()));
        let format = Format::of_file(&path.to_string_lossy())
            .filter(|format| formats.contains(format))
            .ok_or_else(|| refuse(advice))?;
        if input.is_input(path) {
            return Err(refuse("it is an input; name another file for the output"));
        } else if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(refuse("there is no such folder"));
        }
        Ok(Destination { path: Some(path.to_owned()), format })
    }

    pub fn is_standard_output(&self) -> bool {
        self.path.is_none()
    }

    /// `interpreter` knows the rules that a reader of the file will assume.
    pub fn write(
        self,
        scripts: &str,
        interpreter: &Interpreter,
        faults: FaultOptions,
    ) -> Result<ConversionReport, Failure> {
        interrupt::watch();
        let output = self.path.map_or_else(|| Output::writer(console::TextOutput::default()), Output::file);
        let (input, reporter) =
            (Input::bytes("output", scripts).format(Format::Script), Reporter::new(faults, None));
        Ok(interpreter
            .convert(input, &Conversion::to(self.format), output, |notice| reporter.take(notice))?)
    }
}
