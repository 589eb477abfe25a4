//! The words for a write that failed or was refused.

use std::path::Path;

use super::{Misuse, Shortfall, WriteCause, WriteFailure, WriteRefusal};
use crate::formats::losses::lost_parts;
use crate::language::WriteError;
use crate::text::{counted, reason};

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

pub(crate) fn misuse_text(misuse: Misuse) -> String {
    let text = match misuse {
        Misuse::ReadOnlyFormat(format) => return format!("{format} files can be read but not written"),
        Misuse::ClaimsOutsideScript => "--with-claims needs --to script",
        Misuse::Zip => "zip files can be read but not written; end the name in .gz to compress",
        Misuse::WthorWithoutFile => "WTHOR is three files, so it needs -o NAME.wtb",
        Misuse::SharedNames => {
            "that name would replace the name files that other years share; choose another"
        }
        Misuse::NameFileExtension => "that is the extension of a name file; use -o NAME.wtb",
    };
    text.to_owned()
}
