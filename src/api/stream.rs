//! Going through an input of any size, a game at a time.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Error, Fault, Game, Interpreter, Replay};
use crate::archive::{Input, Misses, Progress, each_game};
use crate::formats::{Format, ReadGame};
use crate::interpret::{GameRun, Observer, Runner};
use crate::report::nothing_selected;

/// One game of a scan, on whichever thread has read it.
pub(crate) struct Visit<'a, 'r> {
    pub game: &'a ReadGame<'a>,
    /// For searches that share the scan's threads, and end with it.
    pub interpreter: &'a Interpreter,
    pub runner: &'a mut Runner<'r>,
}

impl Visit<'_, '_> {
    #[inline]
    pub fn run(&mut self, observer: &mut impl Observer) -> GameRun<'_> {
        self.runner.run(self.game, observer)
    }

    /// Runs a copy of the game, valid or not.
    pub fn replay(&mut self) -> Replay {
        Replay::of(&Arc::new(self.game.stored()), self.runner, ())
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

    /// As [`Interpreter::for_each`], for uncompressed bytes in memory. Faults call the input `name`.
    pub fn for_each_in(
        &self,
        name: &str,
        bytes: &[u8],
        format: Format,
        visit: impl FnMut(Result<(Game, Replay), Fault>),
    ) {
        self.for_each(Input::bytes(name, bytes).format(format), visit);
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

    fn map_in_order<T: Send, B>(
        &self,
        input: Input,
        make: impl Fn(Visit) -> T + Sync,
        mut visit: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        self.scan(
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

    /// Why a scan with these `misses` met no game.
    pub(crate) fn nothing_selected(&self, misses: &Misses) -> Error {
        Error::new(nothing_selected(&self.plan.selection, misses))
    }

    /// What every task over an input is built on. `work` sees each game in the reader's own buffers, on
    /// any thread, and `sink` gets what it left for each batch of games, in order.
    pub(crate) fn scan<O: Default + Send>(
        &self,
        input: Input,
        work: impl Fn(Visit, &mut O) + Sync,
        sink: impl FnMut(O, Progress) -> ControlFlow<()>,
    ) -> Misses {
        // Ending this scan must not cancel other calls, and its threads are all busy reading.
        let mut own = Interpreter { searcher: self.searcher.with_spare_threads(0), ..self.clone() };
        own.settings.limits.cancel = self.canceller().child();
        let work = |game: &ReadGame, runner: &mut Runner, output: &mut O| {
            work(Visit { game, interpreter: &own, runner }, output);
        };
        each_game(input, &own.plan, own.context(), work, sink)
    }
}
