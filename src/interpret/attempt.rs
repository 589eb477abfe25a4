//! Judges one move as it is written: who names it, and whether it implies a pass.

use crate::language::{Attempt, Refusal, Target};
use crate::rules::{Illegal, Move, Position, State};

pub(crate) struct Accepted<S> {
    /// The state after the pass that the move implies, if it implies one.
    pub passed: Option<S>,
    pub played: Move,
    pub state: S,
}

#[inline]
pub(crate) fn attempt<S: State>(state: &S, written: Attempt) -> Result<Accepted<S>, Box<Refusal>> {
    let implies_pass = written.target != Target::Pass && written.by != Some(state.mover());
    let passed = if implies_pass { state.passed() } else { None };
    let from = passed.as_ref().unwrap_or(state);
    let played = match written.target {
        Target::Column(_) => written.target.resolve(&from.position()),
        Target::Square(square) | Target::Pair(square) => Some(Move::Place(square)),
        Target::Pass => Some(Move::Pass),
    };
    let next = played.filter(|_| written.by.is_none_or(|by| by == from.mover())).and_then(|played| {
        Some((played, played.square().map_or_else(|| from.after_pass(), |square| from.placed(square))?))
    });
    match next {
        Some((played, state)) => Ok(Accepted { passed, played, state }),
        None => {
            let position = from.position();
            let reason = reason_against(&position, written);
            Err(Box::new(Refusal { attempt: written, reason, position, implied_pass: passed.is_some() }))
        }
    }
}

fn reason_against(position: &Position, written: Attempt) -> Illegal {
    if position.is_over() {
        Illegal::GameOver
    } else if written.by.is_some_and(|by| by != position.mover()) {
        Illegal::WrongTurn
    } else if written.target.is_off_board(position.rules()) {
        Illegal::OffBoard
    } else {
        let refused = |played| position.play(played).expect_err("the state has just refused this move");
        written.target.resolve(position).map_or(Illegal::ColumnFull, refused)
    }
}

/// Each move of a written line with the position that it is played in, and the passes that it implies. If a
/// move is refused, the line ends before it.
pub(crate) fn play_line(start: &Position, line: &[Target]) -> (Vec<(Position, Move)>, Option<Box<Refusal>>) {
    let mut position = *start;
    let mut steps = Vec::new();
    for &target in line {
        let accepted = match attempt(&position, Attempt::bare(target)) {
            Ok(accepted) => accepted,
            Err(refusal) => return (steps, Some(refusal)),
        };
        if let Some(passed) = accepted.passed {
            steps.push((position, Move::Pass));
            position = passed;
        }
        steps.push((position, accepted.played));
        position = accepted.state;
    }
    (steps, None)
}

/// The end of an unfinished game of Reversi, and the moves to it, if neither side has a choice any more.
pub(super) fn forced_ending(position: &Position) -> Option<(Position, Vec<Move>)> {
    let mut end = *position;
    let mut forced = Vec::new();
    while position.rules().has_score()
        && let [only] = end.legal_moves()[..]
    {
        end = end.play(only).ok()?;
        forced.push(only);
    }
    (!forced.is_empty() && end.is_over()).then_some((end, forced))
}
