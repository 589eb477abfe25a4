//! `plyscript run`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use plyscript::Visit;

use super::game_loop::{GameLoop, Printout};
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::stats::read_openings;
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Run {
    /// Print every position, not only the last
    #[arg(long)]
    steps: bool,
    /// Name each game's opening, by the last positions of these titled games
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    openings: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Run {
    pub fn execute(self) -> CommandResult {
        let colour = console::stdout_has_colour();
        let work = |visit: &mut Visit, printout: &mut Printout| {
            let run = if self.json {
                visit.run_as_json(&mut printout.out, self.steps)
            } else {
                visit.narrate(&mut printout.out, self.steps, colour)
            };
            printout.show_faults(&run)
        };
        let (mut interpreter, input) = self.input.open()?;
        if let Some(path) = &self.openings {
            let openings = read_openings(&interpreter, path)?;
            interpreter = interpreter.naming_openings(openings);
        }
        let tally = GameLoop::new(interpreter, input, self.faults).run(work, Ok)?;
        if tally.games > 1 || tally.has_tests() {
            console::note(&tally.to_string());
        }
        Ok(tally.status())
    }
}
