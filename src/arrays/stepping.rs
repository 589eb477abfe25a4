//! What the loops over many games need from a position, with short cuts for Reversi up to 8x8.

use super::numbers::side_number;
use crate::rules::{Bitboard, Move, Player, Position, Square, State, kernel};
use crate::search::SeededRng;

/// Evaluates an expression in code that is compiled for the processor's best instructions. What it calls must be
/// marked `#[inline(always)]`, and then a bitboard's steps are no calls.
macro_rules! with_fast_bitboards {
    ($work:expr) => {
        $crate::rules::kernel::with_fastest_kernel!(|kernel| $crate::rules::kernel::Kernel::enter(
            kernel,
            #[inline(always)]
            || $work
        ))
    };
}
pub(super) use with_fast_bitboards;

pub(super) trait Stepping: State {
    /// One of the squares that may be played, each as likely as any other.
    fn random_placement(&self, rng: &mut SeededRng) -> Option<Square>;

    /// Writes every cell of the board, and whether each may be played.
    fn write_cells(&self, board: &mut [i8], legal: &mut [u8]);

    /// The state after a move, if it is legal.
    #[inline(always)]
    fn after(&self, played: Move) -> Option<Self> {
        match played {
            Move::Place(square) => self.placed(square),
            Move::Pass => self.after_pass(),
        }
    }
}

impl Stepping for Position {
    fn random_placement(&self, rng: &mut SeededRng) -> Option<Square> {
        let count = self.placements().count();
        self.placements().nth(rng.below_if_any(count)?)
    }

    fn write_cells(&self, board: &mut [i8], legal: &mut [u8]) {
        let index = |square| self.rules().number_of(Move::Place(square)) as usize;
        board.fill(0);
        for side in Player::BOTH {
            self.pieces(side).squares().for_each(|square| board[index(square)] = side_number(side));
        }
        legal.fill(0);
        self.placements().for_each(|square| legal[index(square)] = 1);
    }
}

impl Stepping for Bitboard {
    /// A loop over the bits would end at a place that the processor cannot foresee, so this has none.
    #[inline(always)]
    fn random_placement(&self, rng: &mut SeededRng) -> Option<Square> {
        let legal = legal_bits(self);
        let running_counts = bits_in_each_byte(legal).wrapping_mul(EACH_BYTE);
        let choice = rng.below_if_any((running_counts >> 56) as usize)? as u64;
        // A byte keeps its top bit if all the moves of its row come before the chosen one.
        let rows_before = (((choice | 0x80) * EACH_BYTE - running_counts) >> 7) & EACH_BYTE;
        let row = rows_before.wrapping_mul(EACH_BYTE) >> 56;
        let in_row = choice - (running_counts << 8 >> (8 * row) & 0xff);
        let column = NTH_BIT[usize::from((legal >> (8 * row)) as u8)][in_row as usize % 8];
        Some(Square::new(row as u8, column))
    }

    #[inline(always)]
    fn write_cells(&self, board: &mut [i8], legal: &mut [u8]) {
        let (x, o) = if self.mover() == Player::X { (self.own, self.other) } else { (self.other, self.own) };
        let spread = |bits: u64, row: usize| BITS_AS_BYTES[usize::from((bits >> (8 * row)) as u8)];
        let columns = usize::from(self.rules().columns());
        let legal_bits = legal_bits(self);
        // A byte of 0xff is -1.
        write_rows(bytemuck::cast_slice_mut(board), columns, |row| spread(x, row) | (spread(o, row) * 0xff));
        write_rows(legal, columns, |row| spread(legal_bits, row));
    }
}

#[inline(always)]
fn legal_bits(state: &Bitboard) -> u64 {
    kernel::moves(state.own, state.other) & state.board
}

/// `cells_of` gives a row's cells, from the lowest byte.
#[inline(always)]
fn write_rows(out: &mut [u8], columns: usize, cells_of: impl Fn(usize) -> u64) {
    if let (8, Ok(out)) = (columns, <&mut [u8; 64]>::try_from(&mut *out)) {
        // With the lengths known, a row is one store and no call.
        (0..8).for_each(|row| out[8 * row..][..8].copy_from_slice(&cells_of(row).to_le_bytes()));
    } else {
        for (row, cells) in out.chunks_exact_mut(columns).enumerate() {
            cells.copy_from_slice(&cells_of(row).to_le_bytes()[..columns]);
        }
    }
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[inline(always)]
fn bits_in_each_byte(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & (0x55 * EACH_BYTE));
    let fours = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
    (fours + (fours >> 4)) & (0x0f * EACH_BYTE)
}

/// For each byte, its bits with a byte to each.
static BITS_AS_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

/// For each byte, the places of its set bits from the lowest.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        let highest = byte.ilog2();
        table[byte] = table[byte ^ 1 << highest];
        table[byte][byte.count_ones() as usize - 1] = highest as u8;
        byte += 1;
    }
    table
};
