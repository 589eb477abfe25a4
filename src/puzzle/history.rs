//! Finding a game that leads to a position, with the help of the moves already given.

use crate::rules::{Move, Position};
use crate::search::{Deadline, Reach, Searcher, reach};

/// Whether a game reaches `end`, which `moves` lead to from `start`.
pub(crate) fn history(
    searcher: &Searcher,
    start: &Position,
    moves: &[Move],
    end: &Position,
    deadline: Deadline,
) -> Reach {
    if *start == start.rules().start() {
        return Reach::Proved(moves.to_vec());
    }
    // An earlier position is easier to reach, but a later one may have another history.
    if !moves.is_empty()
        && let Reach::Proved(opening) = reach(searcher, start, deadline.halved())
    {
        return Reach::Proved([&opening, moves].concat());
    }
    reach(searcher, end, deadline)
}
