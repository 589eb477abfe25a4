//! Which game is played: its name, size and options.

use std::fmt;
use std::ops::RangeInclusive;

use super::{MAX_SIDE, Move, Position, Size, Square};

/// A game as its players name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Reversi,
    TicTacToe,
    Gomoku,
    ConnectFour,
}

impl Variant {
    pub const NAMES: [(&'static str, Variant); 6] = [
        ("reversi", Variant::Reversi),
        ("othello", Variant::Reversi),
        ("tictactoe", Variant::TicTacToe),
        ("tic-tac-toe", Variant::TicTacToe),
        ("gomoku", Variant::Gomoku),
        ("connect4", Variant::ConnectFour),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Variant::Reversi => "reversi",
            Variant::TicTacToe => "tictactoe",
            Variant::Gomoku => "gomoku",
            Variant::ConnectFour => "connect4",
        }
    }

    pub const fn sides(self) -> RangeInclusive<u8> {
        match self {
            Variant::Reversi => 4..=MAX_SIDE,
            _ => 1..=MAX_SIDE,
        }
    }

    const fn usual_size(self) -> Size {
        match self {
            Variant::Reversi => Size::square(8),
            Variant::TicTacToe => Size::square(3),
            Variant::Gomoku => Size::square(15),
            Variant::ConnectFour => Size { columns: 7, rows: 6 },
        }
    }

    const fn usual_family(self, size: Size) -> Family {
        let length = match self {
            Variant::Reversi => return Family::Reversi { anti: false },
            Variant::TicTacToe if size.columns < size.rows => size.columns,
            Variant::TicTacToe => size.rows,
            Variant::Gomoku => 5,
            Variant::ConnectFour => 4,
        };
        Family::Line { length, exact: false }
    }
}

/// What decides the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Reversi { anti: bool },
    Line { length: u8, exact: bool },
}

/// A game with its size and options. It parses from, and prints as, the words after `game`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    size: Size,
    family: Family,
}

impl Rules {
    pub(crate) const REVERSI: Rules = Rules::usual(Variant::Reversi);

    pub(crate) const fn usual(variant: Variant) -> Rules {
        let size = variant.usual_size();
        Rules { variant, size, family: variant.usual_family(size) }
    }

    /// `None` if the game is not played on that size.
    pub(crate) fn sized(variant: Variant, size: Size) -> Option<Rules> {
        let fits = variant.sides().contains(&size.columns) && variant.sides().contains(&size.rows);
        fits.then(|| Rules { variant, size, family: variant.usual_family(size) })
    }

    /// `None` if the game has no such option, as with the two below.
    pub(crate) fn with_anti(self) -> Option<Rules> {
        self.is_reversi().then_some(Rules { family: Family::Reversi { anti: true }, ..self })
    }

    pub(crate) fn with_line(self, length: u8) -> Option<Rules> {
        let Family::Line { exact, .. } = self.family else { return None };
        (1..=MAX_SIDE).contains(&length).then_some(Rules { family: Family::Line { length, exact }, ..self })
    }

    pub(crate) fn with_exact(self) -> Option<Rules> {
        let Family::Line { length, .. } = self.family else { return None };
        (!self.discs_fall()).then_some(Rules { family: Family::Line { length, exact: true }, ..self })
    }

    /// The position that the game normally starts from.
    pub fn start(self) -> Position {
        Position::start(self)
    }

    /// The board's width.
    pub const fn columns(self) -> u8 {
        self.size.columns
    }

    /// The board's height.
    pub const fn rows(self) -> u8 {
        self.size.rows
    }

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
        Some(self.numbered_square(column, number)).filter(|&square| self.size.contains(square))
    }

    /// Moves by name, with `separator` between them.
    pub(crate) fn names(self, moves: &[Move], separator: &str) -> String {
        moves.iter().map(|&played| self.name(played).to_string()).collect::<Vec<_>>().join(separator)
    }

    /// The number that players give a row: Reversi counts down the board, and the other games up.
    pub(crate) const fn row_number(self, row: u8) -> u8 {
        if self.is_reversi() { row.wrapping_add(1) } else { self.size.rows.wrapping_sub(row) }
    }

    /// The inverse of `row_number`. A number that no row has gives a square off the board.
    #[inline]
    pub(crate) const fn numbered_square(self, column: u8, number: u8) -> Square {
        let row =
            if self.is_reversi() { number.wrapping_sub(1) } else { self.size.rows.wrapping_sub(number) };
        Square::new(row, column)
    }

    pub(crate) const fn variant(self) -> Variant {
        self.variant
    }

    pub(crate) const fn size(self) -> Size {
        self.size
    }

    pub(crate) const fn family(self) -> Family {
        self.family
    }

    pub(crate) const fn is_reversi(self) -> bool {
        matches!(self.variant, Variant::Reversi)
    }

    pub(crate) const fn is_anti(self) -> bool {
        matches!(self.family, Family::Reversi { anti: true })
    }

    pub(crate) const fn discs_fall(self) -> bool {
        matches!(self.variant, Variant::ConnectFour)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.variant.name())?;
        if self.size.columns == self.size.rows {
            write!(f, "{}", self.size.rows)?;
        } else {
            write!(f, "{}", self.size)?;
        }
        match self.family {
            Family::Reversi { anti } => f.write_str(if anti { " anti" } else { "" }),
            Family::Line { length, exact } => {
                if self.variant.usual_family(self.size) != (Family::Line { length, exact: false }) {
                    write!(f, " line {length}")?;
                }
                f.write_str(if exact { " exact" } else { "" })
            }
        }
    }
}
