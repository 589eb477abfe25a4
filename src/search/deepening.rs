//! A line game's value, from yes-or-no questions of the form "is there a win within n moves?".

use super::budget::{SearchBudget, Stopped};
use super::five::{ThreatSearch, loss_by_fours, win_by_fours};
use super::score::{loss_in, win_in};
use super::table::Table;
use super::{Answer, Bounds, Window};
use crate::rules::{Move, Passing, Position, State};

/// Answers the questions for one unfinished position. Each answer is the first move that will do,
/// in an order that no table affects, so the same question always gets the same move.
pub(super) trait Prover {
    /// A move that wins within `moves` of the mover's own, this one included.
    fn win_within(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped>;

    /// A move after which the opponent cannot win within `moves`, which may be 0.
    fn defence_for(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped>;

    /// How far to look once neither side wins within `horizon`, when the board is full by `last`.
    fn next_horizon(&self, horizon: u16, last: u16) -> u16;

    /// From which horizon on win, draw or loss costs less to prove than a longer look for a win, if it ever does.
    fn horizon_for_outcome(&self) -> Option<u16> {
        None
    }

    /// A win and its length, if one can be found for much less than the full question costs. It is not asked
    /// where threats are followed, because the search for fours answers it there.
    fn forcing_win(&mut self, _budget: &mut SearchBudget) -> Option<(Move, u16)> {
        None
    }

    /// The length of a win for the opponent, on the same terms.
    fn forcing_loss(&mut self, _budget: &mut SearchBudget) -> Option<u16> {
        None
    }
}

/// Up to here the full questions are cheaper than looking for a forcing win.
const CHEAP_HORIZON: u16 = 3;

/// What a look for a forcing win may cost.
const FORCING_NODES: u64 = 20_000;

/// With no more empty cells than this, looking to the end costs little more than looking half way.
pub(super) const SMALL_ENDING: u16 = 16;

/// Threats are followed only on boards with more room than this, and for wins that may take so long.
const ROOM_FOR_THREATS: u32 = 49;
const LONG_WIN: u16 = 7;

/// The nodes of the threat search's first turn. They double, and from `PATIENCE` it gets the lesser share.
const FIRST_SHARE: u64 = 1 << 12;
const PATIENCE: u64 = 1 << 24;

/// With a table for `threats`, which only five in a row has, searches for fours and threats help the questions.
pub(super) fn solve(
    prover: impl Prover,
    position: &Position,
    window: Window,
    threats: Option<&Table>,
    budget: &mut SearchBudget,
) -> Answer {
    let empties = position.empties() as u16;
    let (own_moves, other_moves) = match position.rules().passing() {
        Passing::Allowed => (empties, empties),
        Passing::Never | Passing::WhenStuck => (empties.div_ceil(2), empties / 2),
    };
    let race = |moves_left| Race { cannot_within: 0, wins_within: None, moves_left, threats: None };
    let mut search = Deepening {
        prover,
        position,
        window,
        own: race(own_moves),
        other: race(other_moves),
        best: None,
        threat_table: threats,
        share: FIRST_SHARE,
    };
    let nodes_before = budget.nodes();
    // Whether or not it is stopped, what it has proved stands.
    let _ = search.run(budget);
    Answer { bounds: search.bounds(), best: search.best, nodes: budget.nodes() - nodes_before }
}

/// What is known of one side's fastest forced win.
struct Race<'a> {
    cannot_within: u16,
    wins_within: Option<u16>,
    moves_left: u16,
    /// While it may yet find a win.
    threats: Option<ThreatSearch<'a>>,
}

impl Race<'_> {
    /// Gives the threat search a turn. Returns the first move of a win.
    fn follow_threats(&mut self, nodes: u64, budget: &mut SearchBudget) -> Option<Move> {
        let threats = self.threats.as_mut()?;
        let found = budget.allowing(nodes, |budget| threats.prove(budget)).ok()?;
        (self.threats, self.wins_within) = (None, found.map(|(_, moves)| moves));
        found.map(|(first, _)| first)
    }

    fn may_win(&self) -> bool {
        self.cannot_within < self.moves_left
    }

    /// The next length to ask about: the horizon, or one less than the best win so far.
    fn question(&self, horizon: u16) -> Option<u16> {
        let longest = self.wins_within.map_or(self.moves_left, |moves| moves - 1);
        Some(horizon.min(longest)).filter(|&moves| moves > self.cannot_within)
    }
}

struct Deepening<'a, P> {
    prover: P,
    position: &'a Position,
    window: Window,
    own: Race<'a>,
    other: Race<'a>,
    best: Option<Move>,
    threat_table: Option<&'a Table>,
    share: u64,
}

