//! All that `solve` says of a position.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{
    Bounds, Estimate, LiveSearch, Score, SearchSession, SeededRng, Strategy, Value, Window, estimate,
    outcome_value,
};
use crate::rules::{Komi, Move, Position, State};

#[derive(Clone, Debug)]
pub(crate) struct Valuation {
    pub position: Position,
    pub komi: Komi,
    /// For the side to move.
    pub bounds: Bounds,
    /// Perfect play, from a best move. It is empty unless the value is exact.
    pub line: Vec<Move>,
    /// Each move's worth, if that was asked for.
    pub moves: Option<BTreeMap<Move, Bounds>>,
    /// Where Reversi's value was not proved.
    pub guess: Option<Guess>,
    pub nodes: u64,
    pub time: Duration,
}

/// Not proved, but within what has been.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    /// Only the usual game has one.
    pub margin: Option<Score>,
    pub likely_move: Move,
}

impl Guess {
    fn of(position: &Position, bounds: Bounds) -> Option<Guess> {
        Some(match estimate(position) {
            Some(Estimate { margin, best }) => {
                Guess { margin: Some(margin.clamp(bounds.lower, bounds.upper)), likely_move: best }
            }
            None => Guess {
                margin: None,
                likely_move: Strategy::Strong.choose(position, &mut SeededRng::new(0))?,
            },
        })
    }
}

impl Valuation {
    pub fn of(session: &mut SearchSession, position: &Position, every_move: bool) -> Valuation {
        let mut valuation = Valuation::within(session, position, Window::EXACT);
        if let Some(&found) = valuation.line.first() {
            let score = valuation.bounds.lower;
            let best = session.first_as_good(position, found, score);
            valuation.line = session.line_from(position, best, score);
        }
        valuation.moves = every_move.then(|| session.value_moves(position));
        if position.rules().has_score() && valuation.bounds.exact().is_none() {
            valuation.guess = Guess::of(position, valuation.bounds);
        }
        Valuation { nodes: session.nodes(), time: session.elapsed(), ..valuation }
    }

    /// What one search with this window proves, with its best move if the value is exact.
    pub fn within(session: &mut SearchSession, position: &Position, window: Window) -> Valuation {
        let answer = session.solve(position, window);
        let line = answer.bounds.exact().and(answer.best).into_iter().collect();
        let bounded = Valuation::bounded(position, answer.bounds, session.nodes(), session.elapsed());
        Valuation { komi: session.komi, line, ..bounded }
    }

    /// What a search that is still running has proved.
    pub fn so_far(live: &LiveSearch) -> Valuation {
        Valuation::bounded(&live.position, live.bounds(), live.nodes(), live.started.elapsed())
    }

    fn bounded(position: &Position, bounds: Bounds, nodes: u64, time: Duration) -> Valuation {
        let komi = Komi::default();
        Valuation {
            position: *position,
            komi,
            bounds,
            line: Vec::new(),
            moves: None,
            guess: None,
            nodes,
            time,
        }
    }

    /// Win, draw or loss for the side to move, if that is proved.
    pub fn outcome(&self) -> Option<Value> {
        outcome_value(self.bounds, self.position.mover(), self.komi)
    }

    pub fn is_decided(&self) -> bool {
        let moves = self.moves.iter().flat_map(BTreeMap::values);
        moves.chain([&self.bounds]).all(|bounds| bounds.exact().is_some())
    }
}
