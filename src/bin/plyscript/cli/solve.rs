//! `plyscript solve`

use clap::Args;
use plyscript::{Interpreter, Visit};

use super::game_loop::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, console};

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
        let work = |visit: &mut Visit, printout: &mut Printout| {
            let interpreter = visit.interpreter();
            let report = visit.report().judged_by(|replay| Ok(interpreter.solve_game(replay, self.all)));
            printout.print(&report, self.json, colour);
            printout.show_faults_of(&report)
        };
        let mut tally =
            self.input.game_loop(self.faults, Interpreter::ignore_claims)?.search(work, |()| {})?;
        if tally.games > 1 {
            // A position to solve is unfinished by nature.
            tally.unfinished = 0;
            console::note(&tally.to_string());
        }
        Ok(tally.status())
    }
}
