//! `plyscript review`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use plyscript::{GameReport, Interpreter, ReviewOptions, ReviewSummary, Status, Visit};

use super::game_loop::{GameLoop, Printout};
use super::input::InputOptions;
use super::place::{Place, is_a_page};
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console, interrupt};

#[derive(Args)]
pub(super) struct Review {
    /// Solve every position with at most this many empty squares [default: 20 in Reversi]
    #[arg(long, value_name = "EMPTIES")]
    exact_from: Option<u32>,
    /// Print the moves of every game, and not only the summary of many
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    /// Write the annotated games to NAME.game, .pgn or .sgf, or with their graphs to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The heading of a page of many games [default: their event]
    #[arg(long, requires = "output")]
    title: Option<String>,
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

type Report = GameReport<plyscript::Review>;

impl Review {
    pub fn execute(self) -> CommandResult {
        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let mut place = self.place(&games)?;
        let mut summary = ReviewSummary::default();
        // One game is shown move by move, but only the end of the input tells that it is the only one.
        let mut first_text = None;
        interrupt::cancel_with(games.interpreter.canceller(), interrupt::TIME_TO_SAVE);
        let tally = games.run(
            |visit, printout| self.work(visit, printout),
            |reports| {
                reports.iter().try_for_each(|report| {
                    first_text.get_or_insert_with(|| report.text(false).unwrap_or_default());
                    let Some(review) = report.finding() else { return Ok(()) };
                    summary.add(review);
                    place.as_mut().map_or(Ok(()), |place| place.add_review(review, report.status()))
                })
            },
        );
        let tally = tally.inspect_err(|_| interrupt::end_if_interrupted())?;
        if tally.games > 1 {
            if self.json || self.output.as_deref().is_some_and(console::is_dash) {
                console::note(summary.to_string().trim_end());
            } else {
                console::print(summary.to_string().as_bytes());
            }
            console::note(&tally.to_string());
        } else if !self.json && !self.verbose && self.output.is_none() {
            console::print(first_text.unwrap_or_default().as_bytes());
        }
        let written =
            place.map_or(Ok(Status::Ok), |place| place.write(self.title.as_deref(), &tally, self.faults))?;
        interrupt::end_if_interrupted();
        Ok(tally.status().max(written))
    }

    fn place(&self, games: &GameLoop) -> Result<Option<Place>, Failure> {
        let Some(path) = self.output.as_deref() else { return Ok(None) };
        if self.title.is_some() && !is_a_page(path) {
            return Err(Failure("--title is for a page: end the name in .html".to_owned()));
        }
        let rival = if self.json { Some("--json") } else { self.verbose.then_some("--verbose") };
        Place::open(path, self.force, rival, games, Interpreter::review_file).map(Some)
    }

    fn work(&self, visit: &mut Visit, printout: &mut Printout<Vec<Report>>) -> Option<Status> {
        let mut options = ReviewOptions::default();
        options.exact_from = self.exact_from;
        let interpreter = visit.interpreter();
        let report = visit.report().judged_by(|replay| interpreter.review(replay, &options));
        // An interrupted review is not finished work.
        if interrupt::has_come() {
            return None;
        }
        if self.json || self.verbose {
            printout.print(&report, self.json, false);
        }
        let status = printout.show_faults_of(&report);
        printout.extra.push(report);
        status
    }
}
