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

    NotAColumn(char),
    NotAScore(String),
    WordAfterScore,
    ImpossibleScore {
        discs: usize,
    },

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
    UnknownCharset(String),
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
            | Chess
            | NotOthello(_)
            | Octagon
            | GgfSize(_)
            | OtherSgfGame(_)
            | PiskvorkSize => FaultCode::BadGame,
            BadFen(_) | SetUpWithoutFen | NotASide(_) | RowLabels(_) | BoardWithoutSide | LateSetUp
            | PointOffBoard(_) | UnknownCellCount(_) | NoSideToMove => FaultCode::BadPosition,
            ImpossibleScore { .. } | ImpossibleValue { .. } => FaultCode::BadClaim,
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
