//! Going through an input of any size, a game at a time.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Error, ErrorKind, Interpreter, Notice};
use crate::archive::{Input, Misses, Progress, Tally, each_game, nothing_selected};
use crate::formats::ReadGame;
use crate::game::{Fault, Game, GameReport, GameRun, Replay, Runner};
use crate::interpret::Observer;
use crate::language::Status;

/// One game of [`Interpreter::scan`], on whichever thread has read it.
pub struct Visit<'a, 'r> {
    pub(crate) game: &'a ReadGame<'a>,
    pub(crate) interpreter: &'a Interpreter,
    pub(crate) runner: &'a mut Runner<'r>,
}

impl<'a> Visit<'a, '_> {
    /// The interpreter to search with. It shares the scan's threads, and its searches end with the scan.
    pub fn interpreter(&self) -> &'a Interpreter {
        self.interpreter
    }

    /// Runs the game where it lies, which allocates nothing if it has no fault.
    pub fn run(&mut self) -> GameRun<'_> {
        self.run_watched(&mut ())
    }

    /// Runs a copy of the game, which can be kept and given to a job.
    pub fn report(&mut self) -> GameReport {
        GameReport::of(self.replay())
    }

    #[inline]
    pub(crate) fn run_watched(&mut self, observer: &mut impl Observer) -> GameRun<'_> {
        self.runner.run(self.game, observer)
    }

    /// Runs a copy of the game, valid or not.
    pub(crate) fn replay(&mut self) -> Replay {
        Replay::of(&Arc::new(self.game.stored()), self.runner, ())
    }

    fn count(&self, tally: &mut Tally, status: Status) {
        match self.runner.last_run(self.game) {
            Some(run) => tally.count(&run, status.max(run.status())),
            None => tally.count_read(self.game, status),
        }
    }
}

