//! Skipping positions whose lookahead is far from the window. Never done in a proof.

use super::eval::DISC;
use super::game::{Board, Game};
use super::verdict::{Rigour, Verdict};
use super::worker::Worker;

impl<G: Game> Worker<'_, G> {
    /// A verdict that is likely enough for this worker's rigour, if a lookahead gives one.
    #[inline(always)]
    pub fn predict(&mut self, board: Board, moves: u64, alpha: i32) -> Option<Verdict> {
        if self.rigour == Rigour::PROOF {
            return None;
        }
        let empties = self.context.game.empties(board).count_ones() as i32;
        let depth = ((empties - 10) * 4 / 12).clamp(0, 8) as u32;
        let margin = [32, 64, 96][self.rigour.bits() as usize];
        // Scores are even, so the question is on which side of this odd number the score lies.
        let divide = alpha | 1;
        let (low, high) = (DISC * divide - margin, DISC * divide + margin);
        let glance = self.lookahead.evaluate(board, moves);
        let sure = 48;
        let score = if glance >= high + sure
            || glance >= high - 24 && self.lookahead.search(board, moves, depth, high - 1, high) >= high
        {
            divide + 1
        } else if glance <= low - sure
            || glance <= low + 24 && self.lookahead.search(board, moves, depth, low, low + 1) <= low
        {
            divide - 1
        } else {
            return None;
        };
        (score.abs() <= 64).then_some(Verdict { score, rigour: self.rigour })
    }
}
