//! The fold's short cut through plain, legal placements, which are nearly all of any record.

use super::{Event, Observer, Ply};
use crate::language::{Action, Attempt, Statement, Target};
use crate::rules::kernel::{Kernel, with_fastest_kernel};
use crate::rules::{Move, Player, Square, State};

/// A whole game of Reversi.
const LONGEST_RUN: usize = 60;

/// Plays the run that starts at `first`, and gives the index of the statement that needs more thought.
#[inline]
pub(super) fn play_placements<S: State>(
    state: &mut S,
    statements: &[Statement],
    first: usize,
    plies: &mut Vec<Ply>,
    observer: &mut impl Observer,
) -> usize {
    let statements = &statements[first..statements.len().min(first + LONGEST_RUN)];
    let Some(opening) = statements.first().filter(|&statement| any_placement(statement).is_some()) else {
        return first;
    };
    let before = plies.len();
    // With room made beforehand, the loop has no call in it.
    plies.resize(before + statements.len(), Ply { played: Move::Pass, statement: 0 });
    let run = Run { state, statements, slots: &mut plies[before..], first, before, observer };
    let made = if bare_square(opening).is_some() { run.play(bare_square) } else { run.play(any_placement) };
    plies.truncate(before + made);
    first + made
}

/// As transcripts and archives have them. Telling only these takes a tenth off the loop.
#[inline(always)]
fn bare_square(statement: &Statement) -> Option<(Option<Player>, Square)> {
    match statement.action {
        Action::Play(Attempt { by: None, target: Target::Square(square) }) => Some((None, square)),
        _ => None,
    }
}

#[inline(always)]
fn any_placement(statement: &Statement) -> Option<(Option<Player>, Square)> {
    match statement.action {
        Action::Play(Attempt { by, target: Target::Square(square) | Target::Pair(square) }) => {
            Some((by, square))
        }
        _ => None,
    }
}

struct Run<'a, S, O> {
    state: &'a mut S,
    statements: &'a [Statement],
    slots: &'a mut [Ply],
    /// The index of the first statement, and how many plies come before it.
    first: usize,
    before: usize,
    observer: &'a mut O,
}

impl<S: State, O: Observer> Run<'_, S, O> {
    /// Gives how many it has played.
    #[inline(always)]
    fn play(self, placement: impl Fn(&Statement) -> Option<(Option<Player>, Square)>) -> usize {
        with_fastest_kernel!(or_pext, |kernel| self.play_using(kernel, placement))
    }

    #[inline(always)]
    fn play_using(
        self,
        kernel: impl Kernel,
        placement: impl Fn(&Statement) -> Option<(Option<Player>, Square)>,
    ) -> usize {
        let Run { state, statements, slots, first, before, observer } = self;
        kernel.enter(
            #[inline(always)]
            move || {
                let moves = statements.iter().zip(slots).map_while(|(statement, slot)| {
                    placement(statement).map(|(by, square)| (by, square, slot))
                });
                let mut made = 0;
                *state = state.after_run(
                    kernel,
                    moves,
                    #[inline(always)]
                    |square, slot, after| {
                        *slot = Ply { played: Move::Place(square), statement: (first + made) as u32 };
                        made += 1;
                        observer.see(Event::Moved(Move::Place(square)), after, before + made);
                    },
                );
                made
            },
        )
    }
}
