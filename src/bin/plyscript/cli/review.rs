//! `plyscript review`

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use plyscript::wording::printable;
use plyscript::{
    AnnotatedGames, Destination, GameReport, Interpreter, ReviewOptions, ReviewSummary, Status, Tally, Visit,
};

use super::game_loop::{GameLoop, Printout};
use super::input::InputOptions;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console, interrupt};

#[derive(Args)]
pub(super) struct Review {
    /// Solve every position with at most so many empty squares [default: 20 in Reversi]
    #[arg(long, value_name = "EMPTIES")]
    exact_from: Option<u32>,
    /// Write the annotated games to NAME.game, .pgn or .sgf, or one game with its graph to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Review {
    pub fn execute(self) -> CommandResult {
        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let Some(path) = self.output.as_deref().filter(|_| !self.prints_scripts()) else {
            if self.prints_scripts() && self.json {
                return Err(Failure("--json and -o - both want standard output".to_owned()));
            }
            return self.review_all(games, None);
        };
        console::expect_to_write_files();
        if super::solutions::is_a_page(path) {
            return self.page(games, path);
        }
        let destination =
            games.interpreter.review_file(&games.input, path, self.force).map_err(Failure::with_cause)?;
        self.review_all(games, Some(destination))
    }

    fn prints_scripts(&self) -> bool {
        self.output.as_deref().is_some_and(console::is_dash)
    }

    fn page(&self, games: GameLoop, path: &Path) -> CommandResult {
        let interpreter = games.interpreter.clone();
        let file = interpreter.report_file(&games.input, path, self.force)?;
        let report = self.review(&interpreter, games.only_game()?);
        let mut printout = <Printout>::default();
        self.print(&report, &mut printout);
        console::print(&printout.out);
        if let Some(review) = report.finding() {
            file.write(review.html().as_bytes())?;
            for remark in review.remarks() {
                console::note(&format!("note: {remark}"));
            }
            console::note(&printable(&format!("wrote the review to {}", path.display())));
        }
        Ok(report.status())
    }

    fn review_all(&self, games: GameLoop, destination: Option<Destination>) -> CommandResult {
        let work = |visit: &mut Visit, printout: &mut Printout<Vec<GameReport<plyscript::Review>>>| {
            let report = self.review(visit.interpreter(), visit.report());
            // An interrupted review is not finished work.
            if interrupt::has_come() {
                return None;
            }
            self.print(&report, printout);
            let status = printout.show_faults_of(&report);
            printout.extra.push(report);
            status
        };
        let mut summary = ReviewSummary::default();
        let mut annotated = AnnotatedGames::default();
        interrupt::cancel_with(games.interpreter.canceller(), interrupt::TIME_TO_SAVE);
        let tally = games.run(work, |reports| {
            for report in reports {
                let Some(review) = report.finding() else { continue };
                summary.add(review);
                if self.output.is_some() && report.status() < Status::Failed {
                    annotated.add(review);
                }
            }
            Ok(())
        });
        let tally = tally.inspect_err(|_| interrupt::end_if_interrupted())?;
        if tally.games > 1 {
            if self.json || self.prints_scripts() {
                console::note(summary.to_string().trim_end());
            } else {
                console::print(summary.to_string().as_bytes());
            }
            console::note(&tally.to_string());
        }
        let written =
            if annotated.is_empty() { Status::Ok } else { self.write(&annotated, destination, &tally)? };
        interrupt::end_if_interrupted();
        Ok(tally.status().max(written))
    }

    fn write(
        &self,
        annotated: &AnnotatedGames,
        destination: Option<Destination>,
        tally: &Tally,
    ) -> CommandResult {
        if let Some(remark) = annotated.remark() {
            console::note(&format!("note: {remark}"));
        }
        let Some(destination) = destination else {
            console::print_text(annotated.script().as_bytes());
            if let Some(losses) = annotated.losses(tally) {
                console::note(&losses);
            }
            return Ok(Status::Ok);
        };
        let reporter = Reporter::new(self.faults, None);
        let report = annotated.save(destination, tally, |notice| reporter.take(notice))?;
        console::note(&report.to_string());
        Ok(report.status())
    }

    fn review(&self, interpreter: &Interpreter, game: GameReport) -> GameReport<plyscript::Review> {
        let mut options = ReviewOptions::default();
        options.exact_from = self.exact_from;
        game.judged_by(|replay| interpreter.review(replay, &options))
    }

    /// The table gives way to an output, but the JSON does not.
    fn print<T>(&self, report: &GameReport<plyscript::Review>, printout: &mut Printout<T>) {
        if self.json || self.output.is_none() {
            printout.print(report, self.json, false);
        }
    }
}
