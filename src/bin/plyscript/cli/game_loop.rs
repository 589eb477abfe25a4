//! What the commands that print something for each game do alike: keep the order, and show faults.

use std::ops::ControlFlow;

use plyscript::{
    Fault, FaultCode, Finding, GameReport, GameRun, Input, Interpreter, Notice, Status, Tally, Visit,
    write_json,
};
use serde::Serialize;

use super::reporter::{FaultOptions, Reporter};
use super::{Failure, console};

/// The output of some neighbouring games.
#[derive(Default)]
pub(super) struct Printout<T = ()> {
    /// For standard output.
    pub out: Vec<u8>,
    /// Whatever else the command wants to handle in input order.
    pub extra: T,
    /// For standard error, each with how much of `out` comes before it.
    faults: Vec<(usize, Fault)>,
    hidden_faults: u64,
    /// How many more faults could be shown before this printout. Undecided ones take no room from failures.
    room: usize,
    shown_failures: usize,
    has_failure: bool,
}

impl<T> Printout<T> {
    /// Shows the game's faults after what has been printed of it, and gives its status.
    #[inline]
    pub fn show_faults(&mut self, run: &GameRun) -> Option<Status> {
        if run.fault_count() == 0 {
            return Some(Status::Ok);
        }
        let shown = run.faults(self.room.saturating_sub(self.shown_failures));
        self.hidden_faults += (run.fault_count() - shown.len()) as u64;
        self.show(shown);
        Some(run.status())
    }

    /// The same, for a game that a job has judged.
    pub fn show_faults_of<F>(&mut self, report: &GameReport<F>) -> Option<Status> {
        self.show(report.refusal().cloned());
        self.show_faults(&report.run());
        Some(report.status())
    }

    /// Prints what a job has found, as JSON or for a person.
    pub fn print(&mut self, report: &GameReport<impl Finding + Serialize>, json: bool, colour: bool) {
        if json {
            write_json(&mut self.out, report);
        } else if let Some(text) = report.text(colour) {
            self.out.extend(text.bytes());
        }
    }

    pub fn show(&mut self, faults: impl IntoIterator<Item = Fault>) {
        for fault in faults {
            self.shown_failures += usize::from(fault.code() != FaultCode::Undecided);
            self.faults.push((self.out.len(), fault));
        }
    }
}

pub(super) struct GameLoop<'a> {
    pub interpreter: Interpreter,
    pub input: Input<'a>,
    pub reporter: Reporter,
    /// Whether to stop after the first game that fails or is invalid.
    pub fails_fast: bool,
}

impl<'a> GameLoop<'a> {
    pub fn new(interpreter: Interpreter, input: Input<'a>, faults: FaultOptions) -> GameLoop<'a> {
        let reporter = Reporter::new(faults, Some((&input, &interpreter)));
        GameLoop { interpreter, input, reporter, fails_fast: false }
    }

    /// Calls `work` for each game on any thread, as [`Interpreter::scan`] does. Then, in order, prints each
    /// printout and gives its `extra` to `take`.
    pub fn run<T: Default + Send>(
        self,
        work: impl Fn(&mut Visit, &mut Printout<T>) -> Option<Status> + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let GameLoop { interpreter, input, reporter, fails_fast } = self;
        let work = |visit: &mut Visit, printout: &mut Printout<T>| {
            if fails_fast && printout.has_failure {
                return None;
            }
            printout.room = reporter.room();
            let status = work(visit, printout);
            printout.has_failure |= matches!(status, Some(Status::Failed | Status::Invalid));
            status
        };
        let mut taken = Ok(());
        let tally = interpreter.scan(
            input,
            work,
            |notice| reporter.take(notice),
            |printout| {
                let mut printed = 0;
                for (before, fault) in printout.faults {
                    reporter.print(&printout.out[printed..before]);
                    reporter.take(Notice::Fault(fault));
                    printed = before;
                }
                reporter.print(&printout.out[printed..]);
                reporter.count_faults(printout.hidden_faults);
                taken = take(printout.extra);
                if taken.is_err() || fails_fast && printout.has_failure {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        taken?;
        if !interpreter.canceller().is_cancelled() {
            for option in interpreter.unasked_programs() {
                console::note(&format!(
                    "note: the program of {option} was never asked anything, so it was not tested"
                ));
            }
        }
        Ok(tally?)
    }

    /// Shows the faults of each game, and gives it to `take`. It may be invalid.
    pub fn each_report(
        self,
        mut take: impl FnMut(GameReport) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let work = |visit: &mut Visit, printout: &mut Printout<Vec<GameReport>>| {
            let game = visit.report();
            let status = printout.show_faults_of(&game);
            printout.extra.push(game);
            status
        };
        self.run(work, |games| games.into_iter().try_for_each(&mut take))
    }

    /// For the commands that work on exactly one game. It may be invalid.
    pub fn only_game(self) -> Result<GameReport, Failure> {
        let mut only = None;
        self.each_report(|game| match only.replace(game) {
            None => Ok(()),
            Some(_) => Err(Failure("the input has more than one game; choose one with --game N".to_owned())),
        })?;
        Ok(only.expect("a run with no game fails"))
    }
}
