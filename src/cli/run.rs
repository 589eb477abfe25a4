//! `plyscript run`

use clap::Args;

use super::batch::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, console};
use crate::api::Visit;
use crate::fault::Status;
use crate::interpret::Timeline;
use crate::report::Narration;
use crate::report::json::{JsonGame, JsonSteps, write_json};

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
        let work = |mut visit: Visit, printout: &mut Printout| {
            let run = if self.json {
                let mut timeline = self.steps.then(Timeline::default);
                let run = visit.run(&mut timeline);
                let steps = timeline
                    .zip(run.program())
                    .map(|(timeline, program)| JsonSteps::of(&timeline, program.komi()));
                write_json(&mut printout.out, &JsonGame::of(&run).with(run.status(), steps));
                run
            } else {
                let mut narration = Narration::new(visit.game, &mut printout.out, colour, self.steps);
                let run = visit.run(&mut narration);
                narration.finish(&run);
                run
            };
            printout.finish(&run, Status::Ok);
        };
        let tally = self.input.batch(self.faults, |it| it)?.run(work, Ok)?;
        if tally.games > 1 || tally.claims + tally.skipped + tally.cases.all + tally.known > 0 {
            console::note(&tally.to_string());
        }
        Ok(tally.status())
    }
}
