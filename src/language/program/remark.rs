//! What a reader understood, but dropped or had to guess. It is no fault, and the user is told once.

use crate::rules::Rules;
use crate::text::quoted;

/// Strings are the words as written.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum Remark {
    /// Which of a WTHOR archive's name files are missing.
    #[display("{}", missing_names(*players, *events))]
    NoNames { players: bool, events: bool },
    /// This name file was written with another archive than the one beside it.
    #[display("{_0} was written for other games than these, so the names may be wrong; convert them again")]
    StaleNames(String),
    /// The file says which game it is, and the user said another.
    #[display("the file says that this is {used}, so it is not read as {given}")]
    OtherRules { given: Rules, used: Rules },
    /// The file names rules that are not known or not judged.
    #[display(
        "the rules {} are not among those that plyscript judges, so this is read as {used}",
        quoted(written)
    )]
    UnknownRules { written: String, used: Rules },
    /// A RIF game points to a row that its tables lack.
    #[display("{}", missing_row(attribute, id))]
    NoSuchRow { attribute: String, id: String },
    #[display("the tag {} has more than one value, and the last is kept", quoted(_0))]
    RepeatedTag(String),
    #[display("the result {} is no score, margin or winner, so it is not checked", quoted(_0))]
    UncheckedResult(String),
    #[display("the komi {} is not a number such as `4.5`, so the winner is named without it", quoted(_0))]
    UnreadableKomi(String),
    #[display("{} is read as the title, but may be a mistyped move", quoted(_0))]
    TitleLikeAMove(String),
    #[display("{} is read as the title, and is not checked as a result", quoted(_0))]
    TitleLikeAScore(String),
    #[display("the property {} is not known, and is passed over", quoted(_0))]
    UnknownProperty(String),
    /// A variation has its own players or result.
    #[display("a variation has its own players or result, which only give its branch a title")]
    GameInVariation,
    /// Text after a game's last move.
    #[display("{} follows the last move, and is passed over", quoted(_0))]
    TrailingText(String),
    /// The game takes so many lines, though nothing but their legality says so.
    #[display("{_0} lines are read as one game, since each goes on from the one before")]
    WrappedLines(usize),
    #[display(
        "{} is read as one more column, since the file's lines are not all columns and a score",
        quoted(_0)
    )]
    ColumnLikeAScore(String),
    /// The user has given the game a tag that it had with another value.
    #[display("its own {} is replaced by that of --tag", quoted(_0))]
    ReplacedTag(String),
    /// A table's column of boards comes after its moves.
    #[display("the boards in column {} are read as a tag; to start from them, call it `start`", quoted(_0))]
    BoardAsTag(String),
    /// An SGF game of five in a row does not say which rule it was played by.
    #[display("it names no rule, so it is read as free-style gomoku; {OTHER_FIVES} may give another answer")]
    NoRule,
    /// A WTHOR game has a number that its name file is too short for.
    #[display("its {tag} has the number {number}, which is beyond the name file, so it has no name")]
    NumberWithoutName { tag: &'static str, number: u16 },
    /// A folder or a zip file holds a file whose extension is not known.
    #[display("its extension is not known")]
    UnknownFile,
    /// A game has no value for this tag, which a selection compares by size.
    #[display("it has no {} to compare", quoted(_0))]
    NothingToCompare(String),
    /// So nobody can tell whether it would have reached the position that selects games.
    #[display("it has an illegal move before it could reach the position, so it is not selected")]
    IllegalBeforePosition,
}

impl Remark {
    /// Whether all of its kind are counted, and told as one when the input has been read.
    pub fn is_counted(&self) -> bool {
        matches!(self, Remark::UnknownFile | Remark::NothingToCompare(_))
    }

    /// Whether it tells of something in the file that no game keeps.
    pub fn drops_text(&self) -> bool {
        use Remark::{GameInVariation, RepeatedTag, ReplacedTag, TrailingText, UnknownFile, UnknownProperty};
        matches!(
            self,
            RepeatedTag(_)
                | ReplacedTag(_)
                | UnknownProperty(_)
                | GameInVariation
                | TrailingText(_)
                | UnknownFile
        )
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
            Remark::WrappedLines(_) => "wrapped-lines",
            Remark::ColumnLikeAScore(_) => "column-like-a-score",
            Remark::ReplacedTag(_) => "replaced-tag",
            Remark::BoardAsTag(_) => "board-as-tag",
            Remark::NoRule => "no-rule",
            Remark::NumberWithoutName { .. } => "number-without-name",
            Remark::UnknownFile => "unknown-file",
            Remark::NothingToCompare(_) => "nothing-to-compare",
            Remark::IllegalBeforePosition => "illegal-before-position",
        }
    }
}

const OTHER_FIVES: &str = "`--rules renju` or `--rules 'gomoku exact'`";

fn missing_names(players: bool, events: bool) -> &'static str {
    match (players, events) {
        (true, true) => "with no WTHOR.JOU or WTHOR.TRN beside it, its games name no players or event",
        (true, false) => "with no WTHOR.JOU beside it, its games name no players",
        (false, _) => "with no WTHOR.TRN beside it, its games name no event",
    }
}

fn missing_row(attribute: &str, id: &str) -> String {
    let result = if attribute == "rule" { "this is read as renju" } else { "the number is its name" };
    format!("no table before the games has a readable row for {attribute} {}, so {result}", quoted(id))
}
