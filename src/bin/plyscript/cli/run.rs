//! `plyscript run`

use clap::Args;
use plyscript::{Visit, write_json};

use super::game_loop::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Run {
    /// Print every position, not only the last
    #[arg(long)]
    steps: bool,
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
            let run = if !self.json {
                visit.narrate(&mut printout.out, self.steps, colour)
            } else if self.steps {
                visit.steps_as_json(&mut printout.out)
            } else {
                let run = visit.run();
                write_json(&mut printout.out, &run);
                run
            };
            printout.show_faults(&run)
        };
        let tally = self.input.game_loop(self.faults, |interpreter| interpreter)?.run(work, Ok)?;
        if tally.games > 1 || tally.has_tests() {
            console::note(&tally.to_string());
        }
        Ok(tally.status())
    }
}
