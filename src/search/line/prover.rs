//! Whether an attacker wins within so many moves. Every pruning here is exact: a move is left out
//! only if it loses at once, or if a move that is tried is at least as good.

use super::board::{Board, Threats};
use super::candidates::{Candidates, Horizon};
use super::lanes::Cell;
use crate::rules::{Move, Player, Position, State};
use crate::search::Bounds;
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::deepening::{Prover, SMALL_ENDING};
use crate::search::table::{Table, ZOBRIST};

const FORCING_TABLE_BYTES: usize = 64 << 10;
const LONGEST_FORCING_WIN: u16 = 24;

pub(in crate::search) struct LineGame<'a> {
    board: Board,
    candidates: Candidates,
    mover: Player,
    table: &'a Table,
    /// Whether the attacker may only make threats to win at once. Then only a "yes" is a proof.
    only_forcing: bool,
}

/// A turn in the question "does the attacker win within `moves` more of its own?".
#[derive(Clone, Copy)]
struct Turn {
    mover: Player,
    attacker: Player,
    moves: u16,
}

impl Turn {
    fn is_attack(self) -> bool {
        self.mover == self.attacker
    }

    fn next(self) -> Turn {
        Turn { mover: self.mover.opponent(), moves: self.moves - u16::from(self.is_attack()), ..self }
    }
}

impl<'a> LineGame<'a> {
    pub fn new(position: &Position, length: u8, exact: bool, table: &'a Table) -> LineGame<'a> {
        let board = Board::of(position, length, exact);
        let candidates = Candidates::new(&board);
        LineGame { board, candidates, mover: position.mover(), table, only_forcing: false }
    }

    /// Whether the mover gets its way: a win in time for the attacker, or none for the defender.
    fn succeeds(&mut self, turn: Turn, budget: &mut SearchBudget) -> Result<bool, Stopped> {
        budget.count(1)?;
        let moves_left = (self.board.empties + u16::from(turn.is_attack())) / 2;
        let turn = Turn { moves: turn.moves.min(moves_left), ..turn };
        if self.board.erdos_selfridge_holds(turn.attacker, turn.moves, turn.is_attack()) {
            return Ok(!turn.is_attack());
        }
        if turn.moves + u16::from(!turn.is_attack()) <= 2 {
            return Ok(self.successful_move(turn, budget)?.is_some());
        }

        // The table bounds the length of the attacker's fastest win.
        let key = self.board.key ^ ZOBRIST.mover(turn.mover) ^ ZOBRIST.attacker(turn.attacker);
        let mut known = self.table.get(key).unwrap_or(Bounds { lower: 1, upper: i16::MAX });
        let moves = turn.moves as i16;
        if moves >= known.upper || moves < known.lower {
            return Ok((moves >= known.upper) == turn.is_attack());
        }
        let nodes_before = budget.nodes();
        // Most defences ignore the threat, and lose far sooner than the horizon.
        if turn.is_attack() && !self.board.discs_fall && self.succeeds(Turn { moves: 2, ..turn }, budget)? {
            return Ok(true);
        }
        let succeeds = self.successful_move(turn, budget)?.is_some();
        if succeeds == turn.is_attack() {
            known.upper = moves;
        } else {
            known.lower = moves + 1;
        }
        self.table.put(key, known, budget.nodes() - nodes_before);
        Ok(succeeds)
    }

    fn successful_move(&mut self, turn: Turn, budget: &mut SearchBudget) -> Result<Option<Cell>, Stopped> {
        if let Threats::One(win) | Threats::Several(win) = self.board.threats(turn.mover) {
            return Ok(Some(win));
        }
        if turn.is_attack() && turn.moves == 1 {
            return Ok(None);
        }
        let start = self.candidates.stack.len();
        match self.board.threats(turn.mover.opponent()) {
            Threats::Several(_) => return Ok(None),
            Threats::One(block) => self.candidates.stack.push((0, block)),
            Threats::None => self.push_candidates(turn),
        }
        let found = self.first_success(start, turn, budget);
        self.candidates.stack.truncate(start);
        found
    }

    fn push_candidates(&mut self, turn: Turn) {
        let Turn { mover, moves, .. } = turn;
        if turn.is_attack() && self.only_forcing {
            self.candidates.push_attacks(&self.board, mover, 2);
        } else if turn.is_attack() && moves <= 3 && !self.board.discs_fall {
            // After any other move the win would need a double threat that can be made at once.
            self.candidates.push_attacks(&self.board, mover, moves);
        } else {
            let horizon = Horizon { own: moves, other: turn.next().moves };
            self.candidates.push_all(&self.board, mover, horizon);
        }
    }

    fn first_success(
        &mut self,
        start: usize,
        turn: Turn,
        budget: &mut SearchBudget,
    ) -> Result<Option<Cell>, Stopped> {
        for index in start..self.candidates.stack.len() {
            let (_, cell) = self.candidates.stack[index];
            self.board.place(cell, turn.mover);
            let is_answered = self.succeeds(turn.next(), budget);
            self.board.remove(cell, turn.mover);
            if !is_answered? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn ask(
        &mut self,
        attacker: Player,
        moves: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<Move>, Stopped> {
        let cell = self.successful_move(Turn { mover: self.mover, attacker, moves }, budget)?;
        Ok(cell.map(|cell| Move::Place(self.board.square(cell))))
    }

    /// The fewest moves for which a short search of threats alone finds `proof`.
    fn shortest_forcing<T>(
        &self,
        budget: &mut SearchBudget,
        proof: impl Fn(&mut LineGame, u16, &mut SearchBudget) -> Result<Option<T>, Stopped>,
    ) -> Option<(T, u16)> {
        if self.board.empties <= SMALL_ENDING || self.board.discs_fall {
            return None;
        }
        // Its "no" proves nothing, so it must stay out of the shared table.
        let table = Table::new(FORCING_TABLE_BYTES);
        let board = self.board.clone();
        let candidates = Candidates::new(&self.board);
        let mut game = LineGame { board, candidates, mover: self.mover, table: &table, only_forcing: true };
        let lengths = (1..=LONGEST_FORCING_WIN.min(self.board.empties / 2)).rev();
        lengths.map_while(|moves| Some((proof(&mut game, moves, budget).ok()??, moves))).last()
    }
}

impl Prover for LineGame<'_> {
    fn win_within(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        self.ask(self.mover, moves, budget)
    }

    fn defence_for(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        if moves > 0 {
            return self.ask(self.mover.opponent(), moves, budget);
        }
        let urgent =
            [self.mover, self.mover.opponent()].into_iter().find_map(|side| match self.board.threats(side) {
                Threats::One(cell) | Threats::Several(cell) => Some(cell),
                Threats::None => None,
            });
        Ok(urgent.or_else(|| self.board.playable().next()).map(|cell| Move::Place(self.board.square(cell))))
    }

    fn next_horizon(&self, horizon: u16, last: u16) -> u16 {
        if horizon >= 3 && self.board.empties <= SMALL_ENDING { last } else { horizon + 1 }
    }

    fn forcing_win(&mut self, budget: &mut SearchBudget) -> Option<(Move, u16)> {
        self.shortest_forcing(budget, |game, moves, budget| game.win_within(moves, budget))
    }

    fn forcing_loss(&mut self, budget: &mut SearchBudget) -> Option<u16> {
        let found = self.shortest_forcing(budget, |game, moves, budget| {
            Ok(game.defence_for(moves, budget)?.is_none().then_some(()))
        });
        found.map(|((), moves)| moves)
    }
}
