//! How squares, moves and rules are written.

use std::fmt;

use super::{GameOption, MAX_SIDE, Move, RowOrder, Rules, Square};

impl Rules {
    /// A move as this game's players write it: `d3` or `pass`.
    pub fn name(self, played: Move) -> impl fmt::Display {
        fmt::from_fn(move |f| match played {
            Move::Pass => f.write_str("pass"),
            Move::Place(square) if square.column < MAX_SIDE => {
                write!(f, "{}{}", char::from(b'a' + square.column), self.row_number(square.row))
            }
            Move::Place(square) => write!(f, "{},{}", square.row, square.column),
        })
    }

    /// The square with a name such as `d3`, if it is on the board.
    pub fn square(self, name: &str) -> Option<Square> {
        let (letter, number) = name.split_at_checked(1)?;
        let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let number = number.parse().ok().filter(|_| !number.starts_with('+'))?;
        Some(self.numbered_square(column, number)).filter(|&square| self.size().contains(square))
    }

    /// Moves by name, with `separator` between them.
    pub(crate) fn names(self, moves: &[Move], separator: &str) -> String {
        moves.iter().map(|&played| self.name(played).to_string()).collect::<Vec<_>>().join(separator)
    }

    /// The number that players give a row: it counts down the board or up.
    pub(crate) fn row_number(self, row: u8) -> u8 {
        match self.row_order() {
            RowOrder::Down => row.wrapping_add(1),
            RowOrder::Up => self.rows().wrapping_sub(row),
        }
    }

    /// The inverse of `row_number`. A number that no row has gives a square off the board.
    #[inline]
    pub(crate) fn numbered_square(self, column: u8, number: u8) -> Square {
        let row = match self.row_order() {
            RowOrder::Down => number.wrapping_sub(1),
            RowOrder::Up => self.rows().wrapping_sub(number),
        };
        Square::new(row, column)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.variant().name();
        if self.columns() == self.rows() {
            write!(f, "{name} {}", self.rows())?;
        } else {
            write!(f, "{name} {}", self.size())?;
        }
        self.options().into_iter().try_for_each(|option| match option {
            GameOption::Anti => f.write_str(" anti"),
            GameOption::Line(length) => write!(f, " line {length}"),
            GameOption::Exact => f.write_str(" exact"),
        })
    }
}
