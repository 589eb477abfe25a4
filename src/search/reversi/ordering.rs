//! Choosing which move to search first: one that is likely to be good enough, and cheap to prove.

use super::children::Children;
use super::eval::DISC;
use super::game::{Board, Game};
use super::worker::{Interruption, Worker};

impl<G: Game> Worker<'_, G> {
    /// Sets each child's cost from a lookahead, and from the replies that it leaves.
    #[inline(always)]
    pub fn price(&mut self, board: Board, children: &mut Children, alpha: i32) -> Result<(), Interruption> {
        if children.len() < 2 {
            return Ok(());
        }
        let game = self.context.game;
        let empties = game.empties(board).count_ones() as i32;
        let depth = ((empties - 13) * 4 / 12).clamp(0, 6) as u32;
        let target = -DISC * (alpha | 1);
        let per_reply = 12 + (empties - 12) / 4;
        let mut cheapest = i32::MAX / 2;
        for child in children.iter_mut() {
            let replies = (child.moves.count_ones() + (child.moves & game.corners()).count_ones()) as i32;
            child.cost = self.lookahead.evaluate(child.board, child.moves) + per_reply * replies;
            cheapest = cheapest.min(child.cost);
        }
        if depth == 0 {
            return Ok(());
        }
        for child in children {
            let replies = (child.moves.count_ones() + (child.moves & game.corners()).count_ones()) as i32;
            let glance = child.cost - per_reply * replies;
            if glance > target + DISC * 16 || child.cost > cheapest + DISC * 24 {
                child.cost += DISC * 4;
                continue;
            }
            self.poll()?;
            let guess =
                self.lookahead.search(child.board, child.moves, depth, target - DISC * 20, target + DISC * 8);
            child.cost += guess - glance;
        }
        Ok(())
    }
}
