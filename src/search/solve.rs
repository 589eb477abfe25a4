//! Choosing the solver for a position.

use super::connect_four::{ConnectFour, book};
use super::five::{RenjuGame, solve_by_fours};
use super::line::LineGame;
use super::{Answer, Bounds, Score, SearchBudget, Searcher, WIN, Window, big_reversi, deepening, reversi};
use crate::rules::{Bitboard, Family, Line, Outcome, Player, Position, State};

/// About the nodes that fill it. Unit tests lower it, so that their searches outgrow it too.
const FOURS_IN_SMALL_TABLE: u64 = if cfg!(test) { 4 } else { 200_000 };

/// Which wins a search looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Any,
    /// The same values, without the search of threats or the book.
    ByDepth,
    /// Only this side's, by continuous fours. Anything else counts as a draw.
    ByFours(Player),
}

/// Proves a position's score, as far as `window` asks and `budget` allows.
#[cfg(test)]
pub(crate) fn solve(
    searcher: &Searcher,
    position: &Position,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    solve_by(Method::Any, searcher, position, window, budget)
}

pub(super) fn solve_by(
    method: Method,
    searcher: &Searcher,
    position: &Position,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    if let Some(score) = final_score(position) {
        return Answer { bounds: Bounds::exactly(score), best: None, nodes: 0 };
    }
    if let Some(answer) = (method == Method::Any).then(|| book::look_up(position)).flatten() {
        return answer;
    }
    let tables = &searcher.tables;
    let rules = position.rules();
    let threats = (method == Method::Any && rules.is_five_in_a_row()).then(|| tables.general());
    match (rules.family(), method) {
        (_, Method::ByFours(attacker)) => {
            let search = |table, budget: &mut _| solve_by_fours(position, attacker, window, table, budget);
            let short = budget.allowing(FOURS_IN_SMALL_TABLE, |budget| search(tables.small(), budget));
            if short.bounds.settle(window) {
                return short;
            }
            let long = search(tables.general(), budget);
            Answer { bounds: long.bounds.and(short.bounds), nodes: short.nodes + long.nodes, ..long }
        }
        (Family::Reversi(_), _) => match Bitboard::of(position) {
            Some(bitboard) => reversi::solve(searcher, bitboard, window, budget),
            None => big_reversi::solve(position, window, tables.general(), budget),
        },
        (Family::Line(Line { length, exact, .. }), _) => {
            match ConnectFour::new(position, || tables.connect_four()) {
                Some(prover) => {
                    let prover = if method == Method::Any { prover.with_book(position) } else { prover };
                    deepening::solve(prover, position, window, None, budget)
                }
                None => {
                    let prover = LineGame::new(position, length, exact, tables.general());
                    deepening::solve(prover, position, window, threats, budget)
                }
            }
        }
        (Family::Renju(_), _) => {
            deepening::solve(RenjuGame::new(position, tables.general()), position, window, threats, budget)
        }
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
