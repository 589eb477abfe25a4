//! The built-in players of an `auto` statement.

use super::RunContext;
use crate::language::Auto;
use crate::rules::{Move, Position, Symmetry};
use crate::search::{Limits, SearchBudget, SeededRng, Strategy};

pub(super) struct AutoPlayers<'a> {
    players: [Strategy; 2],
    rng: SeededRng,
    context: RunContext<'a>,
    time: SearchBudget,
}

impl<'a> AutoPlayers<'a> {
    pub fn new(auto: &Auto, context: RunContext<'a>) -> AutoPlayers<'a> {
        let time = context.settings.limits.time.filter(|_| !context.settings.lets_autos_finish);
        let time = Limits { time, ..Limits::default() }.budget();
        AutoPlayers { players: auto.players, rng: SeededRng::new(auto.seed), context, time }
    }

    /// A move is never hurried, as that would change the game. So time runs out only between moves.
    pub fn is_out_of_time(&self, position: &Position) -> bool {
        let thinks = position.turn().is_some_and(|mover| self.players[mover.index()] == Strategy::Strong);
        thinks && self.time.is_spent()
    }

    /// The next move, unless the game is over or the run has been cancelled.
    /// In a game that has been turned it is the turned move of the written game.
    pub fn choose_turned(&mut self, position: &Position, symmetry: Option<Symmetry>) -> Option<Move> {
        let Some(symmetry) = symmetry else { return self.choose(position) };
        let chosen = self.choose(&position.transformed(symmetry.inverse())?)?;
        Some(symmetry.apply(chosen, position.rules()))
    }

    fn choose(&mut self, position: &Position) -> Option<Move> {
        let mover = position.turn().filter(|_| !self.context.is_cancelled())?;
        self.players[mover.index()].choose(position, &mut self.rng)
    }
}
