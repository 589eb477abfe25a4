//! What can be wrong with a game in another program's format. Strings are the words as written.

use super::FaultCode;
use crate::rules::{Rules, Size, Square, Variant};

#[derive(Clone, Debug)]
pub(crate) enum RecordFlaw {
    NotAMove(String, MoveHint),
    /// The side of a board, which the game does not have.
    BadSize {
        written: String,
        variant: Variant,
    },

    /// With its name.
    OtherGame(&'static str),
    AntiWithoutRules,
    /// A move number, and the one before it unless it is the first.
    NumberOutOfTurn {
        found: usize,
        after: Option<usize>,
    },
    /// This number has `found` moves, where the first has `usual`.
    UnevenNumber {
        number: usize,
        found: usize,
        usual: usize,
    },

    NotAColumn(char),
    NotAScore(String),
    WordAfterScore,
    ImpossibleScore {
        discs: usize,
    },

    UndecodableHeader,
    NoMovesColumn,
    SeveralMovesColumns(Vec<String>),
    NoSuchColumn {
        wanted: String,
        names: Vec<String>,
    },
    /// The moves, or else the boards, are in this column, from 0.
    ShortRow {
        column: usize,
        of_boards: bool,
    },

    Chess,
    NotATag,
    OpenComment,
    OpenVariation,
    VariationBeforeMove,
    StrayBracket,
    BadFen(Size),
    SetUpWithoutFen,
    MissingPlies {
        promised: usize,
        found: usize,
    },

    OpenGame,
    OpenValue,
    StrayText {
        word: String,
        in_game: bool,
    },

    NotOthello(String),
    Octagon,
    GgfSize(String),
    BoardWithoutSide,

    /// The value of `GM`, if there is one.
    OtherSgfGame(Option<String>),
    AfterVariations,
    NotASide(String),
    LateSetUp,
    NotAPoint(String),
    PointOffBoard(String),

    UnknownCellCount(usize),
    NoSideToMove,
    /// How many rows the board has.
    RowLabels(u8),
    NotAMoveAndValue(String),
    ImpossibleValue {
        written: String,
        rules: Rules,
    },

    NoPiskvorkHeader,
    PiskvorkSize,
    NoRecNames,

    /// With the parser's reason.
    BadXml(String),
    OpenDatabase,
    /// The name in a table's row, as far as it could be decoded.
    UndecodableRow(String),

    NotAMoveNumber(String),
    MissingNumber(usize),
    DoubledNumber {
        number: usize,
        squares: [Square; 2],
        rules: Rules,
        missing: Option<usize>,
    },
}

/// What the writer of something that is not a move may need to be told.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveHint {
    Square,
    ConnectFour,
    Transcript,
    Piskvork,
}

impl RecordFlaw {
    pub(super) fn code(&self) -> FaultCode {
        use RecordFlaw::*;
        match self {
            BadSize { .. }
            | OtherGame(_)
            | AntiWithoutRules
            | Chess
            | NotOthello(_)
            | Octagon
            | GgfSize(_)
            | OtherSgfGame(_)
            | PiskvorkSize => FaultCode::BadGame,
            BadFen(_) | SetUpWithoutFen | NotASide(_) | RowLabels(_) | BoardWithoutSide | LateSetUp
            | PointOffBoard(_) | UnknownCellCount(_) | NoSideToMove => FaultCode::BadPosition,
            ImpossibleScore { .. } | ImpossibleValue { .. } => FaultCode::BadClaim,
            UndecodableHeader | UndecodableRow(_) => FaultCode::Unreadable,
            _ => FaultCode::Syntax,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum WthorFlaw {
    ShortHeader,
    TenByTen,
    Solitaire,
    NameFile,
    NotWthor,
    CutGame {
        bytes: usize,
    },
    /// The number of a move that is a zero byte.
    Gap(usize),
    WrongCount {
        promised: u64,
        found: u64,
    },
}

/// A tag's value that a selection cannot compare, so that nobody can tell whether the game is wanted.
#[derive(Clone, Debug)]
pub(crate) struct TagFlaw {
    pub name: String,
    pub value: String,
    /// What it was to be compared with.
    pub wanted: String,
    pub kind: TagFlawKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TagFlawKind {
    NotANumber,
    /// The value is a number, and what it is compared with only starts like one.
    WantedIsNotANumber,
    NotADate,
    /// Its day and month could be either way round, and the answer depends on which.
    TwoReadings,
}
