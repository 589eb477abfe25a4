//! Typed boards that are refused, and characters that pass for others.

use super::Description;
use super::description::say;
use crate::language::BoardFlaw;
use crate::rules::Move;
use crate::text::{Lookalike, counted, quoted};

const HOW_TO_SPLIT: &str = "split the rows with `/` or line ends, or write all the cells in one run";
pub(super) const CELLS: &str = "a cell is `X`, `O` or `.`";

pub(super) fn describe_board(flaw: &BoardFlaw) -> Description {
    match flaw {
        BoardFlaw::NotACell(cell) => say(format!("`{cell}` is not a cell of a position")).advising(CELLS),
        BoardFlaw::CellCount { found, size } => {
            say(format!("this board has {}, and a {size} board has {}", counted(*found, "cell"), size.area()))
                .advising(HOW_TO_SPLIT)
        }
        BoardFlaw::RowCount { found, size } => {
            say(format!("this board has {found} rows, and a {size} board has {}", size.rows))
                .advising(HOW_TO_SPLIT)
        }
        BoardFlaw::RowLength { found, size } => {
            say(format!("this row has {}, and needs {}", counted(*found, "cell"), size.columns))
        }
        BoardFlaw::NotASquare(written) => say(format!("{} is not a square", quoted(written))),
        BoardFlaw::OffBoard { written, size } => say(format!("{} is off the {size} board", quoted(written))),
        BoardFlaw::ListedTwice(written) => say(format!("{} is listed twice", quoted(written))),
        BoardFlaw::Floating { square, rules } => say(format!(
            "the disc on {} is floating: the square under it is empty",
            rules.name(Move::Place(*square))
        )),
        BoardFlaw::NoTurn => say("a Reversi position must say whose turn it is")
            .advising("add `turn X` or `turn O` after the `}`, on the same line"),
    }
}

pub(super) fn describe_lookalike(Lookalike { kind, seen, meant }: Lookalike) -> Description {
    let plain = match meant {
        '"' => "a straight quote,",
        _ if meant.is_ascii_alphabetic() => "the Latin letter",
        _ => "a plain",
    };
    say(format!("this is the {kind} `{seen}` (U+{:04X}), not `{meant}`", seen as u32))
        .advising(format!("did you mean {plain} `{meant}`?"))
}
