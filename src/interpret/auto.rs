//! The built-in players of an `auto` statement.

use super::Tools;
use crate::program::{Auto, Strategy};
use crate::rules::{Move, Position};
use crate::search::SeededRng;

pub(super) struct AutoPlayers<'a> {
    players: [Strategy; 2],
    rng: SeededRng,
    tools: Tools<'a>,
}

impl<'a> AutoPlayers<'a> {
    pub fn new(auto: &Auto, tools: Tools<'a>) -> AutoPlayers<'a> {
        AutoPlayers { players: auto.players, rng: SeededRng::new(auto.seed), tools }
    }

    /// The next move, unless the game is over or the run has been cancelled.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        let mover = position.turn().filter(|_| !self.tools.is_cancelled())?;
        self.players[mover.index()].choose(position, &mut self.rng)
    }
}
