//! Sets of squares, so that one Reversi search serves a single word and a board of any size.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::rules::kernel::bit_indexes;
use crate::rules::{Grid, Square};

pub(super) type Direction = (i8, i8);

pub(super) trait Squares:
    Copy + Ord + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const NONE: Self;

    fn from_grid(grid: Grid) -> Self;

    fn only(square: Square) -> Self;

    /// Squares that leave the board may stay in the set, but never come back onto it in one step.
    fn step(self, direction: Direction) -> Self;

    fn count(self) -> u32;

    fn each(self) -> impl Iterator<Item = Square>;

    #[inline]
    fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }
}

impl Squares for u64 {
    const NONE: u64 = 0;

    fn from_grid(grid: Grid) -> u64 {
        grid.to_bits()
    }

    #[inline]
    fn only(square: Square) -> u64 {
        1 << square.bit_index()
    }

    #[inline]
    fn step(self, (rows, columns): Direction) -> u64 {
        let sideways = match columns {
            0 => self,
            1.. => (self & 0x7f7f_7f7f_7f7f_7f7f) << 1,
            _ => (self & 0xfefe_fefe_fefe_fefe) >> 1,
        };
        match rows {
            0 => sideways,
            1.. => sideways << 8,
            _ => sideways >> 8,
        }
    }

    #[inline]
    fn count(self) -> u32 {
        self.count_ones()
    }

    fn each(self) -> impl Iterator<Item = Square> {
        bit_indexes(self).map(Square::from_bit_index)
    }
}

impl Squares for Grid {
    const NONE: Grid = Grid::EMPTY;

    fn from_grid(grid: Grid) -> Grid {
        grid
    }

    fn only(square: Square) -> Grid {
        Grid::from_iter([square])
    }

    fn step(self, direction: Direction) -> Grid {
        self.shifted(direction)
    }

    fn count(self) -> u32 {
        self.len()
    }

    fn each(self) -> impl Iterator<Item = Square> {
        self.squares()
    }
}
