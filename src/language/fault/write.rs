//! Why something cannot be written.

use std::io;
use std::path::PathBuf;

use super::Description;
use super::description::say;
use crate::language::WrittenDate;
use crate::rules::Rules;
use crate::text::{quoted, reason};

const LONGER: &str = "give it longer with `--time-limit SECONDS`";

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

#[derive(Debug, derive_more::From, derive_more::Display)]
pub(crate) enum WriteError {
    #[from]
    #[display("{}", reason(_0))]
    System(io::Error),
    #[display("it is a folder")]
    Folder,
    #[display("it is read-only")]
    ReadOnly,
    #[display("a WTHOR name file holds at most 65,535 names")]
    TooManyNames,
    #[display("there is no such folder")]
    NoFolder,
    /// Something else has changed the file since it was read.
    #[display("it has changed since it was read; run the command again")]
    Changed,
    /// A limit stopped the search for the theoretical score of the game with this number, from 1.
    #[display("its game {game} was not solved at {depth} empty squares in time; {}", LONGER)]
    Unsolved { game: u32, depth: u8 },
    /// The file may be neither old nor new, and all of the new one is in `copy`.
    #[display("{}; its new contents are in {}", reason(error), copy.display())]
    HalfWritten { error: io::Error, copy: PathBuf },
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
            format!("give --rules \"{rules}\" now and when reading it, or use --to script")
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
        _ => "a script holds any game: use --to script".to_owned(),
    })
}
