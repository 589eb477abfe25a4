//! Why something cannot be written.

use std::io;
use std::path::PathBuf;

use crate::rules::Rules;

/// Why a format cannot hold a game.
#[derive(Clone, Debug)]
pub(crate) enum Unfit {
    /// The format does not name its game, and a reader would take it for `assumed`.
    OtherRules {
        rules: Rules,
        assumed: Rules,
    },
    NotStandardReversi(Rules),
    NotSquareReversi(Rules),
    NotReversi(Rules),
    NotPlainReversiOrGomoku(Rules),
    SetUp,
    EmptyBoard,
    TwoDigitColumns,
    NoMoves,
    ReadOnlyFormat,
    /// The game is unfinished, and nothing says who won.
    NoResult,
    /// Without its komi, the score names another winner.
    DecidedByKomi,
    /// Its date as written, and the year of the archive that it is added to.
    OtherYear {
        date: String,
        year: u16,
    },
}

#[derive(Debug)]
pub(crate) enum WriteError {
    System(io::Error),
    Folder,
    ReadOnly,
    TooManyNames,
    NoFolder,
    /// Something else has changed the file since it was read.
    Changed,
    /// A limit stopped the search for the theoretical score of the game with this number, from 1.
    Unsolved {
        game: u32,
        depth: u8,
    },
    /// The file may be neither old nor new, and all of the new one is in `copy`.
    HalfWritten {
        error: io::Error,
        copy: PathBuf,
    },
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> WriteError {
        WriteError::System(error)
    }
}
