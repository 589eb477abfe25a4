//! What the commands that print something for each game do alike: keep the order, show faults, count.

use std::ops::ControlFlow;

use super::reporter::{FaultOptions, Reporter};
use super::{Failure, console, interrupt};
use crate::api::{Fault, Interpreter, Notice, Replay, Visit};
use crate::archive::{Input, Tally};
use crate::export::Gate;
use crate::fault::Status;
use crate::interpret::GameRun;

/// The output of some neighbouring games.
#[derive(Default)]
pub(super) struct Printout<T = ()> {
    /// For standard output.
    pub out: Vec<u8>,
    /// Whatever else the command wants to handle in input order.
    pub extra: T,
    pub tally: Tally,
    /// For standard error, each with how much of `out` comes before it.
    faults: Vec<(usize, Fault)>,
    hidden_faults: u64,
    /// How many more faults may be shown.
    room: usize,
}

impl<T> Printout<T> {
    /// Shows the game's faults, and counts it under its own status or the command's, whichever is worse.
    #[inline]
    pub fn finish(&mut self, run: &GameRun, status: Status) {
        self.tally.count(run, status.max(run.status()));
        if !run.trace.faults.is_empty() {
            let shown = Fault::copies(run, self.room);
            self.hidden_faults += (run.trace.faults.len() - shown.len()) as u64;
            shown.into_iter().for_each(|fault| self.show(fault));
        }
    }

    pub fn show(&mut self, fault: Fault) {
        self.room = self.room.saturating_sub(1);
        self.faults.push((self.out.len(), fault));
    }
}

pub(super) struct Batch<'a> {
    pub interpreter: Interpreter,
    pub input: Input<'a>,
    reporter: Reporter,
    /// Whether to stop after the first game that fails or is invalid.
    pub fails_fast: bool,
}

impl<'a> Batch<'a> {
    pub fn new(interpreter: Interpreter, input: Input<'a>, faults: FaultOptions) -> Batch<'a> {
        Batch {
            reporter: Reporter::new(faults, Some((&input, &interpreter))),
            interpreter,
            input,
            fails_fast: false,
        }
    }

    /// Calls `work` for each game on any thread, which must count it. Then, in order, prints each
    /// printout and gives its `extra` to `take`.
    pub fn run<T: Default + Send>(
        self,
        work: impl Fn(Visit, &mut Printout<T>) + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let Batch { interpreter, input, reporter, fails_fast } = self;
        let (mut tally, mut outcome) = (Tally::default(), Ok(()));
        let is_last = |tally: &Tally| fails_fast && tally.failed + tally.invalid > 0;
        let work = |visit: Visit, printout: &mut Printout<T>| {
            if !is_last(&printout.tally) {
                printout.room = reporter.room().saturating_sub(printout.faults.len());
                work(visit, printout);
            }
        };
        let misses = interpreter.scan(input, work, |printout, progress| {
            tally.add(&Tally { files: progress.opens_file.into(), ..printout.tally });
            tally.has_comments |= progress.has_comments;
            Notice::of_batch(progress, printout.tally.games).for_each(|notice| reporter.take(notice));
            let mut printed = 0;
            for (before, fault) in printout.faults {
                reporter.print(&printout.out[printed..before]);
                reporter.take(Notice::Fault(fault));
                printed = before;
            }
            reporter.print(&printout.out[printed..]);
            reporter.count_faults(printout.hidden_faults);
            outcome = take(printout.extra);
            if outcome.is_err() || is_last(&tally) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        reporter.take(Notice::EndOfInput);
        outcome?;
        for (option, _) in
            interpreter.programs().filter(|(_, it)| !it.was_asked() && !interpreter.context().is_cancelled())
        {
            console::note(&format!(
                "note: the program of {option} was never asked anything, so it was not tested"
            ));
        }
        if tally.games == 0 { Err(interpreter.nothing_selected(&misses).into()) } else { Ok(tally) }
    }

    /// For searches, which Ctrl-C cuts off with what they know.
    pub fn search<T: Default + Send>(
        self,
        work: impl Fn(Visit, &mut Printout<T>) + Sync,
        mut take: impl FnMut(T),
    ) -> Result<Tally, Failure> {
        interrupt::cancel_with(self.interpreter.canceller(), interrupt::TIME_TO_REPORT);
        let tally = self.run(work, |extra| {
            take(extra);
            Ok(())
        });
        interrupt::end_if_interrupted();
        tally
    }

    /// The gate for what the run writes. The work then goes on even if nobody reads what it prints.
    pub fn gate(&self, is_forced: bool) -> Gate {
        interrupt::watch();
        console::outlast_the_reader();
        self.interpreter.gate(&self.input, is_forced)
    }

    /// For the commands that work on exactly one game. It may be invalid.
    pub fn only_game(self) -> Result<Replay, Failure> {
        let work = |mut visit: Visit, printout: &mut Printout<Vec<Replay>>| {
            let replay = visit.replay();
            printout.finish(&replay.run(), Status::Ok);
            printout.extra.push(replay);
        };
        let mut replays = Vec::new();
        self.run(work, |more| {
            replays.extend(more);
            match replays.len() {
                0 | 1 => Ok(()),
                _ => Err(Failure("the input has more than one game; choose one with --game N".to_owned())),
            }
        })?;
        Ok(replays.remove(0))
    }
}
