//! The file formats. Each reader fills a [`Program`](crate::syntax::Program), so one fold runs them all.

mod detect;
mod read;
mod write;

pub(crate) use detect::detect;
pub(crate) use read::{Opened, Reader, open, open_position, wthor};
pub(crate) use write::{Archive, Companion, Entry, Losses, Record, Unfit, Writer};

use std::fmt;

use crate::source::extension;

/// A file format for games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The script language, `.game`.
    Script,
    /// One game a line, as in `f5d6c3`.
    Transcript,
    /// A table with a column of transcripts.
    Csv,
    /// The French federation's binary archive, `.wtb`.
    Wthor,
    /// Othello games in Portable Game Notation.
    Pgn,
    /// The Generic Game Format of the GGS server.
    Ggf,
    /// Reversi or gomoku in the Smart Game Format.
    Sgf,
    /// One Reversi position a line.
    Obf,
    /// A Piskvork gomoku game.
    Psq,
}

const FORMATS: [(Format, &str, &[&str]); 9] = [
    (Format::Script, "script", &["game"]),
    (Format::Transcript, "transcript", &["txt"]),
    (Format::Csv, "csv", &["csv", "tsv"]),
    (Format::Wthor, "wthor", &["wtb"]),
    (Format::Pgn, "pgn", &["pgn"]),
    (Format::Ggf, "ggf", &["ggf"]),
    (Format::Sgf, "sgf", &["sgf"]),
    (Format::Obf, "obf", &["obf", "scr"]),
    (Format::Psq, "psq", &["psq"]),
];

impl Format {
    /// The name that `--from` and `--to` take.
    pub const fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    pub(crate) fn all() -> impl Iterator<Item = Format> {
        FORMATS.into_iter().map(|(format, ..)| format)
    }

    /// The format that a file's extension stands for.
    pub(crate) fn of_file(name: &str) -> Option<Format> {
        let extension = extension(name)?;
        FORMATS.iter().find(|(.., known)| known.contains(&extension.as_str())).map(|&(format, ..)| format)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// What makes a spreadsheet run a cell.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Properties and the tags that they become. Any other keeps its own name, in lower case.
const GGF_TAGS: [(&str, &str); 7] = [
    ("PB", "black"),
    ("PW", "white"),
    ("PC", "event"),
    ("DT", "date"),
    ("RE", "result"),
    ("KM", "komi"),
    ("GN", "title"),
];

const SGF_TAGS: [(&str, &str); 9] = [
    ("PB", "black"),
    ("PW", "white"),
    ("EV", "event"),
    ("DT", "date"),
    ("KM", "komi"),
    ("GN", "title"),
    ("PC", "site"),
    ("RO", "round"),
    ("GC", "comment"),
];

/// Whether a table's cell is written after an apostrophe. One that only looks guarded gets another.
fn needs_guard(value: &str) -> bool {
    value.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
