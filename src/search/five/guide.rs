//! Reads a win by threats back out of its proof, one turn at a time.

use std::cmp::Reverse;

use super::board::{Board, Fives, stone_key};
use super::ordering::ranked;
use super::threats::{LONGEST_FINISH, ThreatSearch};
use super::vcf::Vcf;
use super::zone::defences;
use crate::rules::{Grid, Move, Player, Position, Square, State};
use crate::search::budget::Stopped;
use crate::search::table::Table;
use crate::search::{Proved, SearchBudget, moves_to_win};

/// The replies at one turn of the defender's.
#[derive(Clone, Debug)]
pub(in crate::search) struct Defences {
    /// Those after which the attacker has no win by fours, the most stubborn first.
    pub needed: Vec<Move>,
    /// The one for the main line, which is there even if none is needed.
    pub main: Move,
}

pub(in crate::search) struct Guide<'a> {
    attacker: Player,
    threats: ThreatSearch<'a>,
    /// A short win whose length is exact is not proved again by threats, as the exact search has managed it.
    follows_threats: bool,
    vcf: Vcf,
    table: &'a Table,
}

impl<'a> Guide<'a> {
    /// It can be asked about `start`, and about any position that follows from it.
    pub fn new(start: &Position, proved: Proved, table: &'a Table) -> Guide<'a> {
        let attacker = proved.side;
        Guide {
            attacker,
            threats: ThreatSearch::new(start, attacker, table),
            follows_threats: !proved.is_exact || moves_to_win(proved.least) > LONGEST_FINISH,
            vcf: Vcf::new(attacker),
            table,
        }
    }

    /// A move that wins by fours or by threats within `most` moves, if one is found.
    pub fn attack(
        &mut self,
        position: &Position,
        most: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<Move>, Stopped> {
        let board = &mut Board::of(position);
        if let Some((first, _)) = self.shortest_by_fours(board, most, budget)? {
            return Ok(Some(Move::Place(first)));
        }
        let allowed = board.empty_squares().squares().filter(|&square| !board.is_foul(square, self.attacker));
        let proved = allowed.filter_map(|square| {
            let rest = self.threats.known_win(board.key ^ stone_key(square, self.attacker), false)?;
            Some((Move::Place(square), rest + 1))
        });
        let found = match proved.filter(|&(_, moves)| moves <= most).min_by_key(|&(_, moves)| moves) {
            Some(known) => Some(known),
            None if !self.follows_threats => None,
            // The table forgets the cheap parts of a proof, which are then proved again.
            None => {
                self.threats.go_to(position, most);
                self.threats.prove(budget)?
            }
        };
        Ok(found.map(|(first, _)| first))
    }

    /// The attacker wins within `most` moves whatever the defender, who is to move, plays.
    pub fn defences(
        &mut self,
        position: &Position,
        most: u16,
        budget: &mut SearchBudget,
    ) -> Result<Defences, Stopped> {
        let board = &mut Board::of(position);
        let defender = self.attacker.opponent();
        let mut needed = Vec::new();
        let squares = match board.fives(self.attacker) {
            Fives::Several([block, other]) => {
                let block = if board.is_foul(block, defender) { other } else { block };
                return Ok(Defences { needed: Vec::new(), main: Move::Place(block) });
            }
            Fives::One(block) if board.is_foul(block, defender) => {
                return Ok(Defences { needed: Vec::new(), main: Move::Place(block) });
            }
            Fives::One(block) => Grid::from_iter([block]),
            Fives::None if self.shortest_by_fours(board, most, budget)?.is_some() => {
                defences(board, &self.vcf.line, self.attacker)
            }
            Fives::None => {
                needed.extend(position.after_pass().map(|_| (0, Move::Pass)));
                board.empty_squares()
            }
        };
        let mut beaten_by_fours = Vec::new();
        for square in ranked(board, squares, defender) {
            match board.with(square, defender, |board| self.shortest_by_fours(board, most, budget))? {
                Some((_, moves)) => beaten_by_fours.push((moves, Move::Place(square))),
                None => {
                    let moves = self.threats.known_win(board.key ^ stone_key(square, defender), true);
                    needed.push((moves.unwrap_or(1), Move::Place(square)));
                }
            }
        }
        needed.sort_by_key(|&(moves, _)| Reverse(moves));
        let longest = needed.first().or(beaten_by_fours.iter().min_by_key(|(moves, _)| Reverse(moves)));
        let main = longest.map_or_else(|| position.legal_moves()[0], |&(_, played)| played);
        Ok(Defences { needed: needed.into_iter().map(|(_, played)| played).collect(), main })
    }

    fn shortest_by_fours(
        &mut self,
        board: &mut Board,
        most: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<(Square, u16)>, Stopped> {
        self.vcf.deepen(board, 1..=most.min(LONGEST_FINISH), &mut 0, self.table, budget)
    }
}
