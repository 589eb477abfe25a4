//! All that `solve` says of a position.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::rules::{Move, Position};
use crate::search::{Bounds, Inquiry, Window};

#[derive(Clone, Debug)]
pub(crate) struct Valuation {
    pub position: Position,
    /// For the side to move.
    pub bounds: Bounds,
    /// Perfect play, from a best move. It is empty unless the value is exact.
    pub line: Vec<Move>,
    /// Each move's worth, if that was asked for.
    pub moves: Option<BTreeMap<Move, Bounds>>,
    pub nodes: u64,
    pub time: Duration,
}

impl Valuation {
    pub fn of(inquiry: &mut Inquiry, position: &Position, every_move: bool) -> Valuation {
        let answer = inquiry.solve(position, Window::EXACT);
        let line = match answer.bounds.exact().zip(answer.best) {
            Some((score, best)) => inquiry.line_from(position, best, score),
            None => Vec::new(),
        };
        let moves = every_move.then(|| inquiry.value_moves(position));
        let (nodes, time) = (inquiry.nodes(), inquiry.elapsed());
        Valuation { position: *position, bounds: answer.bounds, line, moves, nodes, time }
    }

    pub fn is_decided(&self) -> bool {
        let moves = self.moves.iter().flat_map(BTreeMap::values);
        moves.chain([&self.bounds]).all(|bounds| bounds.exact().is_some())
    }
}
