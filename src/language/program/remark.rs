//! What a reader understood, but dropped or had to guess. It is no fault, and the user is told once.

use crate::rules::Rules;
use crate::text::quoted;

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

pub(crate) fn remark_text(remark: &Remark) -> String {
    match remark {
        Remark::NoNames { players, events } => {
            let (files, tags) = match (players, events) {
                (true, true) => ("WTHOR.JOU or WTHOR.TRN", "players or event"),
                (true, false) => ("WTHOR.JOU", "players"),
                (false, _) => ("WTHOR.TRN", "event"),
            };
            format!("with no {files} beside it, its games name no {tags}")
        }
        Remark::IllegalBeforePosition => {
            "it has an illegal move before it could reach the position, so it is not selected".to_owned()
        }
        Remark::StaleNames(file) => {
            format!(
                "{file} was written for other games than these, so the names may be wrong; convert them again"
            )
        }
        Remark::OtherRules { given, used } => {
            format!("the file says that this is {used}, so it is not read as {given}")
        }
        Remark::UnknownRules { written, used } => {
            format!(
                "the rules {} are not among those that plyscript judges, so this is read as {used}",
                quoted(written)
            )
        }
        Remark::NoSuchRow { attribute, id } => {
            let result = if attribute == "rule" { "this is read as renju" } else { "the number is its name" };
            format!(
                "no table before the games has a readable row for {attribute} {}, so {result}",
                quoted(id)
            )
        }
        Remark::RepeatedTag(name) => {
            format!("the tag {} has more than one value, and the last is kept", quoted(name))
        }
        Remark::UncheckedResult(result) => {
            format!("the result {} is no score, margin or winner, so it is not checked", quoted(result))
        }
        Remark::UnreadableKomi(komi) => {
            format!(
                "the komi {} is not a number such as `4.5`, so the winner is named without it",
                quoted(komi)
            )
        }
        Remark::TitleLikeAMove(title) => {
            format!("{} is read as the title, but may be a mistyped move", quoted(title))
        }
        Remark::TitleLikeAScore(title) => {
            format!("{} is read as the title, and is not checked as a result", quoted(title))
        }
        Remark::UnknownProperty(name) => {
            format!("the property {} is not known, and is passed over", quoted(name))
        }
        Remark::GameInVariation => {
            "a variation has its own players or result, which only give its branch a title".to_owned()
        }
        Remark::TrailingText(text) => format!("{} follows the last move, and is passed over", quoted(text)),
        Remark::BoardAsTag(name) => {
            format!(
                "the boards in column {} are read as a tag; to start from them, call it `start`",
                quoted(name)
            )
        }
        Remark::NoRule => "it names no rule, so it is read as free-style gomoku; \
                           `--rules renju` or `--rules 'gomoku exact'` may give another answer"
            .to_owned(),
        Remark::NumberWithoutName { tag, number } => {
            format!("its {tag} has the number {number}, which is beyond the name file, so it has no name")
        }
        Remark::UnknownFile => "its extension is not known".to_owned(),
        Remark::NothingToCompare(tag) => format!("it has no {} to compare", quoted(tag)),
    }
}
