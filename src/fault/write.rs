//! Why something cannot be written.

use std::io;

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
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> WriteError {
        WriteError::System(error)
    }
}
