//! `Interpreter`, which holds the settings and the search tables, and what every job builds on.
//!
//! Its methods are split by what they do. This module has those that set it up and that stream an input.
//! Each job adds its own, such as `Interpreter::review`, in the job's folder.

mod condition;
mod error;
mod notice;
mod openings;
mod other_programs;
mod output_file;
mod position;
mod reading;
mod scan;
mod script;
mod settings;
mod walk;

use crate::engine::stop_all;
use crate::formats::remove_temporary_files;

pub use error::{Error, ErrorKind};
pub use notice::Notice;
pub use output_file::OutputFile;
pub use scan::Visit;
pub use script::Script;
pub use settings::Interpreter;
pub use walk::{Step, StepKind};

/// Removes the half-written files and stops the other programs of every interpreter, for a process that is
/// about to exit without dropping them. Keep the result until the exit: while it lives, no more are made.
#[must_use]
pub fn abandon_work() -> impl Sized {
    (remove_temporary_files(), stop_all())
}
