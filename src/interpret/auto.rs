//! The built-in players of an `auto` statement.

use super::Tools;
use crate::rules::{Move, Position};
use crate::syntax::Auto;

pub(super) struct AutoPlayers;

impl AutoPlayers {
    pub fn new(_auto: &Auto, _tools: Tools) -> AutoPlayers {
        AutoPlayers
    }

    /// The next move, unless the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        position.legal_moves().into_iter().next()
    }
}
