//! The exact solver for Reversi up to 8x8.

use super::{Answer, Bounds, Deadline, Score, Searcher, Window};
use crate::rules::{Compact, Move, State};

/// Proves the final margin, as far as `window` asks and `deadline` allows.
pub(super) fn solve(searcher: &Searcher, position: Compact, window: Window, deadline: Deadline) -> Answer {
    let area = position.rules().size().area() as Score;
    let mut nodes = 0;
    let mut visit = || {
        nodes += 1;
        nodes % 4096 != 0 || searcher.may_continue(4096, deadline)
    };
    let found = search(position, window.alpha, window.beta, u32::MAX, &mut visit);
    let mut bounds = Bounds { lower: -area, upper: area };
    let mut best = None;
    if let Some((score, played)) = found {
        if score > window.alpha {
            (bounds.lower, best) = (score, played);
        }
        if score < window.beta {
            bounds.upper = score;
        }
    }
    Answer { bounds, best, nodes }
}

/// A good move, found in about `node_budget` nodes. The same on every machine.
pub(super) fn best_within(position: Compact, node_budget: u64) -> Move {
    let mut best = position.placements().next().map_or(Move::Pass, Move::Place);
    let mut nodes = 0;
    let mut visit = || {
        nodes += 1;
        nodes <= node_budget
    };
    for depth in 1..=(position.board & !(position.own | position.other)).count_ones() {
        let Some((_, Some(played))) = search(position, -100, 100, depth, &mut visit) else { break };
        best = played;
    }
    best
}

fn search(
    position: Compact,
    alpha: Score,
    beta: Score,
    depth: u32,
    visit: &mut impl FnMut() -> bool,
) -> Option<(Score, Option<Move>)> {
    visit().then_some(())?;
    if !position.can_place() {
        let Some(passed) = position.passed() else { return Some((final_margin(position), None)) };
        return Some((-search(passed, -beta, -alpha, depth, visit)?.0, Some(Move::Pass)));
    }
    let mobility = |position: &Compact| position.placements().count() as Score;
    if depth == 0 {
        return Some((mobility(&position) - mobility(&position.turned()), None));
    }
    let mut children: Vec<_> =
        position.placements().filter_map(|square| Some((square, position.placed(square)?))).collect();
    children.sort_by_cached_key(|(_, child)| mobility(child));
    let mut best = (Score::MIN, None);
    for (square, child) in children {
        let score = -search(child, -beta, -alpha.max(best.0), depth - 1, visit)?.0;
        if score > best.0 {
            best = (score, Some(Move::Place(square)));
        }
        if score >= beta {
            break;
        }
    }
    Some(best)
}

fn final_margin(position: Compact) -> Score {
    let (own, other) = (position.own.count_ones() as Score, position.other.count_ones() as Score);
    let margin = (own - other).signum() * (position.rules().size().area() as Score - 2 * own.min(other));
    if position.rules().is_anti() { -margin } else { margin }
}
