//! The interpreter itself, with the limits of its searches and the settings of the fold.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{Error, ErrorKind};
use crate::archive::{Plan, STACK_BYTES};
use crate::game::Fault;
use crate::interpret::{RunContext, Settings};
use crate::language::check_claim_syntax;
use crate::rules::Rules;
use crate::search::{Cancel, Searcher, Watch};

/// More than this would only cost memory.
const MOST_THREADS: usize = 256;

/// Runs games and searches positions. By default it judges every move and claim, and gives each search a minute.
///
/// What its searches prove is kept for later calls. A clone shares those tables, and the [`Cancel`].
#[derive(derive_more::Debug)]
#[debug("Interpreter {{ limits: {:?}, plan: {plan:?}, .. }}", settings.limits)]
pub struct Interpreter {
    pub(crate) settings: Settings,
    pub(crate) plan: Plan,
    pub(crate) searcher: Searcher,
    pub(crate) watch: Watch,
}

impl Default for Interpreter {
    fn default() -> Interpreter {
        let interpreter = Interpreter {
            settings: Settings::default(),
            plan: Plan::default(),
            searcher: Searcher::new(Interpreter::DEFAULT_MEMORY),
            watch: Watch::default(),
        };
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        interpreter.threads(cores).time_limit(Interpreter::DEFAULT_TIME_LIMIT)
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

impl Interpreter {
    /// The most that the tables take unless [`Interpreter::memory`] says otherwise, in bytes.
    pub const DEFAULT_MEMORY: usize = Searcher::DEFAULT_MEMORY;

    /// How long a search may take unless [`Interpreter::time_limit`] says otherwise.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

    /// The stack that a thread needs to search on, in bytes. Deep searches recurse, and some systems give a
    /// thread little. The interpreter's own threads have this much.
    pub const STACK_BYTES: usize = STACK_BYTES;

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

    /// Lets each search take as long as it needs.
    #[must_use]
    pub fn no_time_limit(mut self) -> Interpreter {
        self.settings.limits.time = None;
        self
    }

    /// Leaves a question undecided after about so many positions. On one thread, a new interpreter stops at the same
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

    /// Takes `cancel` in place of its own, so that one call can be stopped and the tables still kept.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Interpreter {
        self.settings.limits.cancel = cancel;
        self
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

    /// How many threads read, run and search. The default is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Interpreter {
        self.plan.jobs = threads.get().min(MOST_THREADS);
        self.searcher = self.searcher.with_spare_threads(self.plan.jobs - 1);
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

    /// Also runs each game turned and mirrored in every way that its rules allow, with its claims turned too.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter};
    ///
    /// let input = Input::bytes("corner.game", "game tictactoe; a1; expect cell a1 X");
    /// assert_eq!(Interpreter::new().symmetries().check(input).tally().claims, 8);
    /// ```
    #[must_use]
    pub fn symmetries(mut self) -> Interpreter {
        self.settings.symmetries = true;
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

    /// One whose searches of this game prove the same on every run, unless the time limit cuts them off. If
    /// `is_brief`, each gets only the nodes of about a second.
    pub(crate) fn repeatable(&self, rules: Rules, is_brief: bool) -> Interpreter {
        let nodes_a_second = if rules.has_score() && rules.size().area() <= 64 {
            40_000_000
        } else if rules.discs_fall() {
            10_000_000
        } else {
            1_000_000
        };
        let mut own = self.clone();
        // An exact answer is the same whatever the table holds, but where a search is cut off is not.
        if is_brief || !rules.has_score() {
            own.searcher = self.searcher.fresh();
        }
        let limits = &mut own.settings.limits;
        limits.nodes_to_explain = Some(if rules.has_score() { u64::MAX } else { nodes_a_second });
        limits.nodes = limits.nodes.into_iter().chain(is_brief.then_some(nodes_a_second)).min();
        own
    }

    /// Ends a job that has nothing to give once it is cancelled.
    pub(crate) fn check_not_cancelled(&self) -> Result<(), Error> {
        if self.context().is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }

    pub(crate) fn context(&self) -> RunContext<'_> {
        RunContext { settings: &self.settings, searcher: &self.searcher }
    }
}
