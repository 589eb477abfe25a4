//! Files of games: how they are found, read and written.
//!
//! Each format has a folder with its reader and its writer. A reader fills a `Program`, so one fold runs every
//! format. `reading` and `writing` choose among them. On the way in, `container`, `detect` and `cutter` open
//! a file and cut it into games. On the way out, every write passes the gate in `output`.

mod ccgc;
mod collection;
mod container;
mod csv;
mod cutter;
mod detect;
mod folder;
mod foreign;
mod game;
mod ggf;
mod gomocup;
mod grid;
mod gzip;
mod heading;
mod heading_forms;
mod lines;
mod logistello;
mod losses;
mod moves;
mod numbering;
mod obf;
mod other_games;
mod output;
mod pgn;
mod properties;
mod quest;
mod reading;
mod record;
mod renlib;
mod rif;
mod script;
mod sections;
mod sgf;
mod stream;
mod tar;
mod transcript;
mod typed;
mod variations;
mod writing;
pub(crate) mod wthor;

pub(crate) use container::{Siblings, Unopened, Unpacker};
pub(crate) use cutter::{Batch, Cutter, GAME_BYTES_LIMIT, Piece, Splitter, Step};
pub(crate) use detect::{binary_format, detect, detect_at_once};
pub(crate) use folder::{
    extension, files_in, has_extension, has_unwritable_packing, is_game_file, is_name_file, is_packed,
    without_extension,
};
pub(crate) use game::{ReadGame, StoredGame};
pub(crate) use losses::{Loss, Losses, losses_lines};
pub use output::Output;
pub(crate) use output::{
    AdmittedFile, Content, Gate, OpenOutput, OutputPlace, Replacement, Shortfall, WriteError, WriteFailure,
    WriteRefusal, remove_temporary_files,
};
pub(crate) use reading::{Opened, ReadOptions, Reader, open_format, open_position};
pub(crate) use record::{Record, Recording};
pub use script::games_in;
pub(crate) use script::{Annotation, Annotations, write_script};
pub(crate) use stream::Stream;
pub(crate) use writing::{Entry, Writer};
pub(crate) use wthor::{ExistingArchive, NameCache, Unsolved};

/// A file format for games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.name())]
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
    /// Reversi, gomoku or renju in the Smart Game Format.
    Sgf,
    /// Bare positions: one a line, or in rows.
    Obf,
    /// A Piskvork game of gomoku or renju.
    Psq,
    /// A gomoku game in Gomocup's older form, `.rec`.
    Rec,
    /// A paper score sheet: a board of move numbers.
    Grid,
    /// RenjuNet's database, in XML.
    Rif,
    /// A tree of renju moves from the program RenLib, `.lib`.
    RenLib,
    /// Othello Quest's games, in JSON.
    Quest,
    /// Logistello's games, `.gam`.
    Gam,
    /// Five in a row as the Chinese computer games competition records it, `{[C5]...}`.
    Ccgc,
}

const FORMATS: [(Format, &str, &[&str]); 16] = [
    (Format::Script, "script", &["game"]),
    (Format::Transcript, "transcript", &["txt"]),
    (Format::Csv, "csv", &["csv", "tsv"]),
    (Format::Wthor, "wthor", &["wtb"]),
    (Format::Pgn, "pgn", &["pgn"]),
    (Format::Ggf, "ggf", &["ggf"]),
    (Format::Sgf, "sgf", &["sgf"]),
    (Format::Obf, "obf", &["obf", "scr"]),
    (Format::Psq, "psq", &["psq"]),
    (Format::Rec, "rec", &["rec"]),
    (Format::Grid, "grid", &[]),
    (Format::Rif, "rif", &["rif"]),
    (Format::RenLib, "renlib", &["lib"]),
    (Format::Quest, "quest", &[]),
    (Format::Gam, "gam", &["gam"]),
    (Format::Ccgc, "ccgc", &[]),
];

impl Format {
    /// The name that `--from` and `--to` take.
    pub const fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        FORMATS.into_iter().map(|(format, ..)| format)
    }

    /// Whether games can be converted to it.
    pub const fn is_writable(self) -> bool {
        use Format::{Csv, Ggf, Obf, Pgn, Script, Sgf, Transcript, Wthor};
        matches!(self, Script | Transcript | Csv | Wthor | Pgn | Ggf | Sgf | Obf)
    }

    pub(crate) const fn is_binary(self) -> bool {
        matches!(self, Format::Wthor | Format::RenLib)
    }

    /// The format that a file's extension stands for, looking through a final `.gz` or `.bz2`.
    pub fn of_file(name: &str) -> Option<Format> {
        let extension = extension(name)?;
        FORMATS.iter().find(|(.., known)| known.contains(&extension.as_str())).map(|&(format, ..)| format)
    }
}

/// What makes a spreadsheet run a cell.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

/// Properties and the tags that they become. Any other keeps its own name, in lower case.
pub(crate) const GGF_TAGS: [(&str, &str); 7] = [
    ("PB", "black"),
    ("PW", "white"),
    ("PC", "event"),
    ("DT", "date"),
    ("RE", "result"),
    ("KM", "komi"),
    ("GN", "title"),
];

pub(crate) const SGF_TAGS: [(&str, &str); 9] = [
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
pub(crate) fn needs_guard(value: &str) -> bool {
    value.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
