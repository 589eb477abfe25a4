//! Victory by continuous fours: the defender never has a choice.

use std::ops::RangeInclusive;

use super::board::{Board, Fives, Makes, stone_key};
use super::ordering::follow_ups;
use crate::rules::{Grid, Player, Square};
use crate::search::Bounds;
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::table::{Key, Question, Table, ZOBRIST};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Win,
    /// Not within so many moves, but perhaps in more.
    NotYet,
    Never,
}

/// An attacking move, and the squares for five that it makes. A five itself makes none.
#[derive(Clone, Copy)]
pub(super) struct Four {
    pub square: Square,
    pub fives: Fives,
}

pub(super) struct Vcf {
    /// The last win found, from its end.
    pub line: Vec<Four>,
    /// The moves to try, for each ply being searched.
    stack: Vec<(u32, Four)>,
    attacker: Player,
    salt: Key,
    is_selective: bool,
}

const NEVER: i16 = i16::MAX;

impl Vcf {
    pub fn new(attacker: Player) -> Vcf {
        let salt = ZOBRIST.attacker(attacker) ^ ZOBRIST.question(Question::Fours);
        Vcf { line: Vec::new(), stack: Vec::new(), attacker, salt, is_selective: false }
    }

    /// One that passes over fours which prepare no other, so that only its wins are sure.
    pub fn selective(attacker: Player) -> Vcf {
        Vcf { is_selective: true, ..Vcf::new(attacker) }
    }

    /// Whether the attacker, to move, wins by fours within `moves`. The table keeps only failures, so
    /// the line found does not depend on it.
    pub fn search(
        &mut self,
        board: &mut Board,
        moves: u16,
        table: &Table,
        budget: &mut SearchBudget,
    ) -> Result<Found, Stopped> {
        self.line.clear();
        self.stack.clear();
        if let Some(square) = board.fives(self.attacker).first().filter(|_| moves > 0) {
            self.line.push(Four { square, fives: Fives::None });
            return Ok(Found::Win);
        } else if moves < 2 {
            return Ok(Found::NotYet);
        }
        // Looking for one last four takes less time than waiting for the table.
        match (moves > 2).then(|| self.recall(board.key, moves, table)).flatten() {
            Some(known) => Ok(known),
            None => self.extend(board, moves, table, budget),
        }
    }

    /// Tries each length in turn, until one wins or none ever will. `ruled_out` follows the failures.
    pub fn deepen(
        &mut self,
        board: &mut Board,
        lengths: RangeInclusive<u16>,
        ruled_out: &mut u16,
        table: &Table,
        budget: &mut SearchBudget,
    ) -> Result<Option<(Square, u16)>, Stopped> {
        for moves in lengths {
            match self.search(board, moves, table, budget)? {
                Found::Win => return Ok(Some(self.win())),
                Found::NotYet => *ruled_out = moves,
                Found::Never => {
                    *ruled_out = u16::MAX;
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The first move of the last win found, and how many it takes.
    pub fn win(&self) -> (Square, u16) {
        let has_five = self.line[0].fives == Fives::None;
        (self.line[self.line.len() - 1].square, self.line.len() as u16 + u16::from(!has_five))
    }

    /// The fours that the attacker may play now, in reading order. None is a foul.
    pub fn fours(&mut self, board: &Board) -> Vec<Four> {
        self.stack.clear();
        self.push_fours(board);
        let mut fours: Vec<Four> = self.stack.drain(..).map(|(_, four)| four).collect();
        fours.retain(|four| !board.is_foul(four.square, self.attacker));
        fours.sort_by_key(|four| four.square);
        fours
    }

    fn recall(&self, key: Key, moves: u16, table: &Table) -> Option<Found> {
        match table.get(key ^ self.salt)?.lower {
            NEVER => Some(Found::Never),
            fewest => (fewest > moves as i16).then_some(Found::NotYet),
        }
    }

    fn extend(
        &mut self,
        board: &mut Board,
        moves: u16,
        table: &Table,
        budget: &mut SearchBudget,
    ) -> Result<Found, Stopped> {
        let start = self.stack.len();
        let nodes_before = budget.nodes();
        budget.count(1)?;
        self.push_fours(board);
        let mut fours = self.stack[start..].iter().map(|&(_, four)| four);
        if let Some(last) = fours.find(|&four| is_unstoppable(board, four, self.attacker)) {
            self.line.push(last);
            return Ok(Found::Win);
        }
        let found = match moves {
            _ if self.stack.len() == start => Found::Never,
            2 => Found::NotYet,
            _ => self.try_each(start, board, moves, table, budget)?,
        };
        self.stack.truncate(start);
        if found != Found::Win && (moves > 2 || start > 0) {
            let lower = if found == Found::Never { NEVER } else { moves as i16 + 1 };
            table.put(board.key ^ self.salt, Bounds { lower, upper: NEVER }, budget.nodes() - nodes_before);
        }
        Ok(found)
    }

    fn push_fours(&mut self, board: &Board) {
        let mut seen = Grid::EMPTY;
        let mut push = |square| {
            if !seen.contains(square) {
                seen.insert(square);
                let fives = board.fives_after(square, self.attacker);
                self.stack.extend((fives != Fives::None).then_some((0, Four { square, fives })));
            }
        };
        match board.fives(self.attacker.opponent()) {
            Fives::None => board.each_point(self.attacker, Makes::Four, push),
            Fives::One(block) => push(block),
            Fives::Several(_) => {}
        }
    }

    fn try_each(
        &mut self,
        start: usize,
        board: &mut Board,
        moves: u16,
        table: &Table,
        budget: &mut SearchBudget,
    ) -> Result<Found, Stopped> {
        let attacker = self.attacker;
        let defender = self.attacker.opponent();
        self.stack[start..]
            .iter_mut()
            .for_each(|(merit, four)| *merit = follow_ups(board, four.square, attacker));
        self.stack[start..].sort_by_key(|&(merit, _)| std::cmp::Reverse(merit));
        let mut found = Found::Never;
        for index in start..self.stack.len() {
            let (merit, four @ Four { square, fives: Fives::One(block) }) = self.stack[index] else {
                continue;
            };
            if self.is_selective && merit == 0 && self.stack.len() - start > 1 {
                break;
            }
            let key = board.key ^ stone_key(square, attacker) ^ stone_key(block, defender);
            let outcome = match self.recall(key, moves - 1, table) {
                Some(known) => known,
                None if board.is_foul(square, attacker) => Found::Never,
                None => board.with(square, attacker, |board| {
                    board.with(block, defender, |board| self.extend(board, moves - 1, table, budget))
                })?,
            };
            match outcome {
                Found::Win => {
                    self.line.push(four);
                    return Ok(Found::Win);
                }
                Found::NotYet => found = Found::NotYet,
                Found::Never => {}
            }
        }
        Ok(found)
    }
}

/// Whether the defender, who has no five to play, cannot block the four.
pub(super) fn is_unstoppable(board: &mut Board, four: Four, attacker: Player) -> bool {
    let defender = attacker.opponent();
    match four.fives {
        Fives::One(block) => {
            board.looks_like_foul(block, defender)
                && board.with(four.square, attacker, |board| board.is_foul(block, defender))
        }
        _ => !board.is_foul(four.square, attacker),
    }
}
