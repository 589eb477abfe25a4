//! Choosing the solver for a position.

use std::sync::OnceLock;

use super::connect_four::{self, ConnectFour};
use super::line::LineGame;
use super::meter::Meter;
use super::table::Table;
use super::{Answer, Bounds, Deadline, Score, Searcher, WIN, Window, big_reversi, deepening, reversi};
use crate::rules::{Compact, Family, Outcome, Position, State};

/// Each table is made when a search first needs it.
#[derive(Debug)]
pub(super) struct Tables {
    general_bytes: usize,
    connect_four_bytes: usize,
    general: OnceLock<Table>,
    connect_four: OnceLock<connect_four::Table>,
}

impl Tables {
    pub fn new(bytes: usize) -> Tables {
        Tables::sized(bytes, bytes)
    }

    pub fn sized(general_bytes: usize, connect_four_bytes: usize) -> Tables {
        Tables { general_bytes, connect_four_bytes, general: OnceLock::new(), connect_four: OnceLock::new() }
    }

    fn general(&self) -> &Table {
        self.general.get_or_init(|| Table::new(self.general_bytes))
    }

    fn connect_four(&self) -> &connect_four::Table {
        self.connect_four.get_or_init(|| connect_four::Table::new(self.connect_four_bytes))
    }
}

/// Proves a position's score, as far as `window` asks and `deadline` allows.
pub(super) fn solve(searcher: &Searcher, position: &Position, window: Window, deadline: Deadline) -> Answer {
    match Compact::of(position) {
        Some(compact) if !position.is_over() => reversi::solve(searcher, compact, window, deadline),
        _ => solve_metered(&searcher.tables, position, window, &mut Meter::until(searcher, deadline)),
    }
}

/// The same, with the solvers that can be given a number of nodes.
pub(super) fn solve_metered(
    tables: &Tables,
    position: &Position,
    window: Window,
    meter: &mut Meter,
) -> Answer {
    if let Some(score) = final_score(position) {
        return Answer { bounds: Bounds::exactly(score), best: None, nodes: 0 };
    }
    match position.rules().family() {
        Family::Reversi { .. } => big_reversi::solve(position, window, tables.general(), meter),
        Family::Line { length, exact } => match ConnectFour::new(position, || tables.connect_four()) {
            Some(prover) => deepening::solve(prover, position, window, meter),
            None => {
                let prover = LineGame::new(position, length, exact, tables.general());
                deepening::solve(prover, position, window, meter)
            }
        },
    }
}

/// A finished game's score. Resigning in Reversi gives up the whole board.
fn final_score(position: &Position) -> Option<Score> {
    let Outcome::Won(winner) = position.outcome()? else { return Some(0) };
    let size = match position.scores() {
        None => WIN,
        Some(_) if position.resigner().is_some() => position.rules().size().area() as Score,
        Some([x, o]) => x.abs_diff(o) as Score,
    };
    Some(if winner == position.mover() { size } else { -size })
}
