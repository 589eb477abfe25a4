//! Why a task could not be done at all.

use std::path::Path;

use super::conversion::lost_parts;
use super::fault::NAME_THE_ENCODING;
use super::{counted, reason};
use crate::archive::RewriteError;
use crate::export::{Shortfall, WriteCause, WriteFailure, WriteRefusal};
use crate::fault::WriteError;

pub(crate) const CANCELLED: &str = "the work was cancelled";
pub(crate) const NO_SUCH_GRADE: &str = "grades run from 1 to 5";

pub(crate) fn write_failure(WriteFailure { file, cause }: &WriteFailure) -> String {
    let why = match cause {
        WriteCause::Error(error) => error_text(error),
        WriteCause::Refused(refusal) => format!("{}, or replace it with --force", refusal_text(refusal)),
    };
    format!("cannot write {}: {why}", file.as_deref().unwrap_or(Path::new("the output")).display())
}

fn error_text(error: &WriteError) -> String {
    match error {
        WriteError::System(error) => reason(error),
        WriteError::HalfWritten { error, copy } => {
            format!("{}; its new contents are in {}", reason(error), copy.display())
        }
        WriteError::Folder => "it is a folder".to_owned(),
        WriteError::NoFolder => "there is no such folder".to_owned(),
        WriteError::ReadOnly => "it is read-only".to_owned(),
        WriteError::Changed => "it has changed since it was read; run the command again".to_owned(),
        WriteError::TooManyNames => "a WTHOR name file holds at most 65,535 names".to_owned(),
        WriteError::Unsolved { game, depth } => format!(
            "its game {game} was not solved at {depth} empty squares in time; give it longer with `--time-limit SECONDS`"
        ),
    }
}

/// Why the file stays, and another way to go on.
fn refusal_text(refusal: &WriteRefusal) -> String {
    let why = match refusal {
        WriteRefusal::InInputFolder(folder) => {
            return format!(
                "it is read as part of the folder {}; write outside that folder",
                folder.display()
            );
        }
        WriteRefusal::LinkToArchive(archive) => {
            return format!(
                "it is a link to {}, whose names are kept beside it; name that file",
                archive.display()
            );
        }
        WriteRefusal::WouldLose(Shortfall::Letters) => {
            return "it is an input that needs no --encoding, and would have its letters garbled; \
                    convert the files that do need it by themselves first"
                .to_owned();
        }
        WriteRefusal::StandardInput => "it is being read as standard input".to_owned(),
        WriteRefusal::PartOfProgram(option) => format!("it is named in {option}"),
        WriteRefusal::NameFile => "it is a WTHOR name file".to_owned(),
        WriteRefusal::Input => "it is an input".to_owned(),
        WriteRefusal::WouldLose(shortfall) => {
            format!("it is an input, and would lose {}", shortfall_text(shortfall))
        }
        WriteRefusal::HoldsGames => "it holds games".to_owned(),
        WriteRefusal::HoldsSomethingElse => "it already holds something else".to_owned(),
    };
    format!("{why}; name another file for the output")
}

fn shortfall_text(shortfall: &Shortfall) -> String {
    match shortfall {
        Shortfall::Unselected(games) => format!("{} that the selection leaves out", counted(*games, "game")),
        Shortfall::Faulty(games) => format!("{} with a fault, which `check` shows", counted(*games, "game")),
        Shortfall::Letters => "its letters".to_owned(),
        Shortfall::AutoStatements => "its `auto` statements, for the moves that they make".to_owned(),
        Shortfall::CutShort => "the moves after --ply or --empties".to_owned(),
        Shortfall::Parts(format, losses) => {
            format!("what plyscript cannot write back as {format} ({})", lost_parts(losses))
        }
        Shortfall::Everything => "its games".to_owned(),
    }
}

#[derive(Clone, Copy)]
pub(crate) enum RewriteKind {
    Update,
    Format,
}

pub(crate) fn rewrite_failure(kind: RewriteKind, file: &str, error: &RewriteError) -> String {
    let why = match error {
        RewriteError::Unreadable(error) => &reason(error),
        RewriteError::Undecodable(encoding) => &format!("it is not {}; {NAME_THE_ENCODING}", encoding.name()),
        RewriteError::Unencodable(encoding) => &format!(
            "its text would not read back the same from {}; convert it to UTF-8 first",
            encoding.name()
        ),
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
