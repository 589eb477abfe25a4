//! The fold's short cut through plain, legal placements, which are nearly all of any record.

use super::{Event, Observer, Ply};
use crate::program::{Action, Attempt, Statement, Target};
use crate::rules::kernel::{Kernel, with_fastest_kernel};
use crate::rules::{Move, State};

/// Plays the run that starts at `first`, and gives the index of the statement that needs more thought.
pub(super) fn play_placements<S: State>(
    state: &mut S,
    statements: &[Statement],
    first: usize,
    plies: &mut Vec<Ply>,
    observer: &mut impl Observer,
) -> usize {
    with_fastest_kernel!(|kernel| kernel.enter(
        #[inline(always)]
        || {
            let (mut current, mut next) = (*state, first);
            while let Some(&Statement { action: Action::Play(Attempt { by, target }), .. }) =
                statements.get(next)
                && let Target::Square(square) | Target::Pair(square) = target
                && by.is_none_or(|by| by == current.mover())
                && let Some(placed) = current.placed_using(kernel, square)
            {
                current = placed;
                plies.push(Ply { played: Move::Place(square), statement: next as u32 });
                observer.see(Event::Moved(Move::Place(square)), &current, plies.len());
                next += 1;
            }
            *state = current;
            next
        }
    ))
}
