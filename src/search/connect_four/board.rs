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

    /// Claimeven: when every column has an even number of empty cells, the opponent can answer each disc
    /// on top of it. If that leaves the mover no line, this is the most it can get: 0, or -1 for a loss.
    #[inline]
    pub fn claimeven_ceiling(self, shape: &Shape) -> Option<i32> {
        if self.playable(shape) & shape.upper_of_pairs != 0 {
            return None;
        }
        let open = shape.cells & !self.filled & !above(self.dangers & shape.upper_of_pairs);
        if has_four(self.own | open & !shape.upper_of_pairs) {
            return None;
        }
        Some(-i32::from(has_four(self.own ^ self.filled | open & shape.upper_of_pairs)))
    }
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
