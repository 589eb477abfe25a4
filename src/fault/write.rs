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
}

#[derive(Debug)]
pub(crate) enum WriteError {
    System(io::Error),
    Folder,
    ReadOnly,
    TooManyNames,
    #[cfg(feature = "cli")]
    HoldsGames,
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
