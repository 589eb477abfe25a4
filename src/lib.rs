//! An interpreter for a small language of board-game moves.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod fault;
mod formats;
mod interpret;
mod puzzle;
mod render;
mod repair;
mod report;
mod rules;
mod runner;
mod script;
mod search;
mod source;
mod syntax;

pub use rules::{Illegal, Move, Outcome, Player, Position, Rules, Square};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use search::train_reversi;
