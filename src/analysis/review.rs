//! Each move of a game set against the best one. It works backwards, so that the tables are reused and
//! each position's value is also the worth of the move that led to it.

use crate::rules::{Move, Position, State};
use crate::search::{
    Bounds, Estimate, Inquiry, Limits, Score, SearchBudget, Searcher, Window, estimate, worth_of_move,
};

const USUAL_EXACT_FROM: u32 = 20;
/// What a line game's position gets, in its solver's own nodes.
const LINE_NODES: u64 = 30_000;
const FALLING_NODES: u64 = 4_000_000;
/// Once a position with falling discs is beyond that, the earlier ones are only searched for short wins.
const SHORT_WIN_NODES: u64 = 200_000;
const LINE_TABLE_BYTES: usize = 28 << 20;

/// How [`Interpreter::review`](crate::Interpreter::review) goes over a game.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// Positions with no more empty squares are solved, within the time limit. The default is 20 in
    /// Reversi. In the line games each position gets only a short search by default.
    pub exact_from: Option<u32>,
}

/// What is known of a position or a move, for the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worth {
    pub proved: Bounds,
    /// Only where no one score is proved.
    pub estimate: Option<Score>,
}

impl Worth {
    /// The proved score, or else the estimate.
    pub fn score(self) -> Option<Score> {
        self.proved.exact().or(self.estimate)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ReviewedPly {
    /// Before the move.
    pub position: Position,
    pub played: Move,
    pub value: Worth,
    pub worth: Worth,
    /// The move played, wherever that is as good.
    pub best: Option<Move>,
    /// Perfect play from a move that is proved better.
    pub better_line: Vec<Move>,
}

impl ReviewedPly {
    pub fn is_exact(&self) -> bool {
        self.value.proved.exact().is_some() && self.worth.proved.exact().is_some()
    }

    /// In discs. It is an estimate unless the ply is exact.
    pub fn loss(&self) -> Option<u32> {
        let loss = self.value.score()?.abs_diff(self.worth.score()?);
        self.position.rules().has_score().then_some(loss.into())
    }

    /// Whether it is proved that a win or a draw was given away.
    pub fn changes_outcome(&self) -> bool {
        self.value.proved.lower.signum() > self.worth.proved.upper.signum()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GameReview {
    pub plies: Vec<ReviewedPly>,
    /// The last position, and its value.
    pub end: (Position, Worth),
    /// A limit stopped a search that was to be exact.
    pub is_cut_off: bool,
}

impl GameReview {
    /// `positions` are the start and one for each move.
    pub fn of(
        positions: &[Position],
        moves: &[Move],
        options: ReviewOptions,
        searcher: &Searcher,
        limits: &Limits,
    ) -> GameReview {
        let end = positions[moves.len()];
        let exact_from = options.exact_from.or(end.rules().has_score().then_some(USUAL_EXACT_FROM));
        let nodes = if end.rules().discs_fall() { FALLING_NODES } else { LINE_NODES };
        let own = Searcher::new(LINE_TABLE_BYTES);
        let mut reviewer = Reviewer { searcher, limits, exact_from, is_cut_off: false, own, nodes };
        let end_value = reviewer.value(&end, None).0;
        let (mut plies, mut after) = (Vec::new(), end_value);
        for (position, &played) in positions.iter().zip(moves).rev() {
            let worth = Worth {
                proved: worth_of_move(position, after.proved),
                estimate: after.estimate.map(|score| -score),
            };
            let (value, best, better_line) = reviewer.value(position, Some((played, worth)));
            plies.push(ReviewedPly { position: *position, played, value, worth, best, better_line });
            after = value;
        }
        plies.reverse();
        GameReview { plies, end: (end, end_value), is_cut_off: reviewer.is_cut_off }
    }

    /// The last exact ply that changed the outcome, from 1.
    pub fn turning_point(&self) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.is_exact() && ply.changes_outcome()).map(|index| index + 1)
    }
}

struct Reviewer<'a> {
    searcher: &'a Searcher,
    limits: &'a Limits,
    exact_from: Option<u32>,
    is_cut_off: bool,
    /// What a short search proves depends on its table, so it has one that no other game touches.
    own: Searcher,
    nodes: u64,
}

impl Reviewer<'_> {
    /// A position's value and best move, and the line that beats the move `played` there.
    fn value(
        &mut self,
        position: &Position,
        played: Option<(Move, Worth)>,
    ) -> (Worth, Option<Move>, Vec<Move>) {
        let unknown = Bounds::unknown(position.rules());
        let is_in_reach = self.exact_from.is_some_and(|most| position.empties() <= most) && !self.is_cut_off;
        let mut inquiry = match played {
            Some((Move::Pass, worth)) if position.passed().is_some() => {
                return (worth, worth.score().and(Some(Move::Pass)), Vec::new());
            }
            _ if is_in_reach || position.is_over() => Inquiry::new(self.searcher, self.limits.budget()),
            _ if self.limits.cancel.is_cancelled() => {
                return (Worth { proved: unknown, estimate: None }, None, Vec::new());
            }
            _ if position.rules().has_score() => return estimated(position, played),
            _ => Inquiry::new(&self.own, SearchBudget::of_nodes(self.nodes)),
        };
        let answer = inquiry.solve(position, Window::EXACT);
        let at_least = played.map_or(unknown.lower, |(_, worth)| worth.proved.lower);
        let proved = answer.bounds.and(Bounds { lower: at_least, ..unknown });
        if proved.exact().is_none() {
            self.is_cut_off |= is_in_reach;
            self.nodes = self.nodes.min(SHORT_WIN_NODES);
            if position.rules().has_score() {
                return estimated(position, played);
            }
        }
        let value = Worth { proved, estimate: None };
        match (played, answer.best) {
            _ if proved.exact().is_none() && proved.lower <= 0 => (value, None, Vec::new()),
            (Some((played, _)), _) if at_least == proved.lower => (value, Some(played), Vec::new()),
            (Some(_), Some(best)) => (value, Some(best), inquiry.line_from(position, best, proved.lower)),
            (_, best) => (value, best, Vec::new()),
        }
    }
}

/// What became of the move played is known with hindsight, so that stands in for the estimate of it.
fn estimated(position: &Position, played: Option<(Move, Worth)>) -> (Worth, Option<Move>, Vec<Move>) {
    let known = played.and_then(|(played, worth)| Some(Estimate { margin: worth.score()?, best: played }));
    let form_after = |played| position.play(played).ok().map(|after| after.canonical().0);
    let is_alike = |one, other| form_after(one) == form_after(other);
    let best = estimate(position).map(|found| match known {
        Some(known) if is_alike(known.best, found.best) || known.margin >= found.margin => known,
        _ => found,
    });
    let value = Worth { proved: Bounds::unknown(position.rules()), estimate: best.map(|best| best.margin) };
    (value, best.map(|best| best.best), Vec::new())
}
