//! What `solve` and `puzzle` do alike: judge each game, print that, and write the games with their solutions.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use plyscript::{Fault, Finding, Game, GameReport, Interpreter, Replay, Status, Tally, Visit};
use serde::Serialize;

use super::game_loop::{GameLoop, Printout};
use super::place::Place;
use super::{Failure, console, interrupt};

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

impl SolutionOptions {
    /// Whether the scripts take standard output, and leave no room for the usual text.
    pub fn prints_scripts(&self) -> bool {
        self.output.as_deref().is_some_and(console::is_dash)
    }

    /// Gives each game to `judge` on any thread, and then its finding to `take` in order. `with_solution` makes the
    /// game to write. Ctrl-C cuts the searches off with what they know, and the games that were finished are written.
    pub fn run<T: Finding + Serialize + Send>(
        &self,
        games: GameLoop,
        json: bool,
        judge: impl Fn(&Interpreter, &Replay) -> Result<T, Fault> + Sync,
        with_solution: fn(&T, &Replay) -> Game,
        mut take: impl FnMut(Option<&T>),
    ) -> Result<(Tally, Status), Failure> {
        let rival = json.then_some("--json");
        let open = |path| Place::open(path, self.force, rival, &games, Interpreter::solution_file);
        let mut place = self.output.as_deref().map(open).transpose()?;
        let colour = console::stdout_has_colour();
        let work = |visit: &mut Visit, printout: &mut Printout<Vec<(GameReport<T>, Option<Game>)>>| {
            let interpreter = visit.interpreter();
            let report = visit.report().judged_by(|replay| judge(interpreter, replay));
            if !self.prints_scripts() {
                printout.print(&report, json, colour);
            }
            let status = printout.show_faults_of(&report);
            let to_write = report.finding().zip(report.replay()).filter(|_| self.output.is_some());
            let solved = to_write.map(|(finding, replay)| with_solution(finding, replay));
            printout.extra.push((report, solved));
            status
        };

        let faults = games.reporter.options;
        let patience = if place.is_some() { interrupt::TIME_TO_SAVE } else { interrupt::TIME_TO_REPORT };
        interrupt::cancel_with(games.interpreter.canceller(), patience);
        let tally = games.run(work, |reports| {
            for (report, solved) in reports {
                take(report.finding());
                if let Some(place) = &mut place
                    && let Some((solved, replay)) = solved.zip(report.replay())
                {
                    place.add_game(solved, replay)?;
                }
            }
            Ok(())
        });
        let outcome = tally.and_then(|tally| {
            let written = place.map_or(Ok(Status::Ok), |place| place.write(None, &tally, faults))?;
            Ok((tally, tally.status().max(written)))
        });
        interrupt::end_if_interrupted();
        outcome
    }
}
