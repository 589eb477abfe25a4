//! The games, as immutable states. No input, output or spans.

mod compact;
mod grid;
pub(crate) mod kernel;
mod line;
mod moves;
mod player;
mod position;
mod reversi;
mod square;
mod state;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use compact::Compact;
pub(crate) use grid::Grid;
pub use moves::{Illegal, Move};
pub use player::{Outcome, Player};
pub use position::Position;
pub(crate) use reversi::final_score;
pub use square::Square;
pub(crate) use square::{DIRECTIONS, MAX_SIDE, Size};
pub(crate) use state::State;
pub use variant::Rules;
pub(crate) use variant::{Family, Variant};