impl<P: Prover> Deepening<'_, P> {
    fn bounds(&self) -> Bounds {
        let own = &self.own;
        let other = &self.other;
        let lower = match own.wins_within {
            Some(moves) => win_in(moves),
            None if other.may_win() => loss_in(other.cannot_within + 1),
            None => 0,
        };
        let upper = match other.wins_within {
            Some(moves) => loss_in(moves),
            None if own.may_win() => win_in(own.cannot_within + 1),
            None => 0,
        };
        Bounds { lower, upper }
    }

    fn is_settled(&self) -> bool {
        self.bounds().settle(self.window)
    }

    fn run(&mut self, budget: &mut SearchBudget) -> Result<(), Stopped> {
        self.best = self.prover.defence_for(0, budget)?;
        let mut horizon = 0;
        let mut is_best_a_threat = false;
        while !self.is_settled() {
            let next = self.prover.next_horizon(horizon, self.own.moves_left);
            if horizon <= CHEAP_HORIZON && next > CHEAP_HORIZON {
                self.try_forcing_lines(budget);
            }
            horizon = next;
            is_best_a_threat |= self.take_turns_with_threats(horizon, budget)?;
            self.ask(horizon, budget)?;
            if self.prover.horizon_for_outcome().is_some_and(|least| horizon >= least) {
                self.ask_about_outcome(budget)?;
            }
            budget.show(self.bounds());
        }
        // Which win the threat search finds depends on the table.
        if let (true, Some(moves), Some(_)) = (is_best_a_threat, self.own.wins_within, self.bounds().exact())
        {
            self.best = self.prover.win_within(moves, budget)?;
        }
        Ok(())
    }

    fn try_forcing_lines(&mut self, budget: &mut SearchBudget) {
        let position = self.position;
        let has_fours = self.threat_table.is_some();
        let win = budget.allowing(FORCING_NODES, |budget| match has_fours {
            true => win_by_fours(position, budget),
            false => self.prover.forcing_win(budget),
        });
        if let Some((first, moves)) = win {
            self.best = Some(first);
            self.own.wins_within = Some(moves);
            return;
        }
        self.other.wins_within = budget.allowing(FORCING_NODES, |budget| match has_fours {
            true => loss_by_fours(position, budget),
            false => self.prover.forcing_loss(budget),
        });
        let Window { alpha, beta } = self.window;
        let may_be_long = alpha < win_in(LONG_WIN) && beta > loss_in(LONG_WIN);
        let table = self.threat_table.filter(|_| may_be_long && position.empties() > ROOM_FOR_THREATS);
        let start = |attacker| table.map(|table| ThreatSearch::new(position, attacker, table));
        self.own.threats = start(position.mover());
        self.other.threats = if position.passes() == 0 { start(position.mover().opponent()) } else { None };
    }

    /// Goes on until the questions of this horizon are answered, or there are no threats left to
    /// follow. Returns whether those gave the best move.
    fn take_turns_with_threats(&mut self, horizon: u16, budget: &mut SearchBudget) -> Result<bool, Stopped> {
        let is_open = |race: &Race| race.wins_within.is_none();
        while is_open(&self.own)
            && is_open(&self.other)
            && (self.own.threats.is_some() || self.other.threats.is_some())
        {
            let lesser = self.share / 8;
            let for_questions = if self.share < PATIENCE { lesser } else { self.share.saturating_mul(4) };
            if budget.allowing(for_questions, |budget| self.ask(horizon, budget)).is_ok() {
                break;
            } else if budget.is_spent() {
                return Err(Stopped);
            } else if !is_open(&self.own) || !is_open(&self.other) {
                break;
            }
            let share_if = |is_asked_about| if is_asked_about { self.share } else { lesser };
            if let Some(first) = self.own.follow_threats(share_if(self.window.beta > 0), budget) {
                self.best = Some(first);
                return Ok(true);
            }
            self.other.follow_threats(share_if(self.window.alpha < 0), budget);
            self.share = self.share.saturating_mul(2);
        }
        Ok(false)
    }

    fn ask(&mut self, horizon: u16, budget: &mut SearchBudget) -> Result<(), Stopped> {
        budget.show(self.bounds());
        self.ask_about_own_win(horizon, budget)?;
        self.ask_about_other_win(horizon, budget)
    }

    /// Settles as much of win, draw or loss as the window asks about, and leaves the length open.
    fn ask_about_outcome(&mut self, budget: &mut SearchBudget) -> Result<(), Stopped> {
        let whole = self.window;
        // A window that even the slowest win satisfies asks only for a win.
        let alpha = if whole.beta <= win_in(self.own.moves_left) { whole.alpha.min(0) } else { whole.alpha };
        self.window = Window { alpha: alpha.max(-1), beta: whole.beta.min(1) };
        let is_asked_about = self.window.alpha < self.window.beta;
        let asked = if is_asked_about { self.ask(self.own.moves_left, budget) } else { Ok(()) };
        self.window = whole;
        asked
    }

    fn ask_about_own_win(&mut self, horizon: u16, budget: &mut SearchBudget) -> Result<(), Stopped> {
        // A win too slow to be inside the window need not be looked for.
        let matters = (1..horizon).find(|&moves| win_in(moves + 1) <= self.window.alpha).unwrap_or(horizon);
        while !self.is_settled()
            && self.other.wins_within.is_none()
            && let Some(moves) = self.own.question(matters)
        {
            match self.prover.win_within(moves, budget)? {
                Some(first) => (self.best, self.own.wins_within) = (Some(first), Some(moves)),
                None => self.own.cannot_within = moves,
            }
        }
        Ok(())
    }

    fn ask_about_other_win(&mut self, horizon: u16, budget: &mut SearchBudget) -> Result<(), Stopped> {
        let matters = (1..horizon).find(|&moves| loss_in(moves + 1) >= self.window.beta).unwrap_or(horizon);
        while !self.is_settled()
            && self.own.wins_within.is_none()
            && let Some(moves) = self.other.question(matters)
        {
            match self.prover.defence_for(moves, budget)? {
                Some(first) => (self.best, self.other.cannot_within) = (Some(first), moves),
                None => self.other.wins_within = Some(moves),
            }
        }
        Ok(())
    }
}
