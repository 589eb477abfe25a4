//! An interpreter for a small language of board-game moves.

mod fault;
mod interpret;
mod render;
mod repair;
mod report;
mod rules;
mod script;
mod search;
mod source;
mod syntax;

pub use rules::{Illegal, Move, Outcome, Player, Position, Rules, Square};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use search::train_reversi;
