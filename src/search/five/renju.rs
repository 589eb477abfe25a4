//! Whether an attacker wins a renju game within so many moves. Every pruning here is exact.
//!
//! A foul is never tried, as a pass is no worse. The attacker never passes, as a second pass would draw.

use super::board::{Board, Fives, Makes};
use super::ordering::{nearest_allowed, ranked};
use super::vcf::{Found, Vcf};
use super::zone::defences;
use crate::rules::{Grid, Move, Player, Position, Square, State};
use crate::search::Bounds;
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::deepening::{Prover, SMALL_ENDING};
use crate::search::table::{Table, ZOBRIST};

/// With more empty squares than this, counting every window is a waste.
const CROWDED: u16 = 64;

pub(in crate::search) struct RenjuGame<'a> {
    board: Box<Board>,
    mover: Player,
    /// The mover can draw by passing.
    follows_pass: bool,
    table: &'a Table,
}

impl<'a> RenjuGame<'a> {
    pub fn new(position: &Position, table: &'a Table) -> RenjuGame<'a> {
        RenjuGame {
            board: Box::new(Board::of(position)),
            mover: position.mover(),
            follows_pass: position.passes() > 0,
            table,
        }
    }

    fn attack(&self, attacker: Player) -> Attack<'a> {
        Attack { attacker, vcf: Vcf::new(attacker), table: self.table }
    }
}

impl Prover for RenjuGame<'_> {
    fn win_within(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        Ok(self.attack(self.mover).winning_move(&mut self.board, moves, budget)?.map(Move::Place))
    }

    fn defence_for(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        let mut attack = self.attack(self.mover.opponent());
        let board = &mut *self.board;
        let mover = self.mover;
        if moves == 0 {
            let urgent = board.fives(mover).first().or(board.fives(mover.opponent()).first());
            let first = urgent.or_else(|| ranked(board, board.empty_squares(), mover).first().copied());
            return Ok(Some(first.map_or(Move::Pass, |square| nearest_allowed(board, square, mover))));
        }
        Ok(match attack.defence(board, moves, budget)? {
            // A pass is the answer only when no stone does as well.
            Some(Move::Pass) => {
                let stone = attack.first_defence(board, board.empty_squares(), moves, budget)?;
                stone.or(Some(Move::Pass))
            }
            found => found.or(self.follows_pass.then_some(Move::Pass)),
        })
    }

    fn next_horizon(&self, horizon: u16, last: u16) -> u16 {
        if horizon >= 3 && self.board.empties <= SMALL_ENDING { last } else { horizon + 1 }
    }
}

struct Attack<'a> {
    attacker: Player,
    vcf: Vcf,
    table: &'a Table,
}

impl Attack<'_> {
    fn wins(&mut self, board: &mut Board, moves: u16, budget: &mut SearchBudget) -> Result<bool, Stopped> {
        let moves = moves.min(board.empties);
        if moves <= 2 {
            return Ok(self.winning_move(board, moves, budget)?.is_some());
        }
        // The table bounds the length of the attacker's fastest win.
        let key = board.key ^ ZOBRIST.attacker(self.attacker);
        let nodes_before = budget.nodes();
        let mut known = self.table.get(key).unwrap_or(Bounds { lower: 1, upper: i16::MAX });
        if !(known.lower..known.upper).contains(&(moves as i16)) {
            return Ok(moves as i16 >= known.upper);
        }
        let wins = self.winning_move(board, moves, budget)?.is_some();
        if wins {
            known.upper = moves as i16;
        } else {
            known.lower = moves as i16 + 1;
        }
        self.table.put(key, known, budget.nodes() - nodes_before);
        Ok(wins)
    }

    fn winning_move(
        &mut self,
        board: &mut Board,
        moves: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<Square>, Stopped> {
        budget.count(1)?;
        let attacker = self.attacker;
        if self.vcf.search(board, moves, self.table, budget)? == Found::Win {
            return Ok(Some(self.vcf.win().0));
        } else if moves <= 2 || self.is_held(board, moves) {
            return Ok(None);
        }
        let squares = match board.fives(attacker.opponent()) {
            Fives::Several(_) => return Ok(None),
            Fives::One(block) => Grid::from_iter([block]),
            // The next move must be an unstoppable four, and there is none yet. So this one is part of it.
            Fives::None if moves == 3 && !a_foul_bears_on_fours(board, attacker) => {
                board.points(attacker, Makes::Four) | board.points(attacker, Makes::Three)
            }
            Fives::None => board.empty_squares(),
        };
        for square in ranked(board, squares, attacker) {
            if board.with(square, attacker, |board| self.defence(board, moves - 1, budget))?.is_none() {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// A move after which the attacker cannot win within `moves`, which is not 0.
    fn defence(
        &mut self,
        board: &mut Board,
        moves: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<Move>, Stopped> {
        budget.count(1)?;
        if let Some(five) = board.fives(self.attacker.opponent()).first() {
            return Ok(Some(Move::Place(five)));
        }
        let squares = match board.fives(self.attacker) {
            Fives::Several(_) => return Ok(None),
            Fives::One(block) => Grid::from_iter([block]),
            Fives::None if self.vcf.search(board, moves, self.table, budget)? == Found::Win => {
                defences(board, &self.vcf.line, self.attacker)
            }
            Fives::None if moves <= 2 || !self.wins(board, moves, budget)? => return Ok(Some(Move::Pass)),
            Fives::None => board.empty_squares(),
        };
        self.first_defence(board, squares, moves, budget)
    }

    fn first_defence(
        &mut self,
        board: &mut Board,
        squares: Grid,
        moves: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<Move>, Stopped> {
        let defender = self.attacker.opponent();
        for square in ranked(board, squares, defender) {
            if !board.with(square, defender, |board| self.wins(board, moves, budget))? {
                return Ok(Some(Move::Place(square)));
            }
        }
        Ok(None)
    }

    /// The Erdős–Selfridge test, as in the other line games. It needs a defender who may take any square.
    fn is_held(&self, board: &Board, moves: u16) -> bool {
        if board.empties > CROWDED {
            return false;
        }
        let counts = board.window_counts(self.attacker);
        let weight: u32 =
            (5_usize.saturating_sub(moves.into())..5).map(|stones| counts[stones] << stones).sum();
        if board.can_foul(self.attacker.opponent()) { weight == 0 } else { 2 * weight < 1 << 5 }
    }
}

/// Whether a stone elsewhere might change what a four is worth, by making or unmaking a foul.
fn a_foul_bears_on_fours(board: &Board, attacker: Player) -> bool {
    let mut bears = false;
    board.each_point(attacker, Makes::Four, |square| {
        let block = board.fives_after(square, attacker).first();
        bears |= board.looks_like_foul(square, attacker)
            || block.is_some_and(|block| board.looks_like_foul(block, attacker.opponent()));
    });
    bears
}
