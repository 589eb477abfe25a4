//! Win, draw or loss of every position of the usual game after six plies. Earlier ones follow from those at once.
//!
//! A line of `outcomes.txt` is the columns of an opening, `+`, `=` or `-` for the side to move, and a column that
//! gets that much. Mirror images share a line.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::board::{Board, Shape};
use crate::rules::{Position, Rules, State, Variant};

const RULES: Rules = Rules::usual(Variant::ConnectFour);

/// The empty cells of every position in the book.
pub(super) const BOOK_EMPTIES: i32 = 36;

/// For each board's discs, the outcome as 1, 0 or -1, and the column to play.
pub(super) struct Outcomes(HashMap<(u64, u64), (i8, u8)>);

static OUTCOMES: LazyLock<Outcomes> = LazyLock::new(|| {
    let shape = Shape::of(&RULES.start()).expect("the usual board fits the bitboard");
    let mut entries = HashMap::new();
    for line in include_str!("outcomes.txt").lines() {
        let [opening @ .., b' ', sign, b' ', best] = line.as_bytes() else {
            unreachable!("a line has three words")
        };
        let outcome = i8::from(*sign == b'+') - i8::from(*sign == b'-');
        let mirrored: fn(&u8) -> u8 = |digit| b'7' - digit;
        let as_written: fn(&u8) -> u8 = |digit| digit - b'1';
        for column_of in [mirrored, as_written] {
            let board = opening.iter().fold(Board::default(), |board, digit| {
                board.played(board.landing(column_of(digit), &shape), &shape)
            });
            entries.insert((board.own, board.filled), (outcome, column_of(best)));
        }
    }
    Outcomes(entries)
});

impl Outcomes {
    /// The book, if a search from this position can meet any of its entries.
    pub fn for_position(position: &Position) -> Option<&'static Outcomes> {
        (position.rules() == RULES && position.empties() as i32 >= BOOK_EMPTIES).then(|| &*OUTCOMES)
    }

    /// The mover's outcome as 1, 0 or -1, and a cell that gets it.
    pub fn get(&self, board: Board, shape: &Shape) -> Option<(i32, u64)> {
        let &(outcome, column) = self.0.get(&(board.own, board.filled))?;
        Some((outcome.into(), board.landing(column, shape)))
    }
}
