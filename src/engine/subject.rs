//! The user's own implementation of the rules, and its comparison with plyscript's.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::{Engine, json_lines};
use crate::language::{BadAnswer, Disagreement, Seen};
use crate::rules::{Move, Position};

/// Your own implementation of a game's rules, for [`Interpreter::against`](crate::Interpreter::against).
/// `examples/magpie.rs` is a whole one.
pub trait Implementation: Send + Sync {
    /// Plays `moves`, passes included, from `start`. Adds the start to `states`, and then the position
    /// after each move.
    ///
    /// # Errors
    /// If it refuses the next move, or does not play this game.
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined>;
}

/// Why an [`Implementation`] stopped early, in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Declined {
    /// It takes the next move to be illegal, which fails the game.
    Refused(String),
    /// It does not play these rules or this start, which leaves the game undecided.
    Unsupported(String),
}

pub(super) type Answer = (Vec<Seen>, Result<(), Declined>);

#[derive(derive_more::Debug)]
pub(crate) enum Subject {
    Program(Engine),
    /// The wrapper keeps `Interpreter` unwind safe, whatever the implementation is.
    Library(#[debug(skip)] AssertUnwindSafe<Box<dyn Implementation>>),
}

impl Subject {
    /// The first disagreement along `moves`, which are legal.
    pub fn compare(
        &self,
        start: &Position,
        moves: &[Move],
        patience: Option<Duration>,
    ) -> Option<Disagreement> {
        let (found, dialogue) = match self {
            Subject::Program(engine) => engine.consult(patience, |conversation| {
                first_difference(start, moves, json_lines::ask(conversation, start, moves)?)
            }),
            Subject::Library(implementation) => {
                let mut states = Vec::new();
                let ending =
                    catch_unwind(AssertUnwindSafe(|| implementation.play(start, moves, &mut states)));
                let ending = ending.map_err(|panic| BadAnswer::Panicked(message_of(&*panic)));
                (ending.and_then(|ending| first_difference(start, moves, (states, ending))), None)
            }
        };
        found.unwrap_or_else(|bad| Some(Disagreement::BadAnswer(bad, dialogue)))
    }
}

fn first_difference(
    start: &Position,
    moves: &[Move],
    (states, ending): Answer,
) -> Result<Option<Disagreement>, BadAnswer> {
    let found = states.len();
    let wanted = moves.len() + 1;
    let refusal = match ending {
        Err(Declined::Unsupported(reason)) => return Ok(Some(Disagreement::Unsupported(reason))),
        Err(Declined::Refused(reason)) if found < wanted => Some(reason),
        _ if found > wanted => return Err(BadAnswer::StateCount { found, wanted }),
        Err(Declined::Refused(reason)) => return Err(BadAnswer::Malformed(reason)),
        Ok(()) => None,
    };
    let mut position = *start;
    let is_blank = states.iter().all(Seen::is_blank);
    for (plies, seen) in states.into_iter().enumerate() {
        if plies > 0 {
            position = position.play(moves[plies - 1]).expect("the line has been played");
        }
        let seen = seen.departures_from(&position);
        if !seen.is_blank() {
            return Ok(Some(Disagreement::Differs { plies, position, seen }));
        }
    }
    match refusal {
        Some(reason) => {
            let played = found.checked_sub(1).map(|index| moves[index]);
            Ok(Some(Disagreement::Refused { plies: found, played, position, reason }))
        }
        None if found < wanted => Err(BadAnswer::StateCount { found, wanted }),
        None if is_blank => Err(BadAnswer::NothingToCompare),
        None => Ok(None),
    }
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or_default().to_owned()
}
