//! The options of `solve` and `puzzle` that write the games with their solutions.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use plyscript::{Game, Interpreter, Replay};

use super::game_loop::GameLoop;
use super::place::Place;
use super::{Failure, console};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct SolutionOptions {
    /// Write each game with its solution as branches to NAME.game, .pgn or .sgf, or to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
}

/// What a batch of games adds to a job that may write solutions.
#[derive(Default)]
pub(super) struct Solved<T> {
    /// For the job's own summary.
    pub findings: T,
    /// Each game with its solution, beside the replay that it was made from.
    pub games: Vec<(Game, Replay)>,
}

impl SolutionOptions {
    /// Whether the scripts take standard output, and leave no room for the usual text.
    pub fn prints_scripts(&self) -> bool {
        self.output.as_deref().is_some_and(console::is_dash)
    }

    pub fn open(&self, games: &GameLoop, json: bool) -> Result<Option<Place>, Failure> {
        let open =
            |path| Place::open(path, self.force, json.then_some("--json"), games, Interpreter::solution_file);
        self.output.as_deref().map(open).transpose()
    }
}
