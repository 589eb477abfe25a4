//! The built-in players of an `auto` statement.

use super::Tools;
use crate::rules::{Move, Position};
use crate::search::{Dice, Searcher, Strategy};
use crate::syntax::Auto;

pub(super) struct AutoPlayers<'a> {
    players: [Strategy; 2],
    dice: Dice,
    searcher: &'a Searcher,
}

impl<'a> AutoPlayers<'a> {
    pub fn new(auto: &Auto, tools: Tools<'a>) -> AutoPlayers<'a> {
        AutoPlayers { players: auto.players, dice: Dice::new(auto.seed), searcher: tools.searcher }
    }

    /// The next move, unless the game is over or the run has been cancelled.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        let mover = position.turn().filter(|_| !self.searcher.is_cancelled())?;
        self.players[mover.index()].choose(position, &mut self.dice)
    }
}
