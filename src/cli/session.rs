//! What the commands that read games do alike: run them, show their faults, count them.

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;

use super::progress::Bar;
use super::{Failure, console};
use crate::fault::{Fault, Status, counted};
use crate::report::{JsonGame, Painter, findings, printable};
use crate::runner::{self, Game, Plan, Tally};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Faults")]
pub(super) struct FaultOptions {
    /// Show at most N faults, and count the rest
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_faults: usize,
    /// Show each fault as one line: file:line:column: code: message
    #[arg(long)]
    one_line: bool,
}

/// The output of some neighbouring games.
pub(super) struct Page<T = ()> {
    /// For standard output.
    pub out: Vec<u8>,
    /// Whatever else the command wants to handle in input order.
    pub extra: T,
    /// For standard error, each with how much of `out` comes before it.
    diagnostics: Vec<(usize, String)>,
    tally: Tally,
}

impl<T: Default> Default for Page<T> {
    fn default() -> Page<T> {
        Page { out: Vec::new(), extra: T::default(), diagnostics: Vec::new(), tally: Tally::default() }
    }
}

pub(super) struct Session {
    pub plan: Plan,
    /// Whether standard output may be coloured.
    pub colour: bool,
    /// Whether to stop after the first game that fails or is invalid.
    pub fails_fast: bool,
    options: FaultOptions,
    painter: Painter,
    shown: AtomicUsize,
}

impl Session {
    pub fn new(plan: Plan, options: FaultOptions) -> Session {
        let painter = Painter { colour: console::has_colour(&io::stderr()) };
        Session {
            plan,
            colour: console::has_colour(&io::stdout()),
            fails_fast: false,
            options,
            painter,
            shown: AtomicUsize::new(0),
        }
    }

    /// Calls `work` for each game on any thread; then, in order, prints each page and gives its
    /// `extra` to `take`. `work` must end with [`Session::finish`] or [`Session::finish_as`].
    pub fn run<T: Default + Send>(
        &self,
        work: impl Fn(&Game, &mut Page<T>) + Sync,
        mut take: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let (mut tally, mut failure, mut notices) = (Tally::default(), None, 0);
        let bar = Bar::new(&self.plan.inputs);
        let is_last = |tally: &Tally| self.fails_fast && tally.failed + tally.invalid > 0;
        let work = |game: &Game, page: &mut Page<T>| {
            if !is_last(&page.tally) {
                work(game, page)
            }
        };
        runner::run(&self.plan, work, |page: Page<T>, progress| {
            tally.add(&page.tally);
            tally.files += u64::from(progress.opens_file);
            bar.advance(progress.bytes, tally.games);
            notices += u64::from(progress.notice.is_some());
            if let (Some(notice), 1) = (&progress.notice, notices) {
                bar.suspend(|| console::note(&format!("note: {}", printable(notice))));
            }
            if !page.out.is_empty() || !page.diagnostics.is_empty() {
                bar.suspend(|| self.print(&page, tally.status()));
            }
            failure = take(page.extra).err();
            if failure.is_some() || is_last(&tally) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        drop(bar);
        if notices > 1 {
            console::note(&format!("{} like the first not shown", counted(notices - 1, "more note")));
        }
        let hidden = tally.faults - self.shown.load(Ordering::Relaxed) as u64;
        if hidden > 0 {
            console::note(&format!("{} not shown; --max-faults N shows more", counted(hidden, "more fault")));
        }
        match failure {
            None if tally.games == 0 => Err(Failure("no game was selected".to_owned())),
            None => Ok(tally),
            Some(failure) => Err(failure),
        }
    }

    fn print<T>(&self, page: &Page<T>, so_far: Status) {
        let room = self.options.max_faults - self.shown.load(Ordering::Relaxed);
        let mut printed = 0;
        for (before, diagnostic) in page.diagnostics.iter().take(room) {
            console::print(&page.out[printed..*before], so_far);
            console::note(diagnostic);
            self.shown.fetch_add(1, Ordering::Relaxed);
            printed = *before;
        }
        console::print(&page.out[printed..], so_far);
    }

    /// Shows the game's faults, and counts it.
    #[inline]
    pub fn finish<T>(&self, game: &Game, page: &mut Page<T>) {
        self.finish_as(game, game.status(), page);
    }

    /// The same, for a command that has its own verdict. The worse of the two counts.
    #[inline]
    pub fn finish_as<T>(&self, game: &Game, status: Status, page: &mut Page<T>) {
        page.tally.count(game, status.max(game.status()));
        if !game.replay.faults.is_empty() {
            self.show(game, &game.replay.faults, page);
        }
    }

    /// For a command that only reads, to which a wrong result in a set-up game is no fault.
    pub fn count_as_ok<T>(&self, game: &Game, page: &mut Page<T>) {
        page.tally.count(game, Status::Ok);
    }

    /// Shows faults in `game`, as far as `--max-faults` may still allow.
    pub fn show<T>(&self, game: &Game, faults: &[Fault], page: &mut Page<T>) {
        page.tally.faults += faults.len() as u64;
        let room = self
            .options
            .max_faults
            .saturating_sub(self.shown.load(Ordering::Relaxed) + page.diagnostics.len());
        for finding in findings(game, faults).take(room) {
            let text = if self.options.one_line {
                finding.one_line()
            } else {
                self.painter.draw(&finding.diagnostic(self.painter.colour))
            };
            page.diagnostics.push((page.out.len(), text));
        }
    }
}

/// The game's `--json` object. A command adds its own fields by flattening this into a struct.
pub(super) fn json_game<'a>(game: &'a Game<'a>) -> JsonGame<'a> {
    let faults = findings(game, &game.replay.faults).map(|finding| finding.json()).collect();
    JsonGame::new(&game.source, game.status(), game.played(), faults)
}
