//! A board's lines as bits. A *window* is five squares of a line that one side could still make its five.

use crate::rules::Square;

/// Diagonals wrap round at this many columns. The six that no board has keep their two parts apart.
pub(super) const LINES: usize = 32;

/// The line through a square on each axis, and the square's bit in it.
#[inline(always)]
pub(super) fn crossing(square: Square) -> ([usize; 4], [u32; 4]) {
    let row = usize::from(square.row);
    let column = usize::from(square.column);
    let lines = [row, column, column.wrapping_sub(row), column + row].map(|line| line % LINES);
    (lines, [column, row, row, row].map(|bit| (bit % LINES) as u32))
}

#[inline(always)]
pub(super) fn square_at(axis: usize, line: u32, bit: u32) -> Square {
    let (row, column) = match axis {
        0 => (line, bit),
        1 => (bit, line),
        2 => (bit, line + bit),
        _ => (bit, line.wrapping_sub(bit)),
    };
    Square::new(row as u8, column as u8 % LINES as u8)
}

/// The squares of some windows.
#[inline(always)]
pub(super) fn spread(windows: u32) -> u32 {
    let pairs = windows | windows << 1;
    pairs | pairs << 2 | windows << 4
}

/// A line's windows, and the binary digits of the number of stones in each.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    windows: u32,
    digits: [u32; 3],
}

impl Counts {
    #[inline(always)]
    pub fn of(own: u32, empty: u32, exact: u32) -> Counts {
        let free = own | empty;
        let pairs = free & free >> 1;
        let windows = pairs & pairs >> 2 & free >> 4 & !((own << 1 | own >> 5) & exact);
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let (ones, carry) = add(own, own >> 1, own >> 2);
        let (ones, second_carry) = add(ones, own >> 3, own >> 4);
        Counts { windows, digits: [ones, carry ^ second_carry, carry & second_carry] }
    }

    #[inline(always)]
    pub fn with(self, stones: u32) -> u32 {
        let digit = |at: usize| if stones >> at & 1 == 1 { self.digits[at] } else { !self.digits[at] };
        self.windows & digit(0) & digit(1) & digit(2)
    }
}
