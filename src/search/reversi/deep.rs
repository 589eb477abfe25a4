//! The search of positions with many empty squares, where care over each node pays.

use super::bound::Bound;
use super::cache::NO_MOVE;
use super::children::{Child, Children, take_cheapest};
use super::game::{Board, Game};
use super::last_squares::WORST;
use super::worker::{Interruption, Worker};
use super::{shallow, stability};
use crate::rules::kernel::{Kernel, bit_indexes};

/// Above every cost of a move that has not been put off.
const PUT_OFF: i32 = 1 << 20;

/// A smaller search is over before telling the team of it would pay.
const FEWEST_EMPTIES_TO_SHARE: u32 = if cfg!(test) { 1 } else { 13 };

/// A bound, and the move that gave it if it is above `alpha`.
pub(super) type Searched = Result<(Bound, u8), Interruption>;

impl<G: Game> Worker<'_, G> {
    /// A lower bound above `alpha`, or an upper bound that is not.
    #[inline(always)]
    fn test(&mut self, board: Board, moves: u64, alpha: i32) -> Result<Bound, Interruption> {
        let game = self.context.game;
        if game.empties(board).count_ones() <= shallow::MOST_EMPTIES {
            Ok(Bound::proved(self.shallow.test(board, moves, alpha)))
        } else {
            self.test_with_table(board, moves, alpha)
        }
    }

    fn test_with_table(&mut self, board: Board, moves: u64, alpha: i32) -> Result<Bound, Interruption> {
        let game = self.context.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                self.deep_nodes += 1;
                self.poll()?;
                if let Some(ceiling) = stability::ceiling(game, board, alpha) {
                    return Ok(Bound::proved(ceiling));
                }
                if moves == 0 {
                    return match game.moves(board.turned()) {
                        0 => Ok(Bound::proved(game.final_score(board))),
                        replies => Ok(-self.test_with_table(board.turned(), replies, -alpha - 1)?),
                    };
                }
                let entry = self.context.table.get(board);
                if let Some(bound) = entry.answer(alpha, self.selectivity) {
                    return Ok(bound);
                }
                if let Some(bound) = self.predict(board, moves, alpha) {
                    return Ok(bound);
                }
                let place = self.path.len();
                if self.shares(board) {
                    self.path.push((board, alpha));
                }
                let outcome = self.try_moves(board, moves, alpha, entry.best);
                self.path.truncate(place);
                match outcome {
                    Ok((bound, best)) => {
                        self.context.table.put(board, alpha, bound, best);
                        Ok(bound)
                    }
                    Err(Interruption::Overtaken(at, bound)) if at == place => Ok(bound),
                    Err(interruption) => Err(interruption),
                }
            },
        )
    }

    /// Searches the moves themselves, whatever the table says of the position.
    pub fn try_moves(&mut self, board: Board, moves: u64, alpha: i32, hint: u8) -> Searched {
        let game = self.context.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                let mut upper = Bound::proved(WORST);
                let mut children = Children::new();
                let probes = game.empties(board).count_ones() > shallow::MOST_EMPTIES + 1;
                for square in bit_indexes(moves) {
                    let board = game.play(board, square);
                    if probes {
                        self.context.table.prefetch(board);
                    }
                    children.push(Child { board, moves: game.moves(board), square, cost: 0 });
                }
                if probes {
                    // A child already in the table may end the search, or need none.
                    for index in (0..children.len()).rev() {
                        let Child { board, square, .. } = children[index];
                        let Some(reply) = self.context.table.get(board).answer(-alpha - 1, self.selectivity)
                        else {
                            continue;
                        };
                        if -reply.score > alpha {
                            return Ok((-reply, square as u8));
                        }
                        upper = upper.or(-reply);
                        children.swap_remove(index);
                    }
                }
                if let Some(index) = children.iter().position(|child| child.square == u32::from(hint)) {
                    let bound = self.try_move(children.swap_remove(index), alpha)?;
                    if bound.score > alpha {
                        return Ok((bound, hint));
                    }
                    upper = upper.or(bound);
                }
                self.price(board, &mut children, alpha)?;
                while let Some(child) = take_cheapest(&mut children) {
                    let may_wait = upper.score != WORST && child.cost < PUT_OFF && !children.is_empty();
                    let team = self.team.filter(|_| self.shares(child.board));
                    let claim = team.filter(|team| team.claim(child.board));
                    if may_wait && team.is_some() && claim.is_none() {
                        #[cfg(test)]
                        super::tests::Reached::note(|reached| reached.moves_put_off += 1);
                        children.push(Child { cost: child.cost + 2 * PUT_OFF, ..child });
                        continue;
                    }
                    let bound = self.try_move(child, alpha);
                    if let Some(team) = claim {
                        team.release(child.board);
                    }
                    let bound = bound?;
                    if bound.score > alpha {
                        return Ok((bound, child.square as u8));
                    }
                    upper = upper.or(bound);
                }
                Ok((upper, NO_MOVE))
            },
        )
    }

    #[inline(always)]
    fn try_move(&mut self, child: Child, alpha: i32) -> Result<Bound, Interruption> {
        Ok(-self.test(child.board, child.moves, -alpha - 1)?)
    }

    #[inline(always)]
    fn shares(&self, board: Board) -> bool {
        self.team.is_some() && self.context.game.empties(board).count_ones() >= FEWEST_EMPTIES_TO_SHARE
    }
}
