//! `plyscript check`

use std::path::PathBuf;

use clap::Args;

use super::batch::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console};
use crate::api::{Error, Fault, Rewrite, Visit};
use crate::archive::{Correction, Corrections};
use crate::export::Gate;
use crate::fault::Status;
use crate::interpret::GameRun;
use crate::report::json::{JsonGame, write_json};
use crate::report::junit::{JunitCase, JunitReport};
use crate::report::{diff, listing_lines, listing_summary, status_lines, update_summary};

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    reporting: Reporting,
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
    corrections: Vec<Correction>,
}

impl Check {
    pub fn execute(self) -> CommandResult {
        let (reporting, mut batch) = (&self.reporting, self.input.batch(self.faults, |it| it)?);
        batch.fails_fast = reporting.fail_fast;
        let writes_files = reporting.junit.is_some() || reporting.update;
        let gate = if writes_files { batch.gate(reporting.force) } else { Gate::default() };
        let mut junit = reporting.junit.as_ref().map(|path| JunitReport::new(path, &gate)).transpose()?;
        let mut corrections = Corrections::default();
        let interpreter = batch.interpreter.clone();
        let take = |leftovers: Leftovers| {
            if let Some(report) = &mut junit {
                leftovers.cases.into_iter().try_for_each(|case| report.add(case))?;
            }
            leftovers.corrections.into_iter().for_each(|correction| corrections.add(correction));
            Ok(())
        };
        let tally = if reporting.list {
            batch.run(list, Ok)?
        } else {
            batch.run(|visit, printout| reporting.work(visit, printout), take)?
        };
        let mut status = tally.status();
        // Standard output is the JSON or the list alone.
        let is_data = reporting.json || reporting.list;
        let show = |text: &str| {
            if is_data { console::note(text) } else { console::print(format!("{text}\n").as_bytes()) }
        };
        junit.map(JunitReport::finish).transpose()?;
        if reporting.update
            && !update(
                interpreter.rewrites(corrections, gate),
                console::stdout_has_colour() && !is_data,
                show,
            )
        {
            status = Status::Invalid;
        }
        show(&if reporting.list { listing_summary(&tally) } else { tally.to_string() });
        Ok(status)
    }
}

fn list(Visit { game, .. }: Visit, printout: &mut Printout) {
    printout.out.extend(listing_lines(game).bytes());
    printout.tally.count_read(game);
    if let Err(fault) = game.program {
        Fault::all_in_game(game, fault).into_iter().for_each(|fault| printout.show(fault));
    }
}

/// Rewrites every file that it can and shows the diffs. Returns whether it could all.
fn update(rewrites: impl Iterator<Item = Result<Rewrite, Error>>, colour: bool, show: impl Fn(&str)) -> bool {
    let (mut files, mut claims, mut is_complete) = (0, 0, true);
    for rewrite in rewrites {
        match rewrite.and_then(|rewrite| rewrite.save().map(|()| rewrite)) {
            Ok(rewrite) => {
                show(diff(rewrite.file(), rewrite.before(), rewrite.after(), colour).trim_end_matches('\n'));
                (files, claims) = (files + 1, claims + rewrite.claims());
            }
            Err(error) => {
                Failure::from(error).show();
                is_complete = false;
            }
        }
    }
    show(&update_summary(claims, files));
    is_complete
}

impl Reporting {
    #[inline]
    fn work(&self, mut visit: Visit, printout: &mut Printout<Leftovers>) {
        let run = visit.run(&mut ());
        if self.update
            && let Some((correction, replay)) = Correction::of(&run)
        {
            printout.extra.corrections.push(correction);
            return self.report(&GameRun { trace: &replay, ..run }, printout);
        }
        self.report(&run, printout);
    }

    #[inline]
    fn report(&self, run: &GameRun, printout: &mut Printout<Leftovers>) {
        if self.json {
            write_json(&mut printout.out, &JsonGame::of(run));
        } else if self.verbose {
            printout.out.extend(status_lines(run).bytes());
        }
        if self.junit.is_some() {
            printout.extra.cases.extend(JunitCase::all_of(run));
        }
        printout.finish(run, Status::Ok);
    }
}
