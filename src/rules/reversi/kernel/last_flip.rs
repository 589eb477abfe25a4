//! Counting the flips of the move that fills the board, which needs only one side's discs.

use super::RAYS;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// By the place played in a line of eight, and the mover's discs in that line.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let place = index / 256;
        let line = index % 256;
        let above = (line >> (place + 1)) as u8;
        let below = (line << (8 - place)) as u8;
        // With no disc to anchor it, a run counts eight zeros and flips none.
        counts[place][line] = (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        index += 1;
    }
    counts
};

static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let rays = &RAYS[square];
        diagonals[square] = [rays.up[2] | rays.down[2], rays.up[3] | rays.down[3]];
        square += 1;
    }
    diagonals
};

#[inline(always)]
pub(super) fn count(own: u64, square: u32) -> u32 {
    let row = square as usize / 8 % 8;
    let column = square as usize % 8;
    // Each multiplication gathers one line's squares in the top byte.
    let down = (own >> column & FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let [falling, rising] = DIAGONALS[square as usize % 64];
    let falling = (own & falling).wrapping_mul(FIRST_COLUMN) >> 56;
    let rising = (own & rising).wrapping_mul(FIRST_COLUMN) >> 56;
    let by_column = &FLIPS_IN_LINE[column];
    u32::from(by_column[(own >> (8 * row) & 0xff) as usize])
        + u32::from(by_column[falling as usize])
        + u32::from(by_column[rising as usize])
        + u32::from(FLIPS_IN_LINE[row][down as usize])
}
