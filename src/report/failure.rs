//! Why a task could not be done at all.

use std::path::Path;

use super::reason;
use crate::archive::RewriteError;
use crate::export::WriteFailure;
use crate::fault::WriteError;

pub(crate) const CANCELLED: &str = "the work was cancelled";
pub(crate) const NO_SUCH_GRADE: &str = "grades run from 1 to 5";

pub(crate) fn write_failure(WriteFailure { file, error }: &WriteFailure) -> String {
    let why = match error {
        WriteError::System(error) => &reason(error),
        WriteError::HalfWritten { error, copy } => {
            &format!("{}; its new contents are in {}", reason(error), copy.display())
        }
        #[cfg(feature = "cli")]
        WriteError::HoldsGames => "it holds games or is an input; name another file for the output",
        WriteError::Folder => "it is a folder",
        WriteError::ReadOnly => "it is read-only",
        WriteError::TooManyNames => "a WTHOR name file holds at most 65,535 names",
    };
    format!("cannot write {}: {why}", file.as_deref().unwrap_or(Path::new("the output")).display())
}

#[derive(Clone, Copy)]
pub(crate) enum RewriteKind {
    Update,
    Format,
}

pub(crate) fn rewrite_failure(kind: RewriteKind, file: &str, error: &RewriteError) -> String {
    let why = match error {
        RewriteError::Unreadable(error) => &reason(error),
        RewriteError::BrokenUtf16 => "it is not valid UTF-16",
        RewriteError::Changed => "it has changed since it was read",
        RewriteError::NotAPlainScript => "it is not a plain script",
        RewriteError::TooLarge(limit) => {
            &format!("it has more than {} MiB, the limit for laying a script out", limit >> 20)
        }
        RewriteError::Invalid => "it has an invalid game",
    };
    let verb = match kind {
        RewriteKind::Update => "update",
        RewriteKind::Format => "format",
    };
    format!("cannot {verb} {file}: {why}")
}

#[cfg(feature = "cli")]
pub(crate) fn refusal_of_action(refused: &crate::play::Refused) -> String {
    use crate::play::Refused;
    let text = match refused {
        Refused::Unplayable => "mend the script to play on",
        Refused::NothingToUndo => "there is no move to take back",
        Refused::TooDeep => "branches would nest too deep",
        Refused::GameOver => "the game is over",
        Refused::Entry(objection) => {
            return super::describe(&objection.fault, objection.program.as_deref()).message;
        }
    };
    text.to_owned()
}
