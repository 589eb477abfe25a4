//! The job of `review`: set each move of a game against the best one.
//!
//! `search` values every position, and `reviewed_ply` decides what is proved about one move. All that is
//! shown comes from that one judgement: the table in `words`, the notes in `annotations`, the graph and the JSON.

mod annotated_games;
mod annotations;
mod graph;
mod json;
mod players;
mod reviewed_game;
mod reviewed_ply;
mod search;
mod words;

pub use annotated_games::AnnotatedGames;
pub(crate) use annotations::annotations_of;
pub(crate) use graph::graph;
pub use players::ReviewSummary;
pub use reviewed_game::{Review, ReviewedMove};
pub(crate) use reviewed_ply::PlyValue;
pub(crate) use search::GameReview;
pub use search::ReviewOptions;
pub(crate) use words::conclusion;
