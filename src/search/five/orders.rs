//! Whether wins by fours with different first moves are one solution, played in different orders.

use std::collections::HashSet;

use super::board::{Board, Fives, Makes};
use super::vcf::{Found, Vcf, is_unstoppable};
use crate::rules::{Grid, Player, Position, Square, State};
use crate::search::SearchBudget;
use crate::search::budget::Stopped;
use crate::search::table::{Key, Table};

/// The squares where the side to move would make a four or a five. Nothing else can start a win by fours.
pub(crate) fn fours_and_fives(position: &Position) -> Grid {
    let board = Board::of(position);
    board.points(position.mover(), Makes::Four) | board.points(position.mover(), Makes::Five)
}

/// Whether some set of stones wins by fours within `moves`, the five included, whichever of `firsts` starts it.
pub(crate) fn share_their_stones(
    position: &Position,
    firsts: Grid,
    moves: u16,
    table: &Table,
    budget: &mut SearchBudget,
) -> Result<bool, Stopped> {
    let Some(first) = firsts.squares().next() else { return Ok(false) };
    let attacker = position.mover();
    let walk = |needed, allowed| Walk {
        attacker,
        vcf: Vcf::new(attacker),
        table,
        needed,
        allowed,
        seen: HashSet::new(),
    };
    let start = &mut Board::of(position);
    let mut can_all_start = |stones: Grid, budget: &mut SearchBudget| {
        for other in firsts.squares().skip(1) {
            let moves = stones.len() as u16 + 1;
            if !walk(stones, stones).any_win(
                start,
                Some(other),
                Grid::EMPTY,
                moves,
                &mut |_, _| Ok(true),
                budget,
            )? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let mut any_stones = walk(firsts, position.empty_squares());
    any_stones.any_win(&mut Board::of(position), Some(first), Grid::EMPTY, moves, &mut can_all_start, budget)
}

/// Goes through the wins by fours whose stones include all that are `needed`, and only those that are `allowed`.
struct Walk<'a> {
    attacker: Player,
    vcf: Vcf,
    table: &'a Table,
    needed: Grid,
    allowed: Grid,
    /// Another order of the same fours leads to the same board, and so to nothing new.
    seen: HashSet<Key>,
}

type Test<'a> = &'a mut dyn FnMut(Grid, &mut SearchBudget) -> Result<bool, Stopped>;

impl Walk<'_> {
    /// Whether a win within `moves` has stones that pass `test`. Those so far are `played`.
    fn any_win(
        &mut self,
        board: &mut Board,
        first: Option<Square>,
        played: Grid,
        moves: u16,
        test: Test,
        budget: &mut SearchBudget,
    ) -> Result<bool, Stopped> {
        budget.count(1)?;
        let has_room = (self.needed - played).len() < u32::from(moves);
        if !has_room
            || !self.seen.insert(board.key)
            || self.vcf.search(board, moves, self.table, budget)? != Found::Win
        {
            return Ok(false);
        }
        let attacker = self.attacker;
        for four in self.vcf.fours(board) {
            if !self.allowed.contains(four.square) || first.is_some_and(|first| first != four.square) {
                continue;
            }
            let stones = played | Grid::from_iter([four.square]);
            let is_found = match four.fives {
                Fives::One(block) if !is_unstoppable(board, four, attacker) => {
                    board.with(four.square, attacker, |board| {
                        board.with(block, attacker.opponent(), |board| {
                            self.any_win(board, None, stones, moves - 1, test, budget)
                        })
                    })?
                }
                _ => (self.needed - stones).is_empty() && test(stones, budget)?,
            };
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
