//! Sound games of one kind, held as little more than their moves.

use crate::rules::{Position, Rules};

/// Games with the same rules and no fault, from [`Interpreter::batches`](crate::Interpreter::batches). It takes
/// about two bytes a ply. [`Interpreter::write_plies`](crate::Interpreter::write_plies) gives the boards.
#[derive(Clone, Debug, Default)]
pub struct GameBatch {
    pub(super) rules: Rules,
    pub(super) games: Vec<BatchedGame>,
    pub(super) moves: Vec<i16>,
    pub(super) skipped: u64,
    pub(super) first_skipped: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct BatchedGame {
    /// `None` for the usual one, as a position is larger than a whole game's moves.
    pub start: Option<Box<Position>>,
    pub plies: usize,
    pub winner: i8,
}

impl GameBatch {
    /// The rules of all its games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The main lines one after another, with every pass, as [`Rules::number_of`] writes them.
    pub fn moves(&self) -> &[i16] {
        &self.moves
    }

    /// For each game 1 if X won, -1 if O did, 0 for a draw, and -2 if that is unknown. It is what
    /// [`Replay::outcome`](crate::Replay::outcome) says.
    pub fn winners(&self) -> impl ExactSizeIterator<Item = i8> {
        self.games.iter().map(|game| game.winner)
    }

    /// How many games were left out since the batch before.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// Where the first of those is, and what is wrong with it.
    pub fn first_skipped(&self) -> Option<&str> {
        self.first_skipped.as_deref()
    }
}
