//! A line game's value, from yes-or-no questions of the form "is there a win within n moves?".

use super::budget::{SearchBudget, Stopped};
use super::score::{loss_in, win_in};
use super::{Answer, Bounds, Window};
use crate::rules::{Move, Position, Square};

/// Answers the questions for one unfinished position. Each answer is the first move that will do,
/// in an order that no table affects, so the same question always gets the same move.
pub(super) trait Prover {
    /// A move that wins within `moves` of the mover's own, this one included.
    fn win_within(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Square>, Stopped>;

    /// A move after which the opponent cannot win within `moves`, which may be 0.
    fn defence_for(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Square>, Stopped>;

    /// How far to look once neither side wins within `horizon`, when the board is full by `last`.
    fn next_horizon(&self, horizon: u16, last: u16) -> u16;

    /// A win and its length, if one can be found for much less than the full question costs.
    fn forcing_win(&mut self, _meter: &mut SearchBudget) -> Option<(Square, u16)> {
        None
    }

    /// The length of a win for the opponent, on the same terms.
    fn forcing_loss(&mut self, _meter: &mut SearchBudget) -> Option<u16> {
        None
    }
}

/// Up to here the full questions are cheaper than looking for a forcing win.
const CHEAP_HORIZON: u16 = 3;

pub(super) fn solve(
    prover: impl Prover,
    position: &Position,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    let empties = position.empty_squares().len() as u16;
    let (own_moves, other_moves) = (empties.div_ceil(2), empties / 2);
    let mut search = Deepening {
        prover,
        window,
        own: Race { cannot_within: 0, wins_within: None, moves_left: own_moves },
        other: Race { cannot_within: 0, wins_within: None, moves_left: other_moves },
        best: None,
    };
    let nodes_before = budget.nodes();
    // Whether or not it is stopped, what it has proved stands.
    let _ = search.run(budget);
    Answer {
        bounds: search.bounds(),
        best: search.best.map(Move::Place),
        nodes: budget.nodes() - nodes_before,
    }
}

/// What is known of one side's fastest forced win.
struct Race {
    cannot_within: u16,
    wins_within: Option<u16>,
    moves_left: u16,
}

impl Race {
    fn may_win(&self) -> bool {
        self.cannot_within < self.moves_left
    }

    /// The next length to ask about: the horizon, or one less than the best win so far.
    fn question(&self, horizon: u16) -> Option<u16> {
        let longest = self.wins_within.map_or(self.moves_left, |moves| moves - 1);
        Some(horizon.min(longest)).filter(|&moves| moves > self.cannot_within)
    }
}

struct Deepening<P> {
    prover: P,
    window: Window,
    own: Race,
    other: Race,
    best: Option<Square>,
}

impl<P: Prover> Deepening<P> {
    fn bounds(&self) -> Bounds {
        let (own, other) = (&self.own, &self.other);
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
        while !self.is_settled() {
            let next = self.prover.next_horizon(horizon, self.own.moves_left);
            if horizon <= CHEAP_HORIZON && next > CHEAP_HORIZON {
                self.try_forcing_lines(budget);
            }
            horizon = next;
            self.ask_about_own_win(horizon, budget)?;
            self.ask_about_other_win(horizon, budget)?;
            budget.show(self.bounds());
        }
        Ok(())
    }

    fn try_forcing_lines(&mut self, budget: &mut SearchBudget) {
        if let Some((square, moves)) = self.prover.forcing_win(budget) {
            (self.best, self.own.wins_within) = (Some(square), Some(moves));
        } else {
            self.other.wins_within = self.prover.forcing_loss(budget);
        }
    }

    fn ask_about_own_win(&mut self, horizon: u16, budget: &mut SearchBudget) -> Result<(), Stopped> {
        // A win too slow to be inside the window need not be looked for.
        let matters = (1..horizon).find(|&moves| win_in(moves + 1) <= self.window.alpha).unwrap_or(horizon);
        while !self.is_settled()
            && self.other.wins_within.is_none()
            && let Some(moves) = self.own.question(matters)
        {
            match self.prover.win_within(moves, budget)? {
                Some(square) => (self.best, self.own.wins_within) = (Some(square), Some(moves)),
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
                Some(square) => (self.best, self.other.cannot_within) = (Some(square), moves),
                None => self.other.wins_within = Some(moves),
            }
        }
        Ok(())
    }
}
