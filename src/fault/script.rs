//! What can be wrong with a script's text. Strings are the words as written.

use crate::rules::{Rules, Size, Variant};

#[derive(Clone, Debug)]
pub(crate) enum ScriptFlaw {
    /// `found` is empty at the end of a statement.
    Unexpected {
        expected: Expected,
        found: String,
        hint: Option<SyntaxHint>,
    },
    Misspelt {
        word: String,
        meant: String,
    },
    /// Text after the one value that an option takes.
    Surplus(String),
    Zero(Zero),
    BadEscape(char),
    OpenString,
    OpenBoard,
    OpenBranch,
    StrayBrace,
    NotACell(String),
    NoGame,
    BeforeAnyGame,
    GameMidLine,
    LatePosition,
    LoneNumber {
        written: String,
        variant: Variant,
    },
    PairForColumn,
    OnlyAMoveNumber,
    NumberTooLarge(String),
}

/// What the grammar would have taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Statement,
    /// With the words that start one.
    Claim(Vec<String>),
    AnyOf(Vec<Expected>),
    Keyword(String),
    End,
    Move,
    Player,
    String,
    Word,
    Number,
    Tally,
    Margin,
    Brace(char),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SyntaxHint {
    SingleQuotes,
    UnquotedWords,
    TwoStatements,
}

/// Where the digit `0` stands for the letter `O`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Zero {
    Surely,
    /// It could also be the start of a move.
    AmongMoves,
}

/// In the words after `game`.
#[derive(Clone, Debug)]
pub(crate) enum HeaderFlaw {
    NoName,
    UnknownGame { written: String, meant: Option<&'static str> },
    NotASize(String),
    BadSize { written: String, variant: Variant },
    LineLength,
    UnknownOption { written: String, rules: Rules },
}

/// A claim or a goal that means nothing in its game.
#[derive(Clone, Debug)]
pub(crate) enum ClaimFlaw {
    NoScore(Variant),
    NoMargin(Variant),
    NoDistance(Variant),
    GoalWithDistance,
    NoFouls(Variant),
    NoFours(Rules),
    /// With the claim's keyword.
    WithoutSquare(&'static str),
    OffBoard {
        written: String,
        size: Size,
    },
    TooLarge(String),
}
