use std::fmt;

use super::Fault;
use crate::export::WriteFailure;
use crate::report::write_failure;
use crate::text::printable;

/// Why a task could not be done at all. It displays as one line.
#[derive(Clone, Debug)]
pub struct Error {
    pub(super) message: String,
    pub(super) faults: Vec<Fault>,
}

impl Error {
    pub(super) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), faults: Vec::new() }
    }

    /// The faults in the input that stopped it, if any did.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl From<WriteFailure> for Error {
    fn from(failure: WriteFailure) -> Error {
        Error::new(write_failure(&failure))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}
