use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::Fault;
use crate::archive::{Plan, Selection};
use crate::engine::Protocol;
use crate::interpret::{RunContext, Settings};
use crate::rules::Rules;
use crate::script::check_claim_syntax;
use crate::search::{Cancel, Searcher, Watch};

/// More than this would only cost memory.
const MOST_THREADS: usize = 256;

/// Runs games and searches positions. By default it judges every move and claim, with no limits.
///
/// What its searches prove is kept for later calls. A clone shares those tables, and the [`Cancel`].
pub struct Interpreter {
    pub(super) settings: Settings,
    pub(super) plan: Plan,
    pub(super) searcher: Searcher,
    pub(super) watch: Watch,
}

impl Default for Interpreter {
    fn default() -> Interpreter {
        let (settings, searcher) = (Settings::default(), Searcher::new(Interpreter::DEFAULT_MEMORY));
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Interpreter { settings, plan: Plan::default(), searcher, watch: Watch::default() }.threads(threads)
    }
}

impl Clone for Interpreter {
    fn clone(&self) -> Interpreter {
        let searcher = self.searcher.with_spare_threads(self.plan.jobs - 1);
        Interpreter {
            settings: self.settings.clone(),
            plan: self.plan.clone(),
            searcher,
            watch: self.watch.clone(),
        }
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Interpreter")
            .field("limits", &self.settings.limits)
            .field("plan", &self.plan)
            .finish_non_exhaustive()
    }
}

impl Interpreter {
    /// The most that the tables take unless [`Interpreter::memory`] says otherwise, in bytes.
    pub const DEFAULT_MEMORY: usize = Searcher::DEFAULT_MEMORY;

    /// One with the default settings.
    pub fn new() -> Interpreter {
        Interpreter::default()
    }

    /// Leaves a question undecided when its search takes longer than `limit`.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Interpreter {
        self.settings.limits.time = Some(limit);
        self
    }

    /// The same, after about so many positions. On one thread, a new interpreter stops at the same
    /// point on every machine.
    #[must_use]
    pub fn node_limit(mut self, nodes: u64) -> Interpreter {
        self.settings.limits.nodes = Some(nodes);
        self
    }

    /// What stops this interpreter's work, from any thread.
    ///
    /// ```
    /// let (interpreter, start) = (plyscript::Interpreter::new(), "reversi".parse::<plyscript::Rules>()?.start());
    /// let cancel = interpreter.canceller();
    /// std::thread::spawn(move || cancel.cancel());
    /// assert_eq!(interpreter.solve(&start).value(), None);
    /// interpreter.canceller().reset();
    /// assert_eq!(interpreter.perft(&start, 2), Some(12));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn canceller(&self) -> Cancel {
        self.settings.limits.cancel.clone()
    }

    /// The most that the search's tables may take, in bytes. The default is 224 MiB.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Interpreter {
        Interpreter { searcher: Searcher::new(bytes).with_spare_threads(self.plan.jobs - 1), ..self }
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
    pub fn engine(self, command: &str) -> std::io::Result<Interpreter> {
        self.engine_speaking(Protocol::Gtp, command)
    }

    /// The same, in any protocol.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn engine_speaking(mut self, protocol: Protocol, command: &str) -> std::io::Result<Interpreter> {
        self.settings.engine = Some((Arc::new(protocol.start(command)?), protocol));
        Ok(self)
    }

    /// The depth that an NBoard engine is given. The default is the rest of the game for `engine best`, and else 8.
    #[must_use]
    pub fn engine_depth(mut self, plies: u32) -> Interpreter {
        self.settings.engine_effort.depth = Some(plies);
        self
    }

    /// The time that a Gomocup engine is given for a move, up to half the time limit. The default is a second.
    #[must_use]
    pub fn engine_time(mut self, time: Duration) -> Interpreter {
        self.settings.engine_effort.time = Some(time);
        self
    }

    /// The game of files that do not name theirs, such as transcripts. The default is 8x8 Reversi. It may
    /// also add options to the game of an SGF or Gomocup file.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Interpreter {
        self.plan.reading.rules = Some(rules);
        self
    }

    /// The heading, or the number from 1, of a table's column of moves. Otherwise it is found.
    #[must_use]
    pub fn column(mut self, name: &str) -> Interpreter {
        self.plan.reading.column = Some(name.to_owned());
        self
    }

    /// The encoding of text that has no byte order mark, by a label such as `shift_jis` or `koi8-r`.
    /// `None` if the Encoding Standard has no such label.
    pub fn encoding(mut self, label: &str) -> Option<Interpreter> {
        self.plan.reading.encoding = Some(encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?);
        Some(self)
    }

    /// How many threads read, run and search. The default is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Interpreter {
        self.plan.jobs = threads.get().min(MOST_THREADS);
        self.searcher = self.searcher.with_spare_threads(self.plan.jobs - 1);
        self
    }

    /// Reads only these games of an input. An invalid game is met whatever its tags would have been.
    #[must_use]
    pub fn select(mut self, selection: Selection) -> Interpreter {
        self.plan.selection = selection;
        self
    }

    /// Stops each game after so many plies. What follows is dropped, claims too.
    #[must_use]
    pub fn stop_at_ply(mut self, plies: usize) -> Interpreter {
        self.settings.stop_at_ply = Some(plies);
        self
    }

    /// The same, when so many squares are empty.
    #[must_use]
    pub fn stop_at_empties(mut self, empties: u32) -> Interpreter {
        self.settings.stop_at_empties = Some(empties);
        self
    }

    /// Judges a game's moves and result, and not its own claims. They do not count as skipped.
    #[must_use]
    pub fn ignore_claims(mut self) -> Interpreter {
        self.settings.ignore_claims = true;
        self
    }

    /// Adds a claim at the end of each game.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter};
    ///
    /// let interpreter = Interpreter::new().stop_at_ply(1).with_claim("count 4-1")?;
    /// assert!(interpreter.check(Input::bytes("openings", "f5d6\nd3c3")).passed());
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// If it is no claim in any game.
    pub fn with_claim(mut self, claim: &str) -> Result<Interpreter, Fault> {
        check_claim_syntax(claim).map_err(|fault| Fault::in_text("claim", claim, fault))?;
        self.settings.closing_claims.push(claim.to_owned());
        Ok(self)
    }

    pub(crate) fn letting_autos_finish(mut self) -> Interpreter {
        self.settings.lets_autos_finish = true;
        self
    }

    pub(crate) fn context(&self) -> RunContext<'_> {
        RunContext { settings: &self.settings, searcher: &self.searcher }
    }
}
