//! The bitboard: a byte a column, from the bottom. Its top bit stays clear, so no line wraps.

use crate::rules::{Family, Line, Position, Size, Square, State};

const EVERY_COLUMN: u64 = 0x0101_0101_0101_0101;

/// How far a step moves a bit across, and along the two diagonals.
const SIDEWAYS: [u32; 3] = [8, 7, 9];

pub(super) struct Shape {
    pub size: Size,
    pub cells: u64,
    pub bottom: u64,
    /// The top row, and every second row below it.
    pub upper_of_pairs: u64,
    /// How many lines of four run through each cell.
    pub lines_through: [u8; 64],
}

impl Shape {
    pub fn of(position: &Position) -> Option<Shape> {
        let rules = position.rules();
        let size = position.rules().size();
        let is_four = matches!(rules.family(), Family::Line(Line { length: 4, falling: true, .. }));
        (is_four && size.columns <= 8 && (4..=7).contains(&size.rows)).then(|| {
            let bottom = EVERY_COLUMN >> (8 * (8 - size.columns));
            let cells = bottom * ((1 << size.rows) - 1);
            let upper_of_pairs = cells & (bottom * if size.rows.is_multiple_of(2) { 0xaa } else { 0x55 });
            Shape { size, cells, bottom, upper_of_pairs, lines_through: lines_through(cells) }
        })
    }

    pub fn square(&self, cell: u64) -> Square {
        let index = cell.trailing_zeros() as u8;
        Square::new(self.size.rows - 1 - index % 8, index / 8)
    }

    fn cell(&self, square: Square) -> u64 {
        1 << (8 * square.column + self.size.rows - 1 - square.row)
    }
}

fn lines_through(cells: u64) -> [u8; 64] {
    let mut lines = [0; 64];
    for step in [1, 7, 8, 9] {
        for start in crate::rules::kernel::bit_indexes(line_starts(cells, step)) {
            (0..4).for_each(|along| lines[(start + along * step) as usize] += 1);
        }
    }
    lines
}

#[derive(Clone, Copy, Default)]
pub(super) struct Board {
    pub own: u64,
    pub filled: u64,
    /// The empty cells that would give the opponent four.
    pub dangers: u64,
}

impl Board {
    pub fn of(position: &Position, shape: &Shape) -> Board {
        let bits = |side| position.pieces(side).squares().map(|square| shape.cell(square)).sum::<u64>();
        let own = bits(position.mover());
        let other = bits(position.mover().opponent());
        Board { own, filled: own | other, dangers: completions(other) & shape.cells & !(own | other) }
    }

    #[inline]
    pub fn played(self, cell: u64, shape: &Shape) -> Board {
        let filled = self.filled | cell;
        let dangers = completions(self.own | cell) & shape.cells & !filled;
        Board { own: self.own ^ self.filled, filled, dangers }
    }

    #[inline]
    pub fn playable(self, shape: &Shape) -> u64 {
        (self.filled + shape.bottom) & shape.cells
    }

    /// Where a disc that is dropped into this column comes to rest.
    pub fn landing(self, column: u8, shape: &Shape) -> u64 {
        self.playable(shape) & 0xff << (8 * column)
    }

    pub fn wins_at_once(self, shape: &Shape) -> u64 {
        completions(self.own) & self.playable(shape)
    }

    /// The moves that do not let the opponent win at once.
    #[inline]
    pub fn safe_moves(self, shape: &Shape) -> u64 {
        let playable = self.playable(shape);
        let blocks = playable & self.dangers;
        let moves = match blocks {
            0 => playable,
            _ if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        moves & !(self.dangers >> 1)
    }

    /// The mover's discs under a bit that marks each column's height. Mirror images share a key.
    #[inline]
    pub fn key(self, shape: &Shape) -> u64 {
        let key = self.own + self.filled + shape.bottom;
        key.min(key.swap_bytes() >> (8 * (8 - shape.size.columns)))
    }

    /// The most that the mover can get if the opponent only ever answers it: 0, or -1 for a loss. `None` if
    /// that is not enough to stop the mover.
    ///
    /// The empty cells are paired, and whichever the mover takes, the opponent takes the other. Most pairs are
    /// one cell above another (Allis's claimeven). A column with an odd number of empty cells has its lowest
    /// left over, and those are paired with each other (baseinverse).
    #[inline]
    pub fn ceiling_if_followed(self, shape: &Shape) -> Option<i32> {
        let mut left_over = self.playable(shape) & shape.upper_of_pairs;
        let mut answers = shape.upper_of_pairs;
        if left_over.count_ones() % 2 == 1 {
            // One column has no partner. It needs none if, paired from below, it ends at the opponent's threat.
            let threats = self.dangers & !shape.upper_of_pairs & above(left_over);
            if threats == 0 {
                return None;
            }
            let column = 0xff << (threats.trailing_zeros() / 8 * 8);
            answers ^= column;
            left_over &= !column;
        }
        answers &= !left_over;

        let open = shape.cells & !self.filled & !above(self.dangers & answers);
        let within_reach = self.own | open & !answers;
        // The mover gets only one of the first two cells that are left over. The others all count as its own.
        let first = lowest(left_over);
        let second = lowest(left_over ^ first);
        if has_four(within_reach & !first) || has_four(within_reach & !second) {
            return None;
        }
        Some(-i32::from(has_four(self.own ^ self.filled | open & answers)))
    }
}

#[inline]
fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The cells higher in their columns than any of `cells`.
#[inline]
fn above(cells: u64) -> u64 {
    let stops = cells | EVERY_COLUMN << 7;
    !(stops ^ (stops - EVERY_COLUMN))
}

#[inline]
fn line_starts(discs: u64, step: u32) -> u64 {
    let pairs = discs & discs >> step;
    pairs & pairs >> (2 * step)
}

#[inline]
fn has_four(discs: u64) -> bool {
    SIDEWAYS.iter().fold(line_starts(discs, 1), |starts, &step| starts | line_starts(discs, step)) != 0
}

/// The cells, on the board or not, that would make four with `discs`.
#[inline]
fn completions(discs: u64) -> u64 {
    SIDEWAYS.iter().fold(discs << 1 & discs << 2 & discs << 3, |cells, &step| {
        let before = discs << step;
        let after = discs >> step;
        cells
            | before & discs << (2 * step) & (discs << (3 * step) | after)
            | after & discs >> (2 * step) & (discs >> (3 * step) | before)
    })
}
