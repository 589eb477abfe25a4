//! The words for a write that failed or was refused.

use std::path::Path;

use super::{Shortfall, WriteCause, WriteFailure, WriteRefusal};

pub(crate) fn write_failure(WriteFailure { file, cause }: &WriteFailure) -> String {
    let why = match cause {
        WriteCause::Error(error) => error.to_string(),
        WriteCause::Refused(refusal) => format!("{}, or replace it with --force", refusal_text(refusal)),
    };
    format!("cannot write {}: {why}", file.as_deref().unwrap_or(Path::new("the output")).display())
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
        WriteRefusal::WouldLose(shortfall) => format!("it is an input, and would lose {shortfall}"),
        WriteRefusal::HoldsGames => "it holds games".to_owned(),
        WriteRefusal::HoldsSomethingElse => "it already holds something else".to_owned(),
    };
    format!("{why}; name another file for the output")
}
