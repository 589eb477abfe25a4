//! A bitboard for any size.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{MAX_SIDE, Size, Square};

const ROWS: usize = MAX_SIDE as usize;

/// A set of squares: one word a row, with column 0 in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Grid([u32; ROWS]);

impl Grid {
    pub const EMPTY: Grid = Grid([0; ROWS]);

    pub fn full(size: Size) -> Grid {
        Grid(array::from_fn(|row| if row < usize::from(size.rows) { (1 << size.columns) - 1 } else { 0 }))
    }

    pub fn from_rows(row: impl FnMut(usize) -> u32) -> Grid {
        Grid(array::from_fn(row))
    }

    /// From a board of up to 8x8, a byte a row.
    #[inline]
    pub fn from_bits(bits: u64) -> Grid {
        let mut grid = Grid::EMPTY;
        grid.set_bits(bits);
        grid
    }

    /// The same, for a set that has nothing below its eighth row.
    #[inline]
    pub(super) fn set_bits(&mut self, bits: u64) {
        self.0.iter_mut().zip(bits.to_le_bytes()).for_each(|(row, byte)| *row = byte.into());
    }

    pub(super) fn rows(&self) -> &[u32] {
        &self.0
    }

    /// The top left 8x8, a byte a row.
    pub fn to_bits(self) -> u64 {
        u64::from_le_bytes(array::from_fn(|row| self.0[row] as u8))
    }

    /// Adds each row of a board of this size to `out`, in as few whole bytes as hold it.
    pub(super) fn pack(&self, size: Size, out: &mut Vec<u8>) {
        let rows = &self.0[..size.rows.into()];
        match usize::from(size.columns.div_ceil(8)) {
            1 => out.extend(rows.iter().map(|&row| row as u8)),
            width => out.extend(rows.iter().flat_map(|row| row.to_le_bytes().into_iter().take(width))),
        }
    }

    pub(super) fn unpack(size: Size, bytes: &[u8]) -> Grid {
        let mut grid = Grid::EMPTY;
        for (row, bytes) in grid.0.iter_mut().zip(bytes.chunks(size.columns.div_ceil(8).into())) {
            *row = bytes.iter().rev().fold(0, |row, &byte| row << 8 | u32::from(byte));
        }
        grid
    }

    /// False for any square off the board.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        square.column < MAX_SIDE
            && self.0.get(usize::from(square.row)).is_some_and(|row| row >> square.column & 1 == 1)
    }

    pub fn insert(&mut self, square: Square) {
        self.0[usize::from(square.row)] |= 1 << square.column;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn len(&self) -> u32 {
        self.0.iter().filter(|&&row| row != 0).map(|row| row.count_ones()).sum()
    }

    /// Every square moved one step. The caller masks off those that leave the board.
    #[inline]
    pub fn shifted(&self, (rows, columns): (i8, i8)) -> Grid {
        let mut moved = Grid::EMPTY;
        match rows {
            0 => moved = *self,
            1.. => moved.0[1..].copy_from_slice(&self.0[..ROWS - 1]),
            _ => moved.0[..ROWS - 1].copy_from_slice(&self.0[1..]),
        }
        let left = u32::from(columns > 0);
        let right = u32::from(columns < 0);
        Grid(moved.0.map(|row| row << left >> right))
    }

    /// The squares in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let mut row = 0;
        let mut rest = self.0[0];
        std::iter::from_fn(move || {
            while rest == 0 {
                row += 1;
                rest = *self.0.get(row)?;
            }
            let column = rest.trailing_zeros();
            rest &= rest - 1;
            Some(Square::new(row as u8, column as u8))
        })
    }

    #[inline]
    fn zip(self, other: Grid, combine: impl Fn(u32, u32) -> u32) -> Grid {
        Grid(array::from_fn(|row| combine(self.0[row], other.0[row])))
    }
}

impl FromIterator<Square> for Grid {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Grid {
        let mut grid = Grid::EMPTY;
        squares.into_iter().for_each(|square| grid.insert(square));
        grid
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl $operator for Grid {
            type Output = Grid;

            #[inline]
            fn $method(self, other: Grid) -> Grid {
                self.zip(other, $combine)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);
