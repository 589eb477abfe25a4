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
    UnreadableKomi(String),
    TitleLikeAMove(String),
    TitleLikeAScore(String),
    UnknownProperty(String),
    /// A variation has its own players or result.
    GameInVariation,
    /// Text after a game's last move.
    TrailingText(String),
    /// A table's column of boards comes after its moves.
    BoardAsTag(String),
    /// An SGF game of five in a row does not say which rule it was played by.
    NoRule,
    /// A WTHOR game has a number that its name file is too short for.
    NumberWithoutName {
        tag: &'static str,
        number: u16,
    },
    /// A folder or a zip file holds a file whose extension is not known.
    UnknownFile,
    /// A game has no value for this tag, which a selection compares by size.
    NothingToCompare(String),
    /// So nobody can tell whether it would have reached the position that selects games.
    IllegalBeforePosition,
}

impl Remark {
    /// Whether all of its kind are counted, and told as one when the input has been read.
    pub fn is_counted(&self) -> bool {
        matches!(self, Remark::UnknownFile | Remark::NothingToCompare(_))
    }

    /// Whether it tells of something in the file that no game keeps.
    pub fn drops_text(&self) -> bool {
        use Remark::{GameInVariation, RepeatedTag, TrailingText, UnknownFile, UnknownProperty};
        matches!(self, RepeatedTag(_) | UnknownProperty(_) | GameInVariation | TrailingText(_) | UnknownFile)
    }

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
            Remark::UnreadableKomi(_) => "unreadable-komi",
            Remark::TitleLikeAMove(_) => "title-like-a-move",
            Remark::TitleLikeAScore(_) => "title-like-a-score",
            Remark::UnknownProperty(_) => "unknown-property",
            Remark::GameInVariation => "game-in-variation",
            Remark::TrailingText(_) => "trailing-text",
            Remark::BoardAsTag(_) => "board-as-tag",
            Remark::NoRule => "no-rule",
            Remark::NumberWithoutName { .. } => "number-without-name",
            Remark::UnknownFile => "unknown-file",
            Remark::NothingToCompare(_) => "nothing-to-compare",
            Remark::IllegalBeforePosition => "illegal-before-position",
        }
    }
}
