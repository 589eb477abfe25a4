//! The games, as immutable states. No input, output or spans.

mod family;
mod grid;
mod key;
mod komi;
mod line;
mod moves;
mod notation;
mod packed;
mod player;
mod position;
mod renju;
mod reversi;
mod square;
mod state;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod text_board;
mod variant;
mod wording;

pub(crate) use family::{Family, GameOption, Passing, Placing, RowOrder, Scoring};
pub(crate) use grid::Grid;
pub(crate) use key::BoardKey;
pub(crate) use komi::Komi;
pub(crate) use line::Line;
pub use moves::{Illegal, Move};
pub(crate) use packed::PackedPositions;
pub use player::{Outcome, Player};
pub use position::Position;
pub use renju::Foul;
pub(crate) use renju::{REACH, Renju, Shape, Stretch, Stretches, foul_at, shapes_at};
pub(crate) use reversi::{Bitboard, Reversi, final_score, kernel};
pub use square::Square;
pub(crate) use square::{DIRECTIONS, MAX_SIDE, Size};
pub(crate) use state::State;
pub use symmetry::Symmetry;
pub(crate) use text_board::{TextBoard, foul_words, outcome_with, standing, with_article};
pub use variant::Rules;
pub(crate) use variant::Variant;
pub(crate) use wording::{SideNames, Wording};
