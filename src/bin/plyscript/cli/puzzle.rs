//! `plyscript puzzle`

use std::time::Duration;

use clap::Args;
use plyscript::{Goal, Interpreter, PuzzleOptions, PuzzleSummary, Replay};

use super::input::{InputOptions, limit, refusal, seconds};
use super::reporter::FaultOptions;
use super::solutions::SolutionOptions;
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Puzzle {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    solutions: SolutionOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Args)]
struct Options {
    /// What the first move must achieve: win, "win in N", draw, best, vcf or "vcf in N" [default: the goal of the game's last
    /// sound or solution claim, else a win in Reversi and the fastest win in line games]
    #[arg(long, value_parser = |text: &str| text.parse::<Goal>().map_err(refusal))]
    goal: Option<Goal>,
    /// Fail a puzzle that has a second way to the goal later in its main line, or another order of its fours
    #[arg(long)]
    strict: bool,
    /// Do not ask whether a legal game reaches the position
    #[arg(long)]
    composed: bool,
    /// Seconds to look for a game that reaches the position; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    reach_limit: Duration,
    /// List the changes of one piece that make an unsound puzzle sound
    #[arg(long)]
    mend: bool,
    /// Show every try, dual and mend, and the game that reaches the position
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Add each wrong first move and its refutation to the JSON
    #[arg(long, requires = "json")]
    tries: bool,
}

impl Puzzle {
    pub fn execute(self) -> CommandResult {
        let Options { goal, strict, composed, reach_limit, mend, verbose, json, tries } = self.options;
        let mut options = PuzzleOptions::default();
        options.goal = goal;
        options.strict = strict;
        options.composed = composed;
        options.reach_limit = limit(reach_limit);
        options.tries = tries || !json && !self.solutions.prints_scripts();
        options.mend = mend;
        options.verbose = verbose;
        options.whole_tree = self.solutions.output.is_some();

        let judge = |interpreter: &Interpreter, replay: &Replay| interpreter.judge_puzzle(replay, &options);
        let mut summary = PuzzleSummary::default();
        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let count = |puzzle: Option<&plyscript::Puzzle>| summary.add(puzzle.map(plyscript::Puzzle::verdict));
        let (tally, status) = self.solutions.run(games, json, judge, plyscript::Puzzle::game, count)?;
        if tally.games > 1 {
            console::note(&summary.to_string());
        }
        Ok(status)
    }
}
