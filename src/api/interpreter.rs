use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Fault, Game, Replay};
use crate::engine::Engine;
use crate::fault::Status;
use crate::formats::Format;
use crate::interpret::{self, Settings, Tools};
use crate::rules::Rules;
use crate::runner::{self, Plan, Tally};
use crate::search::Searcher;
use crate::source::Input;

/// Runs games. By default it judges every move and claim, with no time limit.
pub struct Interpreter {
    settings: Settings,
    rules: Option<Rules>,
    threads: Option<NonZeroUsize>,
    memory: usize,
    searcher: Searcher,
}

impl Default for Interpreter {
    fn default() -> Interpreter {
        let memory = Searcher::DEFAULT_MEMORY;
        Interpreter {
            settings: Settings::default(),
            rules: None,
            threads: None,
            memory,
            searcher: Searcher::new(memory),
        }
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Interpreter { settings, rules, threads, .. } = self;
        out.debug_struct("Interpreter")
            .field("time_limit", &settings.time_limit)
            .field("rules", rules)
            .field("threads", threads)
            .finish_non_exhaustive()
    }
}

impl Interpreter {
    /// One with the default settings.
    pub fn new() -> Interpreter {
        Interpreter::default()
    }

    /// Leaves a claim undecided when its search takes longer than `limit`.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Interpreter {
        self.settings.time_limit = Some(limit);
        self
    }

    /// The most that the search's tables may take, in bytes. The default is 224 MiB.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Interpreter {
        Interpreter { memory: bytes, searcher: Searcher::new(bytes), ..self }
    }

    /// Passes over the claims that need a search.
    #[must_use]
    pub fn skip_search(mut self) -> Interpreter {
        self.settings.skip_search = true;
        self
    }

    /// Passes over the claims that need an engine.
    #[must_use]
    pub fn skip_engine(mut self) -> Interpreter {
        self.settings.skip_engine = true;
        self
    }

    /// Starts a GTP program for the `engine` claims. `command` is split into words as a shell would.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn engine(mut self, command: &str) -> std::io::Result<Interpreter> {
        self.settings.engine = Some(Arc::new(Engine::start(command)?));
        Ok(self)
    }

    /// The game of files that do not name theirs, such as transcripts. The default is 8x8 Reversi.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Interpreter {
        self.rules = Some(rules);
        self
    }

    /// How many threads read and run files. The default is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Interpreter {
        self.threads = Some(threads);
        self
    }

    /// Runs one game.
    pub fn replay(&self, game: &Game) -> Replay {
        let mut replay = interpret::Replay::new();
        let tools = Tools { settings: &self.settings, searcher: &self.searcher };
        interpret::replay(&game.program, &[], tools, &mut replay);
        let (source, program) = (game.source(), Some(&game.program));
        Replay::of(&runner::Game { source, format: game.format, program, replay: &replay }, game.start())
    }

    /// Runs a file, or every game file under a folder, as `plyscript test` does.
    ///
    /// ```
    /// let report = plyscript::Interpreter::new().check("games/examples");
    /// assert!(report.passed(), "{report}");
    /// ```
    pub fn check(&self, path: impl AsRef<Path>) -> Report {
        let plan = self.plan(Input::Path(path.as_ref().to_owned()));
        let count = |game: &runner::Game, part: &mut Report| {
            part.tally.count(game, game.status());
            if !game.replay.faults.is_empty() {
                part.faults.extend(Fault::all_of(game));
            }
        };
        let mut report = Report::default();
        runner::run(&plan, count, |part, progress| {
            report.tally.add(&part.tally);
            report.tally.files += u64::from(progress.opens_file);
            report.faults.extend(part.faults);
            ControlFlow::Continue(())
        });
        report
    }

    /// Streams a file or a folder of any size, calling `visit` for each game in order. A game that
    /// is not valid, or a file that cannot be read, comes as its fault.
    pub fn for_each(&self, path: impl AsRef<Path>, visit: impl FnMut(Result<(Game, Replay), Fault>)) {
        self.stream(Input::Path(path.as_ref().to_owned()), visit);
    }

    /// As [`Interpreter::for_each`], for uncompressed bytes in memory. Faults call the input `name`.
    pub fn for_each_in(
        &self,
        name: &str,
        bytes: &[u8],
        format: Format,
        visit: impl FnMut(Result<(Game, Replay), Fault>),
    ) {
        self.stream(
            Input::Bytes { name: name.to_owned(), bytes: bytes.to_vec(), format: Some(format) },
            visit,
        );
    }

    fn stream(&self, input: Input, mut visit: impl FnMut(Result<(Game, Replay), Fault>)) {
        let plan = self.plan(input);
        let keep = |game: &runner::Game, part: &mut Vec<_>| {
            part.push(Game::copy_of(game).map(|copy| {
                let replay = Replay::of(game, copy.start());
                (copy, replay)
            }));
        };
        runner::run(&plan, keep, |part, _| {
            part.into_iter().for_each(&mut visit);
            ControlFlow::Continue(())
        });
    }

    fn plan(&self, input: Input) -> Plan {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        Plan {
            rules: self.rules,
            jobs: threads.map_or(1, NonZeroUsize::get),
            settings: self.settings.clone(),
            searcher: Searcher::new(self.memory),
            ..Plan::of(input)
        }
    }
}

/// What [`Interpreter::check`] found. It displays as every diagnostic, then the summary.
#[derive(Clone, Debug, Default)]
#[must_use = "a report fails no test until it is looked at"]
pub struct Report {
    tally: Tally,
    faults: Vec<Fault>,
}

impl Report {
    /// Whether there were games, and everything in them held.
    pub fn passed(&self) -> bool {
        self.status() == Status::Ok
    }

    /// The worst status of any game. With no games it is [`Status::Invalid`].
    pub fn status(&self) -> Status {
        if self.tally.games == 0 { Status::Invalid } else { self.tally.status() }
    }

    /// How many games were met.
    pub fn games(&self) -> u64 {
        self.tally.games
    }

    /// Every fault, in input order.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(out, "{}", fault.diagnostic()))?;
        self.tally.fmt(out)
    }
}
