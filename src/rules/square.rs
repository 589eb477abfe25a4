//! Squares and board sizes.

/// Columns are named by one letter.
pub(crate) const MAX_SIDE: u8 = 26;

/// Row and column steps. The first four are the axes, and the rest their opposites.
pub(crate) const DIRECTIONS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)];

/// A square, counted from 0 at the top left. Squares sort in reading order.
///
/// Its name depends on the game: see [`Rules::name`](crate::Rules::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Square {
    /// The square in this row and column. It need not be on any board.
    pub const fn new(row: u8, column: u8) -> Square {
        Square { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row and the column as other programs are sent them. One step past the top or the left is -1.
    pub(crate) const fn signed(self) -> [i8; 2] {
        [self.row.cast_signed(), self.column.cast_signed()]
    }

    /// The same, as a message shows them.
    pub(crate) fn as_sent(self) -> String {
        format!("{:?}", self.signed())
    }

    /// The neighbour in a direction. A step past the top or left wraps far off the board.
    pub(crate) const fn step(self, (rows, columns): (i8, i8)) -> Square {
        Square::new(self.row.wrapping_add_signed(rows), self.column.wrapping_add_signed(columns))
    }

    /// The squares beyond this one in a direction, without end.
    #[inline]
    pub(crate) fn ray(self, direction: (i8, i8)) -> impl Iterator<Item = Square> + Clone {
        std::iter::successors(Some(self.step(direction)), move |at| Some(at.step(direction)))
    }

    /// The square's bit in a board of up to 8x8.
    pub(crate) const fn bit_index(self) -> u32 {
        self.row as u32 * 8 + self.column as u32
    }

    pub(crate) const fn from_bit_index(index: u32) -> Square {
        Square::new((index / 8) as u8, (index % 8) as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{columns}x{rows}")]
pub(crate) struct Size {
    pub columns: u8,
    pub rows: u8,
}

impl Size {
    pub const fn square(side: u8) -> Size {
        Size { columns: side, rows: side }
    }

    pub const fn area(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Square::new(row, column)))
    }
}
