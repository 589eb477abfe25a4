//! Guessing a position's score. Guesses order moves and choose windows; they never decide a value.

mod patterns;

use super::game::{Board, Game};
use patterns::PATTERN_WEIGHTS;

/// An evaluation counts in eighths of a disc.
pub(super) const DISC: i32 = 8;

/// The fewest empty squares of each stage after the last. A stage has one set of weights for even
/// numbers of empty squares and one for odd, as that says who should move last.
const STAGE_STARTS: [u32; 4] = [12, 16, 22, 30];
pub(super) const PHASES: usize = 2 * (STAGE_STARTS.len() + 1);

/// Mobility has weights for each side and each number of empty squares that shares a phase.
const MOBILITIES: usize = 32;
pub(super) const WEIGHTS_PER_PHASE: usize = PATTERN_WEIGHTS + 2 * 33 * MOBILITIES;

/// Room for any 16-bit code after any shape's start, which spares a bounds check on each weight.
const PHASE_VIEW: usize = WEIGHTS_PER_PHASE + (1 << 16);
pub(super) const WEIGHT_BYTES: usize = (PHASES - 1) * WEIGHTS_PER_PHASE + PHASE_VIEW;

/// One signed byte a weight, phase after phase.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a>(pub &'a [u8; WEIGHT_BYTES]);

static TRAINED: [u8; WEIGHT_BYTES] = *include_bytes!("weights.bin");

impl Weights<'_> {
    pub fn trained() -> Weights<'static> {
        Weights(&TRAINED)
    }

    #[inline(always)]
    pub fn evaluate(self, board: Board, mobility: [u32; 2]) -> i32 {
        let weights = &self.0[phase(board) * WEIGHTS_PER_PHASE..][..PHASE_VIEW];
        let mut sum = 0;
        for_each_term(
            board,
            mobility,
            #[inline(always)]
            |index| sum += i32::from(weights[index] as i8),
        );
        sum
    }
}

#[inline(always)]
pub(super) fn phase(board: Board) -> usize {
    let empties = (board.own | board.other).count_zeros();
    let stage = STAGE_STARTS.iter().map(|&start| usize::from(empties >= start)).sum::<usize>();
    2 * stage + empties as usize % 2
}

/// Visits the index, within its phase, of each weight that applies to a position.
#[inline(always)]
pub(super) fn for_each_term(board: Board, mobility: [u32; 2], mut visit: impl FnMut(usize)) {
    let codes = patterns::read(board);
    for (pattern, &code) in codes.iter().enumerate() {
        visit(patterns::weight_index(pattern, code));
    }
    let turns_left = (board.own | board.other).count_zeros() as usize / 2;
    for (side, moves) in mobility.into_iter().enumerate() {
        visit(PATTERN_WEIGHTS + (2 * turns_left + side) * MOBILITIES + (moves as usize).min(MOBILITIES - 1));
    }
}

/// For the games that have no weights: moves are good, and corners keep discs.
#[inline(always)]
pub(super) fn by_rule_of_thumb(game: impl Game, board: Board, mobility: [u32; 2]) -> i32 {
    let lead = |squares: u64| {
        (board.own & squares).count_ones() as i32 - (board.other & squares).count_ones() as i32
    };
    let gateways = game.gateways(board);
    let holdings =
        if game.is_anti() { -4 * lead(game.corners()) } else { 4 * lead(game.corners()) - lead(gateways) };
    DISC * (mobility[0] as i32 - mobility[1] as i32 + holdings)
}
