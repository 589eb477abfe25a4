//! `plyscript review`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::batch::{Batch, Printout};
use super::destination::{deliver, format_for};
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console, interrupt};
use crate::analysis::ReviewOptions;
use crate::api::{self, Destination, Interpreter, Replay, ReviewSummary, Visit};
use crate::export::Content;
use crate::fault::Status;
use crate::formats::{Format, has_extension};
use crate::report::json::{JsonGame, JsonReview, write_json};
use crate::report::{counted, game_heading, lost_comments_text};
use crate::text::printable;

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

/// The reviewed games that wait to be written.
#[derive(Default)]
struct Annotated {
    scripts: Vec<String>,
    with_variations: u64,
    has_lost_comments: bool,
}

impl Annotated {
    fn add(&mut self, review: &api::Review) {
        self.scripts.push(review.script());
        self.with_variations += u64::from(!review.remarks().is_empty());
        self.has_lost_comments |= review.loses_comments();
    }
}

impl Review {
    pub fn execute(self) -> CommandResult {
        let batch = self.input.batch(self.faults, Interpreter::ignore_claims)?;
        match self.output.as_deref().filter(|_| !self.prints_scripts()) {
            None if self.prints_scripts() && self.json => {
                Err(Failure("--json and -o - both want standard output".to_owned()))
            }
            None => self.games(batch, None),
            Some(path) if has_extension(path, "html") || has_extension(path, "htm") => self.page(batch, path),
            Some(path) => {
                let formats = [Format::Script, Format::Pgn, Format::Sgf];
                let format = format_for(path, &formats, "end its name in .game, .pgn, .sgf or .html")?;
                let destination = batch.interpreter.destination_for_annotated_games(
                    &batch.input,
                    (path, format),
                    self.force,
                );
                let destination = destination.map_err(|error| match error.faults() {
                    [fault, ..] => Failure::after(fault, &error.to_string()),
                    [] => error.into(),
                })?;
                console::outlast_the_reader();
                self.games(batch, Some(destination))
            }
        }
    }

    fn prints_scripts(&self) -> bool {
        self.output.as_deref().is_some_and(|path| path.as_os_str() == "-")
    }

    fn page(&self, batch: Batch, path: &Path) -> CommandResult {
        let target = batch.gate(self.force).admit(path, Content::Report)?;
        let interpreter = batch.interpreter.clone();
        let mut out = Vec::new();
        let (review, status) = self.review(&interpreter, &batch.only_game()?, &mut out);
        console::print(&out);
        if let Some(review) = review {
            target.write(review.html().as_bytes())?;
            review.remarks().iter().for_each(|remark| console::note(&format!("note: {remark}")));
            console::note(&printable(&format!("wrote the review to {}", path.display())));
        }
        Ok(status)
    }

    fn games(&self, batch: Batch, destination: Option<Destination>) -> CommandResult {
        let work = |mut visit: Visit, printout: &mut Printout<Vec<(api::Review, Status)>>| {
            let replay = visit.replay();
            let printed = printout.out.len();
            let (review, status) = self.review(visit.interpreter, &replay, &mut printout.out);
            // An interrupted review is not finished work.
            if interrupt::has_come() {
                return printout.out.truncate(printed);
            }
            printout.extra.extend(review.map(|review| (review, status)));
            printout.finish(&replay.run(), status);
        };
        let mut summary = ReviewSummary::default();
        let mut annotated = Annotated::default();
        interrupt::cancel_with(batch.interpreter.canceller(), interrupt::TIME_TO_SAVE);
        let tally = batch.run(work, |reviews| {
            for (review, status) in reviews {
                summary.add(&review);
                if self.output.is_some() && status < Status::Failed {
                    annotated.add(&review);
                }
            }
            Ok(())
        });
        let tally = tally.inspect_err(|_| interrupt::end_if_interrupted())?;
        if tally.games > 1 {
            match self.json || self.prints_scripts() {
                true => console::note(summary.to_string().trim_end()),
                false => console::print(summary.to_string().as_bytes()),
            }
            console::note(&tally.to_string());
        }
        annotated.has_lost_comments |= tally.has_comments;
        let status = self.write(annotated, destination, tally.status())?;
        interrupt::end_if_interrupted();
        Ok(status)
    }

    /// Gives the status of the whole run.
    fn write(&self, annotated: Annotated, destination: Option<Destination>, status: Status) -> CommandResult {
        if annotated.scripts.is_empty() {
            return Ok(status);
        }
        if annotated.with_variations > 0 {
            let games = counted(annotated.with_variations, "game");
            console::note(&format!("note: the variations of {games} are kept, but not reviewed"));
        }
        let scripts = annotated.scripts.join("\n");
        let Some(destination) = destination else {
            console::print_text(scripts.as_bytes());
            if annotated.has_lost_comments {
                console::note(&lost_comments_text());
            }
            return Ok(status);
        };
        let report = deliver(destination, &scripts, (status, annotated.has_lost_comments), self.faults)?;
        console::note(&report.to_string());
        Ok(report.status().max(status))
    }

    /// Adds to `out` what is to be printed of it.
    fn review(
        &self,
        interpreter: &Interpreter,
        replay: &Replay,
        out: &mut Vec<u8>,
    ) -> (Option<api::Review>, Status) {
        let review = interpreter.review(replay, &ReviewOptions { exact_from: self.exact_from }).ok();
        let is_open = review.as_ref().is_some_and(|review| !review.is_decided());
        let (run, status) =
            (replay.run(), replay.status().max(if is_open { Status::Undecided } else { Status::Ok }));
        if self.json {
            let mut game = JsonGame::of(&run);
            game.add_remarks(review.iter().flat_map(api::Review::remarks).collect());
            write_json(out, &game.with(status, review.as_ref().map(|review| JsonReview::of(&review.plies))));
        } else if let Some(review) = review.as_ref().filter(|_| self.output.is_none()) {
            let _ = writeln!(out, "{}\n{review}", game_heading(&run.game, replay.position().rules()));
        }
        (review, status)
    }
}
