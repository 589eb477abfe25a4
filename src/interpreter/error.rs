//! Why a job could not be done at all.

use crate::formats::{WriteError, WriteFailure};
use crate::game::Fault;
use crate::text::printable;

/// Why a job could not be done at all. It displays as one line.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{}", printable(message))]
pub struct Error {
    kind: ErrorKind,
    message: String,
    faults: Vec<Fault>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options make no sense, or do not go together.
    Usage,
    /// The input cannot be read, or cannot be used for this job.
    Input,
    /// The input has no game that the selection wants.
    NothingSelected,
    /// The write would have lost something, so nothing was touched.
    Refused,
    /// The output could not be written.
    Write,
    /// [`Cancel::cancel`](crate::Cancel::cancel) stopped the work.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), faults: Vec::new() }
    }

    pub(crate) fn because_of(self, faults: Vec<Fault>) -> Error {
        Error { faults, ..self }
    }

    /// What went wrong, for a program.
    ///
    /// ```
    /// use plyscript::{ErrorKind, Grouping, Input, Interpreter, Selection};
    ///
    /// let interpreter = Interpreter::new().select(Selection::new().player("Ada"));
    /// let error = interpreter.stats(Input::bytes("club", "f5d6"), &Grouping::Reply, drop).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::NothingSelected);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The faults in the input that stopped it, if any did.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl From<WriteFailure> for Error {
    fn from(failure: WriteFailure) -> Error {
        let is_refused = matches!(failure.cause, WriteError::Refused(_));
        let kind = if is_refused { ErrorKind::Refused } else { ErrorKind::Write };
        Error::new(kind, failure.to_string())
    }
}

impl std::error::Error for Error {}
