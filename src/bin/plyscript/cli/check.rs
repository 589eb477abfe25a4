//! `plyscript check`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use plyscript::wording::counted;
use plyscript::{
    Corrections, Error, Interpreter, JunitCase, JunitReport, Rewrite, Status, Visit, write_json,
};

use super::diff::diff;
use super::game_loop::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console};

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    reporting: Reporting,
    /// Also run each game turned and mirrored, with its claims turned too
    #[arg(long)]
    symmetries: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Args)]
struct Reporting {
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Print a line for each game and case
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    /// Name the selected games and cases, and run nothing
    #[arg(long, conflicts_with_all = ["json", "verbose", "junit", "update"])]
    list: bool,
    /// Stop after the first game that fails or is invalid
    #[arg(long)]
    fail_fast: bool,
    /// Write a JUnit XML report, with a test for each game and case
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Rewrite the values of failed claims in place, and show the diff
    #[arg(long)]
    update: bool,
    /// Let --junit replace a file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
}

/// What some neighbouring games leave for the end of the run.
#[derive(Default)]
struct Leftovers {
    cases: Vec<JunitCase>,
    corrections: Corrections,
}

impl Check {
    pub fn execute(self) -> CommandResult {
        let reporting = &self.reporting;
        let adjust = if self.symmetries { Interpreter::symmetries } else { |interpreter| interpreter };
        let mut games = self.input.game_loop(self.faults, adjust)?;
        games.fails_fast = reporting.fail_fast;
        if reporting.list {
            let tally = games.run(list, Ok)?;
            console::note(&tally.listing_summary());
            return Ok(tally.status());
        }
        if reporting.junit.is_some() || reporting.update {
            console::expect_to_write_files();
        }
        let interpreter = games.interpreter.clone();
        let open_report = |path| JunitReport::new(&interpreter, &games.input, path, reporting.force);
        let mut junit = reporting.junit.as_deref().map(open_report).transpose()?;
        let mut corrections = Corrections::default();
        let take = |leftovers: Leftovers| {
            if let Some(report) = &mut junit {
                leftovers.cases.into_iter().try_for_each(|case| report.add(case))?;
            }
            corrections.append(leftovers.corrections);
            Ok(())
        };
        let tally = games.run(|visit, printout| reporting.work(visit, printout), take)?;
        junit.map(JunitReport::finish).transpose()?;
        let is_saved =
            !reporting.update || reporting.save_all(interpreter.rewrites(corrections, reporting.force));
        reporting.show(&tally.to_string());
        Ok(if is_saved { tally.status() } else { Status::Invalid })
    }
}

fn list(visit: &mut Visit, printout: &mut Printout) -> Option<Status> {
    let (lines, faults) = visit.listing();
    let status = if faults.is_empty() { Status::Ok } else { Status::Invalid };
    printout.out.extend(lines.bytes());
    printout.show(faults);
    Some(status)
}

impl Reporting {
    #[inline]
    fn work(&self, visit: &mut Visit, printout: &mut Printout<Leftovers>) -> Option<Status> {
        let started = self.junit.is_some().then(Instant::now);
        let run =
            if self.update { visit.run_and_correct(&mut printout.extra.corrections) } else { visit.run() };
        if self.json {
            write_json(&mut printout.out, &run);
        } else if self.verbose {
            printout.out.extend(run.status_lines().bytes());
        }
        if let Some(started) = started {
            printout.extra.cases.extend(JunitCase::all_of(&run, started.elapsed()));
        }
        printout.show_faults(&run)
    }

    /// Rewrites every file that it can and shows the diffs. Returns whether it could all.
    fn save_all(&self, rewrites: impl Iterator<Item = Result<Rewrite, Error>>) -> bool {
        let colour = console::stdout_has_colour() && !self.json;
        let mut files = 0;
        let mut claims = 0;
        let mut is_complete = true;
        for rewrite in rewrites {
            match rewrite.and_then(|rewrite| rewrite.save().map(|()| rewrite)) {
                Ok(rewrite) => {
                    self.show(
                        diff(rewrite.file(), rewrite.before(), rewrite.after(), colour)
                            .trim_end_matches('\n'),
                    );
                    files += 1;
                    claims += rewrite.claims();
                }
                Err(error) => {
                    Failure::from(error).show();
                    is_complete = false;
                }
            }
        }
        self.show(&format!("updated {} in {}", counted(claims, "claim"), counted(files, "file")));
        is_complete
    }

    /// With `--json`, standard output has the JSON alone.
    fn show(&self, text: &str) {
        if self.json { console::note(text) } else { console::print(format!("{text}\n").as_bytes()) }
    }
}
