//! The job of `review`: set each move of a game against the best one.
//!
//! `reviewed_line` goes through the main line and the branches. `search` values every position of a line, and
//! `reviewed_ply` decides what is proved about one move. All that is shown comes from that one judgement: the tables in
//! `words`, the notes in `annotations`, the graph, the JSON, and the summary of many games in `season`.

mod annotated_games;
mod annotations;
mod graph;
mod json;
mod players;
mod reviewed_game;
mod reviewed_line;
mod reviewed_ply;
mod search;
mod season;
mod words;

pub use annotated_games::AnnotatedGames;
pub(crate) use graph::graph;
pub use reviewed_game::{Review, ReviewedMove};
pub(crate) use reviewed_ply::PlyValue;
pub use search::ReviewOptions;
pub use season::ReviewSummary;
pub(crate) use words::conclusion;
