//! What a reader understood, but dropped or had to guess. It is no fault, and the user is told once.

use crate::rules::Rules;

/// Strings are the words as written.
#[derive(Clone, Debug)]
pub(crate) enum Remark {
    /// Which of a WTHOR archive's name files are missing.
    NoNames {
        players: bool,
        events: bool,
    },
    /// This name file was written with another archive than the one beside it.
    StaleNames(String),
    /// The file says which game it is, and the user said another.
    OtherRules {
        given: Rules,
        used: Rules,
    },
    /// The file names rules that are not known or not judged.
    UnknownRules {
        written: String,
        used: Rules,
    },
    /// A RIF game points to a row that its tables lack.
    NoSuchRow {
        attribute: String,
        id: String,
    },
    RepeatedTag(String),
    UncheckedResult(String),
    TitleLikeAMove(String),
    TitleLikeAScore(String),
    UnknownProperty(String),
    /// A variation has its own players or result.
    GameInVariation,
    /// Text after a game's last move.
    TrailingText(String),
    /// A table's column of boards comes after its moves.
    BoardAsTag(String),
    /// Some bytes mean nothing in this encoding.
    Undecodable(&'static str),
    /// So nobody can tell whether it would have reached the position that selects games.
    IllegalBeforePosition,
}

impl Remark {
    /// Of many remarks of one kind, only the first is shown.
    pub fn kind(&self) -> &'static str {
        match self {
            Remark::NoNames { .. } => "no-names",
            Remark::StaleNames(_) => "stale-names",
            Remark::OtherRules { .. } => "other-rules",
            Remark::UnknownRules { .. } => "unknown-rules",
            Remark::NoSuchRow { attribute, .. } if attribute == "rule" => "no-such-rule",
            Remark::NoSuchRow { .. } => "no-such-row",
            Remark::RepeatedTag(_) => "repeated-tag",
            Remark::UncheckedResult(_) => "unchecked-result",
            Remark::TitleLikeAMove(_) => "title-like-a-move",
            Remark::TitleLikeAScore(_) => "title-like-a-score",
            Remark::UnknownProperty(_) => "unknown-property",
            Remark::GameInVariation => "game-in-variation",
            Remark::TrailingText(_) => "trailing-text",
            Remark::BoardAsTag(_) => "board-as-tag",
            Remark::Undecodable(_) => "undecodable",
            Remark::IllegalBeforePosition => "illegal-before-position",
        }
    }
}
