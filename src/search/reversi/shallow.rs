//! The search of small endings, which one thread does alone and without looking at the clock.

use arrayvec::ArrayVec;

use super::cache::{Cache, NO_MOVE};
use super::children::Child;
use super::game::{Board, Game, RIM, neighbours};
use super::last_squares::{WORST, exhaust, last_five, odd_quadrants, quadrant_of};
use super::stability;
use crate::rules::kernel::{Kernel, bit_indexes};

/// Up to here, counting replies orders moves nearly as well as the evaluation, at less cost.
pub(super) const MOST_EMPTIES: u32 = 12;

const FEWEST_EMPTIES_TO_CACHE: u32 = 7;

/// A child's cost ends in its index, so the least cost also says which child has it.
const INDEX_BITS: u32 = 4;

pub(super) struct Shallow<'a, G> {
    game: G,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, G: Game> Shallow<'a, G> {
    pub fn new(game: G, cache: &'a mut Cache) -> Self {
        Shallow { game, cache, nodes: 0 }
    }

    /// A lower bound above `alpha`, or an upper bound that is not. At most [`MOST_EMPTIES`] are empty.
    #[inline(always)]
    pub fn test(&mut self, board: Board, moves: u64, alpha: i32) -> i32 {
        let empties = self.game.empties(board);
        match empties.count_ones() {
            0..5 => exhaust(self.game, board, &mut self.nodes),
            _ => self.descend(board, moves, alpha, odd_quadrants(empties)),
        }
    }

    #[inline(always)]
    fn descend(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> i32 {
        match self.game.empties(board).count_ones() {
            5 => self.game.kernel().call(
                (self, board, moves, alpha, odd),
                #[inline(always)]
                |this, board, moves, alpha, odd| {
                    last_five(this.game, board, moves, alpha, odd, &mut this.nodes)
                },
            ),
            _ => self.recurse(board, moves, alpha, odd),
        }
    }

    fn recurse(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> i32 {
        self.game.kernel().call(
            (self, board, moves, alpha, odd),
            #[inline(always)]
            |this, board, moves, alpha, odd| this.visit(board, moves, alpha, odd),
        )
    }

    #[inline(always)]
    fn visit(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> i32 {
        let game = self.game;
        self.nodes += 1;
        if let Some(ceiling) = stability::ceiling(game, board, alpha) {
            return ceiling;
        }
        if moves == 0 {
            return match game.moves(board.turned()) {
                0 => game.final_score(board),
                replies => -self.recurse(board.turned(), replies, -alpha - 1, odd),
            };
        }
        if game.empties(board).count_ones() < FEWEST_EMPTIES_TO_CACHE {
            return self.try_moves(board, moves, alpha, odd, NO_MOVE).0;
        }
        let mut note = self.cache.get(board);
        if i32::from(note.lower) > alpha {
            return note.lower.into();
        }
        if i32::from(note.upper) <= alpha {
            return note.upper.into();
        }
        let (score, square) = self.try_moves(board, moves, alpha, odd, note.best);
        if score > alpha {
            note.lower = score as i16;
            note.best = square;
        } else {
            note.upper = score as i16;
        }
        self.cache.put(note);
        score
    }

    /// Children stay where they were written: moving one just after writing it stalls the processor.
    #[inline(always)]
    fn try_moves(&mut self, board: Board, moves: u64, alpha: i32, odd: u64, hint: u8) -> (i32, u8) {
        let game = self.game;
        let empties = game.empties(board);
        let frontier = neighbours(empties);
        let lonely = empties & !frontier;
        let gateways = game.gateways(board);
        let mut children = ArrayVec::<Child, { MOST_EMPTIES as usize }>::new();
        let mut cheapest = i32::MAX;
        for square in bit_indexes(moves) {
            let board = game.play(board, square);
            let moves = game.moves(board);
            let is_in = |squares: u64| (squares >> square & 1) as i32;
            let count = |squares: u64| squares.count_ones() as i32;
            // The factors were fitted to node counts.
            let replies = 16 * count(moves) + 6 * count(moves & (game.corners() | lonely));
            let discs = 2 * count(board.other & frontier) - game.score_of_lead(count(board.other & RIM));
            let merit = 4 * is_in(odd) + game.score_of_lead(8 * is_in(game.corners()) - 6 * is_in(gateways));
            let hinted = i32::from(square == u32::from(hint)) << 12;
            let cost = (replies + discs - merit - hinted) << INDEX_BITS | children.len() as i32;
            cheapest = cheapest.min(cost);
            // The table and the weights crowd it out of the processor's cache.
            self.cache.prefetch(board);
            children.push(Child { board, moves, square, cost });
        }
        let mut best = WORST;
        for _ in 0..children.len() {
            let Child { board, moves, square, .. } = children[cheapest as usize % (1 << INDEX_BITS)];
            best = best.max(-self.descend(board, moves, -alpha - 1, odd ^ quadrant_of(square)));
            if best > alpha {
                return (best, square as u8);
            }
            // The costs already tried wrap round to the top.
            let untried = cheapest + 1;
            let gap = children.iter().fold(u32::MAX, |gap, child| gap.min((child.cost - untried) as u32));
            cheapest = untried + gap as i32;
        }
        (best, NO_MOVE)
    }
}
