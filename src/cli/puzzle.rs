//! `plyscript puzzle`

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use clap::Args;

use super::batch::Printout;
use super::input::{InputOptions, limit, refusal, seconds};
use super::reporter::FaultOptions;
use super::{CommandResult, console};
use crate::analysis::{PuzzleOptions, Verdict};
use crate::api::{Interpreter, Visit};
use crate::fault::Status;
use crate::program::Goal;
use crate::report::json::{JsonGame, JsonPuzzle, write_json};
use crate::report::{game_heading, puzzle_summary, puzzle_text};

#[derive(Args)]
pub(super) struct Puzzle {
    #[command(flatten)]
    options: Options,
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
    /// Fail a puzzle that has a second way to the goal later in its main line
    #[arg(long)]
    strict: bool,
    /// Do not ask whether a legal game reaches the position
    #[arg(long)]
    composed: bool,
    /// Seconds to look for a game that reaches the position; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    reach_limit: Duration,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Add each wrong first move and its refutation to the JSON
    #[arg(long, requires = "json")]
    tries: bool,
}

impl Puzzle {
    pub fn execute(self) -> CommandResult {
        let Options { goal, strict, composed, reach_limit, json, tries } = self.options;
        let options =
            PuzzleOptions { goal, strict, composed, reach_limit: limit(reach_limit), tries: tries || !json };
        let colour = console::stdout_has_colour();
        let work = |mut visit: Visit, printout: &mut Printout<Vec<Verdict>>| {
            let replay = visit.replay();
            let run = replay.run();
            let judged =
                run.played_legally().map(|_| visit.interpreter.judge_puzzle(&replay, &options)).transpose();
            let status = judged
                .as_ref()
                .map_or(Status::Invalid, |puzzle| puzzle.as_ref().map_or(Status::Ok, |it| it.status()));
            let (puzzle, misfit) = judged.map_or_else(|misfit| (None, Some(misfit)), |puzzle| (puzzle, None));
            if json {
                let mut game = JsonGame::of(&run);
                puzzle.iter().for_each(|puzzle| game.add_remarks(puzzle.remarks()));
                game.faults.extend(misfit.iter().map(|misfit| misfit.report().into()));
                write_json(
                    &mut printout.out,
                    &game.with(status.max(run.status()), puzzle.as_ref().map(|it| JsonPuzzle::of(&it.0))),
                );
            } else if let Some(puzzle) = &puzzle {
                let heading = game_heading(&run.game, puzzle.position().rules());
                let _ = writeln!(printout.out, "{heading}\n{}", puzzle_text(&puzzle.0, colour));
            }
            printout.extra.extend(puzzle.map(|puzzle| puzzle.verdict()));
            misfit.into_iter().for_each(|misfit| printout.show(misfit));
            printout.finish(&run, status);
        };
        let mut counts = BTreeMap::new();
        let count = |verdicts: Vec<Verdict>| {
            verdicts.into_iter().for_each(|verdict| *counts.entry(verdict).or_default() += 1)
        };
        let tally = self.input.batch(self.faults, Interpreter::ignore_claims)?.search(work, count)?;
        if tally.games > 1 {
            console::note(&puzzle_summary(tally.games, &counts));
        }
        Ok(tally.status())
    }
}
