//! Finding a game that leads to a position, with the help of the moves already given.

use super::{Reach, reach};
use crate::rules::{Move, Position};
use crate::search::SearchBudget;

/// Whether a game reaches `end`, which `moves` lead to from `start`.
pub(crate) fn history(start: &Position, moves: &[Move], end: &Position, budget: &mut SearchBudget) -> Reach {
    if *start == start.rules().start() {
        return Reach::Proved(moves.to_vec());
    }
    // An earlier position is easier to reach, but a later one may have another history.
    if !moves.is_empty()
        && let Reach::Proved(opening) = budget.sharing_half(|half| reach(start, half))
    {
        return Reach::Proved([&opening, moves].concat());
    }
    reach(end, budget)
}
