//! `plyscript review`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::batch::Printout;
use super::destination::Destination;
use super::input::{InputOptions, given};
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console, interrupt};
use crate::analysis::ReviewOptions;
use crate::api::{self, Interpreter, Replay, ReviewSummary, Visit};
use crate::export::replace;
use crate::fault::Status;
use crate::formats::{Format, has_extension};
use crate::report::game_heading;
use crate::report::json::{JsonGame, JsonReview, write_json};

#[derive(Args)]
pub(super) struct Review {
    /// Solve every position with at most so many empty squares [default: 20 in Reversi]
    #[arg(long, value_name = "EMPTIES")]
    exact_from: Option<u32>,
    /// Write the annotated games to NAME.game, .pgn or .sgf, or one game with its graph to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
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
        match self.output.as_deref() {
            Some(path) if has_extension(path, "html") || has_extension(path, "htm") => self.page(path),
            Some(path) => {
                let (formats, advice) = (
                    [Format::Script, Format::Pgn, Format::Sgf],
                    "end its name in .game, .pgn, .sgf or .html",
                );
                self.games(Some(Destination::new(path, &formats, &self.input, advice)?))
            }
            None => self.games(None),
        }
    }

    fn page(&self, path: &Path) -> CommandResult {
        self.input.spare(path)?;
        let batch = self.input.batch(self.faults, Interpreter::ignore_claims)?;
        let (interpreter, mut out) = (batch.interpreter.clone(), Vec::new());
        let (review, status) = self.review(&interpreter, &batch.only_game()?, &mut out);
        interrupt::watch();
        review.iter().try_for_each(|review| replace(path, review.html().as_bytes()))?;
        console::print(&out, status);
        Ok(status)
    }

    fn games(&self, destination: Option<Destination>) -> CommandResult {
        let takes_output = destination.as_ref().is_some_and(Destination::is_standard_output);
        if takes_output && self.json {
            return Err(Failure("--json and -o - both want standard output".to_owned()));
        }
        let work = |mut visit: Visit, printout: &mut Printout<Vec<(api::Review, Status)>>| {
            let replay = visit.replay();
            let (review, status) = self.review(visit.interpreter, &replay, &mut printout.out);
            printout.extra.extend(review.map(|review| (review, status)));
            printout.finish(&replay.run(), status);
        };
        let (mut summary, mut scripts) = (ReviewSummary::default(), Vec::new());
        let tally = self.input.batch(self.faults, Interpreter::ignore_claims)?.search(work, |reviews| {
            for (review, status) in reviews {
                summary.add(&review);
                scripts.extend((destination.is_some() && status < Status::Failed).then(|| review.script()));
            }
        })?;
        if tally.games > 1 {
            match self.json || takes_output {
                true => console::note(summary.to_string().trim_end()),
                false => console::print(summary.to_string().as_bytes(), tally.status()),
            }
            console::note(&tally.to_string());
        }
        let Some(destination) = destination.filter(|_| !scripts.is_empty()) else {
            return Ok(tally.status());
        };
        let writer = given(Interpreter::new(), self.input.rules, Interpreter::rules);
        let report = destination.write(&scripts.join("\n"), &writer, self.faults)?;
        console::note(&report.to_string());
        Ok(report.status().max(tally.status()))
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
            write_json(
                out,
                &JsonGame::of(&run).with(status, review.as_ref().map(|review| JsonReview::of(&review.plies))),
            );
        } else if let Some(review) = review.as_ref().filter(|_| self.output.is_none()) {
            let _ = writeln!(out, "{}\n{review}", game_heading(&run.game, replay.position().rules()));
        }
        (review, status)
    }
}