impl Interpreter {
    /// Streams an input of any size, calling `visit` for each game in order. A game that is not valid,
    /// or a file that cannot be read, comes as its fault.
    pub fn for_each<'a>(
        &self,
        input: impl Into<Input<'a>>,
        mut visit: impl FnMut(Result<(Game, Replay), Fault>),
    ) {
        let ControlFlow::<std::convert::Infallible>::Continue(()) = self.try_for_each(input, |game| {
            visit(game);
            ControlFlow::Continue(())
        });
    }

    /// As [`Interpreter::for_each`], until `visit` breaks. The rest of the input is then left unread.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let found = plyscript::Interpreter::new().try_for_each("games/examples", |game| match game {
    ///     Ok((game, replay)) if replay.position().is_over() => ControlFlow::Break(game),
    ///     _ => ControlFlow::Continue(()),
    /// });
    /// assert!(found.is_break());
    /// ```
    pub fn try_for_each<'a, B>(
        &self,
        input: impl Into<Input<'a>>,
        visit: impl FnMut(Result<(Game, Replay), Fault>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.map_in_order(input.into(), |mut game| game.replay().with_game(), visit)
    }

    /// Streams the games of an input and runs none, until `visit` breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut titles = Vec::new();
    /// let _ = plyscript::Interpreter::new().read("games/puzzles", |game| {
    ///     titles.extend(game.ok().and_then(|game| game.title().map(str::to_owned)));
    ///     ControlFlow::<()>::Continue(())
    /// });
    /// assert!(titles.len() > 5);
    /// ```
    pub fn read<'a, B>(
        &self,
        input: impl Into<Input<'a>>,
        visit: impl FnMut(Result<Game, Fault>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.map_in_order(input.into(), |visit| Game::copy_of(visit.game), visit)
    }

    /// Works on the games of an input of any size, on all threads and without copying them.
    ///
    /// `work` is called for each game, and adds what it makes to a `T` that some neighbouring games share.
    /// It returns the status to count the game under if that is worse than the game's own, or `None` if
    /// the game should not count. `take` then gets each `T` in the order of the input, until it breaks.
    /// Remarks and progress go to `notify`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use plyscript::{Input, Interpreter, Status, Visit};
    ///
    /// let work = |visit: &mut Visit, statuses: &mut Vec<Status>| {
    ///     statuses.push(visit.run().status());
    ///     Some(Status::Ok)
    /// };
    /// let mut all = Vec::new();
    /// let tally = Interpreter::new().scan(Input::bytes("club", "f5d6\nf5a1"), work, drop, |statuses| {
    ///     all.extend(statuses);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((all, tally.failed), (vec![Status::Ok, Status::Failed], 1));
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no game is selected.
    pub fn scan<'a, T: Default + Send>(
        &self,
        input: impl Into<Input<'a>>,
        work: impl Fn(&mut Visit, &mut T) -> Option<Status> + Sync,
        notify: impl FnMut(Notice),
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        self.scan_and_notify(input.into(), work, notify, |output, _| take(output))
    }

    /// As [`Interpreter::scan`], for a job that has notices of its own. `take` is lent `notify` for them.
    pub(crate) fn scan_and_notify<T: Default + Send, N: FnMut(Notice)>(
        &self,
        input: Input,
        work: impl Fn(&mut Visit, &mut T) -> Option<Status> + Sync,
        mut notify: N,
        mut take: impl FnMut(T, &mut N) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        let counted_work = |mut visit: Visit, (output, tally): &mut (T, Tally)| {
            visit.runner.forget_last_run();
            if let Some(status) = work(&mut visit, output) {
                visit.count(tally, status);
            }
        };
        let mut all = Tally::default();
        let misses = self.scan_batches(input, counted_work, |(output, tally), progress| {
            all +=
                Tally { files: progress.opens_file.into(), comments: progress.has_comments.into(), ..tally };
            notify(Notice::Progress { bytes: progress.bytes, games: tally.games });
            for remarked in &progress.remarks {
                notify(Notice::from(remarked));
            }
            take(output, &mut notify)
        });
        notify(Notice::EndOfInput);
        if all.games == 0 {
            let why = nothing_selected(&self.plan.selection, &misses);
            return Err(Error::new(ErrorKind::NothingSelected, why));
        }
        Ok(all)
    }

    /// Makes something of each game on any thread, and gives that to `visit` in order, until it breaks.
    pub(crate) fn map_in_order<T: Send, B>(
        &self,
        input: Input,
        make: impl Fn(Visit) -> T + Sync,
        mut visit: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        self.scan_batches(
            input,
            |game, made: &mut Vec<T>| made.push(make(game)),
            |made, _| {
                flow =
                    made.into_iter().take_while(|_| !self.context().is_cancelled()).try_for_each(&mut visit);
                if flow.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        flow
    }

    /// The first thing that `find` makes of any game, in the order of the input.
    pub(crate) fn find_map<T: Send>(
        &self,
        input: Input,
        find: impl Fn(Visit) -> Option<T> + Sync,
    ) -> Option<T> {
        let stop_at_some = |found: Option<T>| found.map_or(ControlFlow::Continue(()), ControlFlow::Break);
        self.map_in_order(input, find, stop_at_some).break_value()
    }

    /// What every task over an input is built on. `work` sees each game in the reader's own buffers, on
    /// any thread, and `sink` gets what it left for each batch of games, in order.
    pub(crate) fn scan_batches<O: Default + Send>(
        &self,
        input: Input,
        work: impl Fn(Visit, &mut O) + Sync,
        mut sink: impl FnMut(O, Progress) -> ControlFlow<()>,
    ) -> Misses {
        // Ending this scan must not cancel other calls, and its threads are all busy reading.
        let mut own = Interpreter { searcher: self.searcher.with_spare_threads(0), ..self.clone() };
        own.settings.limits.cancel = self.canceller().child();
        let work = |game: &ReadGame, runner: &mut Runner, output: &mut O| {
            work(Visit { game, interpreter: &own, runner }, output);
        };
        // Some remarks are counted over the whole input, and told once at its end.
        let mut counted = Vec::new();
        let mut is_whole = true;
        let misses = each_game(input, &own.plan, own.context(), work, |output, mut progress| {
            for remarked in progress.remarks.extract_if(.., |remarked| remarked.remark.is_counted()) {
                remarked.add_to(&mut counted);
            }
            let flow = sink(output, progress);
            is_whole = flow.is_continue();
            flow
        });
        if is_whole && !counted.is_empty() {
            let _ = sink(O::default(), Progress { remarks: counted, ..Progress::default() });
        }
        misses
    }
}
