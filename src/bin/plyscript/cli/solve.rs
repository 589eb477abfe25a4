//! `plyscript solve`

use clap::Args;
use plyscript::{Interpreter, Replay, Solution, SolveOptions};

use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::solutions::SolutionOptions;
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Solve {
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Ask only for win, draw or loss, which is much faster
    #[arg(long, conflicts_with = "all")]
    outcome: bool,
    #[command(flatten)]
    solutions: SolutionOptions,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Solve {
    pub fn execute(self) -> CommandResult {
        let mut options = SolveOptions::default();
        options.every_move = self.all;
        options.outcome_only = self.outcome;
        options.whole_tree = self.solutions.output.is_some();
        let judge = |interpreter: &Interpreter, replay: &Replay| Ok(interpreter.solve_game(replay, &options));
        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let (mut tally, status) = self.solutions.run(games, self.json, judge, Solution::game, |_| {})?;
        if tally.games > 1 {
            // A position to solve is unfinished by nature.
            tally.unfinished = 0;
            console::note(&tally.to_string());
        }
        Ok(status)
    }
}
