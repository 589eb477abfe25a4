//! One game, as the library's users and the jobs see it.
//!
//! A `GameRun` borrows a game that has just been read and run. `Game`, `Replay` and `Fault` are the copies
//! that can be kept. This module also names a game, draws its faults with miette, and writes its JSON.

mod cases;
mod diagnostic;
mod excerpt;
mod fault;
mod fault_report;
mod json;
mod listing;
mod names;
mod replay;
mod report;
mod run;
mod valid_game;

pub(crate) use cases::{Test, excuse_text, status_name};
pub use fault::{Edit, Fault};
pub(crate) use fault_report::FaultReport;
pub use json::write_json;
pub(crate) use json::{JsonGame, names, winner_of};
pub(crate) use names::{branch_path, full_name, game_heading, game_name, headings};
pub use replay::{Case, Replay};
pub use report::{Finding, GameReport};
pub use run::GameRun;
pub(crate) use run::{Runner, StoredRun};
pub use valid_game::Game;
