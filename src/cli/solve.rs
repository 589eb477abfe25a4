//! `plyscript solve`

use std::io::Write;

use clap::Args;

use super::batch::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, console};
use crate::api::{Interpreter, Solution, Visit};
use crate::archive::Tally;
use crate::fault::Status;
use crate::report::json::{JsonGame, JsonSolution, write_json};
use crate::report::{game_heading, solution_text};

#[derive(Args)]
pub(super) struct Solve {
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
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
        let colour = console::stdout_has_colour();
        let work = |mut visit: Visit, printout: &mut Printout| {
            let (interpreter, run) = (visit.interpreter, visit.run(&mut ()));
            let solution = run
                .played_legally()
                .map(|(program, replay)| interpreter.valuation(&replay.position, program.komi(), self.all));
            let is_open = solution.as_ref().is_some_and(|solution| !solution.is_decided());
            let status = run.status().max(if is_open { Status::Undecided } else { Status::Ok });
            if self.json {
                let fields = solution.map(|solution| JsonSolution::of(&solution.0));
                write_json(&mut printout.out, &JsonGame::of(&run).with(status, fields));
            } else if let Some(Solution(valuation)) = solution {
                let heading = game_heading(&run.game, valuation.position.rules());
                let _ = writeln!(printout.out, "{heading}\n{}", solution_text(&valuation, colour));
            }
            printout.finish(&run, status);
        };
        let tally = self.input.batch(self.faults, Interpreter::ignore_claims)?.search(work, |()| {})?;
        if tally.games > 1 {
            // A position to solve is unfinished by nature.
            console::note(&Tally { unfinished: 0, ..tally }.to_string());
        }
        Ok(tally.status())
    }
}
