//! What is said of a rewrite.

use super::RewriteError;
use crate::language::NAME_THE_ENCODING;
use crate::text::reason;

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
