//! Reading the board as groups of squares, each a number in base three.

use crate::search::reversi::game::Board;

/// Each shape is read in its four rotations, which share their weights.
const SHAPES: [&str; 10] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5 e1 f2 g3 h4",
];

pub(super) const PATTERNS: usize = 4 * SHAPES.len();

const fn squares_in(shape: usize) -> usize {
    SHAPES[shape].len().div_ceil(3)
}

/// Where each shape's weights start, and then where they all end.
const STARTS: [usize; SHAPES.len() + 1] = {
    let mut starts = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        starts[shape + 1] = starts[shape] + 3usize.pow(squares_in(shape) as u32);
        shape += 1;
    }
    starts
};

pub(super) const PATTERN_WEIGHTS: usize = STARTS[SHAPES.len()];

/// What one disc on each square adds to each pattern.
const PLACE_VALUES: [[u16; PATTERNS]; 64] = {
    let mut values = [[0; PATTERNS]; 64];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let names = SHAPES[pattern / 4].as_bytes();
        let mut digit = 0;
        while digit < squares_in(pattern / 4) {
            let mut column = names[3 * digit] - b'a';
            let mut row = names[3 * digit + 1] - b'1';
            let mut turns = 0;
            while turns < pattern % 4 {
                (column, row) = (7 - row, column);
                turns += 1;
            }
            values[(8 * row + column) as usize][pattern] = 3u16.pow(digit as u32);
            digit += 1;
        }
        pattern += 1;
    }
    values
};

/// The same for a whole row of discs, so that a board is read in sixteen vector sums with no branch.
static ROW_VALUES: [[[u16; PATTERNS]; 256]; 8] = {
    let mut values = [[[0; PATTERNS]; 256]; 8];
    let mut index = 0;
    while index < 8 * 255 {
        let row = index / 255;
        let discs = index % 255 + 1usize;
        let first = &PLACE_VALUES[8 * row + discs.trailing_zeros() as usize];
        let mut pattern = 0;
        while pattern < PATTERNS {
            values[row][discs][pattern] = values[row][discs & (discs - 1)][pattern] + first[pattern];
            pattern += 1;
        }
        index += 1;
    }
    values
};

/// Each pattern's contents, with 1 for the mover's disc and 2 for the other side's.
#[inline(always)]
pub(super) fn read(board: Board) -> [u16; PATTERNS] {
    let mut codes = [0u16; PATTERNS];
    // No code overflows. Wrapping keeps the sums in vectors where overflow is checked, as in tests.
    for discs in [board.other, board.own] {
        for code in &mut codes {
            *code = code.wrapping_mul(2);
        }
        for (values, discs) in ROW_VALUES.iter().zip(discs.to_le_bytes()) {
            for (code, value) in codes.iter_mut().zip(&values[usize::from(discs)]) {
                *code = code.wrapping_add(*value);
            }
        }
    }
    codes
}

/// Which weight a pattern's contents select.
#[inline(always)]
pub(super) fn weight_index(pattern: usize, code: u16) -> usize {
    STARTS[pattern / 4] + usize::from(code)
}
