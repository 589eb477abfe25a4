//! Choosing which move to search first: one that is likely to be good enough, and cheap to prove.

use arrayvec::ArrayVec;

use super::children::{Child, Children};
use super::eval::DISC;
use super::game::{Board, Game, neighbours};
use super::worker::{Interruption, Worker};

/// A move that looks this far short of the target, or this much dearer than another, gets no lookahead.
const HOPELESS: i32 = 16 * DISC;
const OUTCLASSED: i32 = 18 * DISC;

/// What such a move pays for going unexamined.
const UNEXAMINED: i32 = 4 * DISC;

/// A lookahead tells scores apart only so far past the target, and so far short of it.
const WINDOW_PAST: i32 = 20 * DISC;
const WINDOW_SHORT: i32 = 8 * DISC;

/// A lead of more than this over the target is already safe, so more counts for a little less.
const SAFE_LEAD: i32 = 6 * DISC;

/// By the number of replies. Each must be refuted, but the first few multiply the work most.
const REPLY_COSTS: [i32; 16] = [0, 60, 102, 132, 162, 186, 204, 228, 246, 270, 288, 306, 324, 336, 354, 372];

/// Squares beside a corner, where a reply is usually easy to refute.
const GATEWAYS: u64 = 0x42c3_0000_0000_c342;

impl<G: Game> Worker<'_, G> {
    /// Sets each child's cost from a lookahead, and from the work that proving it would take.
    #[inline(always)]
    pub fn price(&mut self, board: Board, children: &mut Children, alpha: i32) -> Result<(), Interruption> {
        if children.len() < 2 {
            return Ok(());
        }
        let game = self.context.game;
        // Scores here are the opponent's, so a good move is below the target.
        let target = -DISC * (alpha | 1);
        let risk = |score: i32| score + (target - SAFE_LEAD - score).max(0) / 8;
        let mut glances = ArrayVec::<i32, 64>::new();
        let mut cheapest = i32::MAX / 2;
        for child in children.iter_mut() {
            let glance = self.lookahead.evaluate(child.board, child.moves);
            glances.push(glance);
            child.cost = risk(glance) + effort(game, child);
            cheapest = cheapest.min(child.cost);
        }
        let depth = (game.empties(board).count_ones().saturating_sub(13) / 3).min(8);
        if depth == 0 {
            return Ok(());
        }
        for (child, glance) in children.iter_mut().zip(glances) {
            if glance > target + HOPELESS || child.cost > cheapest + OUTCLASSED {
                child.cost += UNEXAMINED;
                continue;
            }
            self.poll()?;
            let low = target - WINDOW_PAST;
            let high = target + WINDOW_SHORT;
            child.cost +=
                risk(self.lookahead.search(child.board, child.moves, depth, low, high)) - risk(glance);
        }
        Ok(())
    }
}

/// Grows with the opponent's choices, now and later. The factors were fitted to node counts.
#[inline(always)]
fn effort(game: impl Game, &Child { board, moves, .. }: &Child) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    let empties = game.empties(board);
    let replies = REPLY_COSTS[moves.count_ones().min(15) as usize]
        + count(moves) * (count(empties) - 11) / 4
        + 8 * count(moves & game.corners())
        - 4 * count(moves & GATEWAYS);
    let openings = 8 * count(neighbours(board.other) & empties) - 3 * count(neighbours(board.own) & empties);
    let exposed_discs = 4 * count(neighbours(empties) & board.other);
    replies + openings + exposed_discs + 2 * count(board.other)
}
