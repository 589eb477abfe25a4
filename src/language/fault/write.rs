//! Why a game cannot be written in a format.

use super::Description;
use super::description::say;
use crate::language::WrittenDate;
use crate::rules::Rules;
use crate::text::quoted;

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

pub(super) fn describe_unfit(format: &str, unfit: &Unfit) -> Description {
    let only = |rules: &Rules, held: &str| format!("it is {rules}, and the format holds only {held}");
    let why = match unfit {
        Unfit::OtherRules { rules, assumed } => format!("it is {rules}, and would be read back as {assumed}"),
        Unfit::NotStandardReversi(rules) => only(rules, &Rules::REVERSI.to_string()),
        Unfit::NotSquareReversi(rules) => only(rules, "Reversi on a square board"),
        Unfit::NotReversi(rules) => only(rules, "Reversi"),
        Unfit::NotPlainReversiOrGomoku(rules) => {
            only(rules, "Reversi, gomoku and renju, with no option but `exact`")
        }
        Unfit::SetUp => "it starts from a set-up position".to_owned(),
        Unfit::EmptyBoard => "it starts from an empty board".to_owned(),
        Unfit::TwoDigitColumns => "its columns do not all have one digit".to_owned(),
        Unfit::NoMoves => "it has no moves".to_owned(),
        Unfit::ReadOnlyFormat => "it can only be read".to_owned(),
        Unfit::NoResult => "it is unfinished and has no result, and every game needs a score".to_owned(),
        Unfit::DecidedByKomi => "its komi decides who won, and the format has none".to_owned(),
        Unfit::OtherYear { date, year } => {
            format!("it is dated {}, and the archive holds the games of {year}", quoted(date))
        }
    };
    say(format!("{format} cannot hold this game: {why}")).advising(match unfit {
        Unfit::OtherRules { rules, .. } => {
            format!("give --rules \"{rules}\" now and when reading it, or write a `.game` file")
        }
        Unfit::NoResult => {
            "give it a result, such as 34-30 or 1-0, or leave it out with --skip-invalid".to_owned()
        }
        Unfit::OtherYear { date, .. } if WrittenDate::read(date).is_none() => {
            "write its date with the whole year first, as in `2024-03-05`".to_owned()
        }
        Unfit::OtherYear { .. } => {
            "add it to the archive of its own year, or leave it out with --skip-invalid".to_owned()
        }
        _ => "a script holds any game: write a `.game` file".to_owned(),
    })
}
