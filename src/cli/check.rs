//! `plyscript check`

use clap::Args;

use super::input::InputOptions;
use super::session::{FaultOptions, Page, Session, json_game};
use super::{Outcome, console};
use crate::report::write_json;
use crate::runner::Game;

#[derive(Args)]
pub(super) struct Check {
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Check {
    pub fn execute(self) -> Outcome {
        let session = Session::new(self.input.plan()?, self.faults);
        let work = |game: &Game, page: &mut Page| {
            if self.json {
                write_json(&mut page.out, &json_game(game));
            }
            session.finish(game, page);
        };
        let tally = session.run(work, Ok)?;
        if self.json {
            console::note(&tally.to_string());
        } else {
            console::print(format!("{tally}\n").as_bytes(), tally.status());
        }
        Ok(tally.status())
    }
}
