//! ProbCut: skipping positions whose lookahead is far from the window. Never done in a proof.

use super::bound::{Bound, Selectivity};
use super::eval::DISC;
use super::game::{Board, Game};
use super::worker::Worker;

/// How far from the window a lookahead must land, for each selectivity short of a proof.
const MARGINS: [i32; 3] = [3 * DISC, 6 * DISC, 11 * DISC];

/// An evaluation this far past the margin needs no lookahead.
const CLEAR_AT_A_GLANCE: i32 = 6 * DISC;

/// An evaluation further than this short of the margin gets none.
const WORTH_A_LOOK: i32 = 3 * DISC;

impl<G: Game> Worker<'_, G> {
    /// A bound that is likely enough for this worker's pass, if a lookahead gives one.
    #[inline(always)]
    pub fn predict(&mut self, board: Board, moves: u64, alpha: i32) -> Option<Bound> {
        if self.selectivity == Selectivity::PROOF {
            return None;
        }
        let empties = self.context.game.empties(board).count_ones() as i32;
        let depth = ((empties - 10) / 3).clamp(0, 8) as u32;
        let margin = MARGINS[self.selectivity.bits() as usize];
        // Scores are even, so the question is on which side of this odd number the score lies.
        let divide = alpha | 1;
        let low = DISC * divide - margin;
        let high = DISC * divide + margin;
        let glance = self.lookahead.evaluate(board, moves);
        let score = if glance >= high + CLEAR_AT_A_GLANCE
            || glance >= high - WORTH_A_LOOK
                && self.lookahead.search(board, moves, depth, high - 1, high) >= high
        {
            divide + 1
        } else if glance <= low - CLEAR_AT_A_GLANCE
            || glance <= low + WORTH_A_LOOK && self.lookahead.search(board, moves, depth, low, low + 1) <= low
        {
            divide - 1
        } else {
            return None;
        };
        #[cfg(test)]
        super::tests::Reached::note(|reached| reached.cuts[self.selectivity.bits() as usize] += 1);
        (score.abs() <= 64).then_some(Bound { score, selectivity: self.selectivity })
    }
}
