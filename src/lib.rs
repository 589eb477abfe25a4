//! An interpreter for a small language of board-game moves.

mod rules;
mod search;

pub use rules::{Illegal, Move, Outcome, Player, Position, Rules, Square};
