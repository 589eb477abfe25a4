//! The user's own implementation of the rules, and how it is asked.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::comparison::{Compared, Trial, compare};
use super::json_lines::{self, JsonFunction};
use super::{Engine, Lease};
use crate::language::{BadAnswer, Dialogue, Disagreement, Reaction, Seen};
use crate::rules::{Move, Position, Rules};

/// Your own implementation of a game's rules, for [`Interpreter::against`](crate::Interpreter::against).
/// `examples/magpie.rs` is a whole one.
pub trait Implementation: Send + Sync {
    /// Plays `moves`, passes included, from `start`. Adds the start to `states`, and then the position
    /// after each move. The last move may be illegal, even off the board, and must then be refused.
    ///
    /// # Errors
    /// If it refuses the next move, or does not play this game.
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined>;
}

/// Why an [`Implementation`] stopped early, in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Declined {
    /// It takes the next move to be illegal. That fails the game if the move is legal.
    Refused(String),
    /// It does not play these rules or this start, which leaves the game undecided.
    Unsupported(String),
}

pub(super) type Answer = (Vec<Seen>, Result<(), Declined>);

#[derive(Debug)]
pub(crate) struct Subject {
    kind: SubjectKind,
    /// For the rules that it has been tried on.
    conduct: Mutex<HashMap<Rules, Conduct>>,
}

#[derive(Debug)]
enum Conduct {
    HasAnswered,
    /// With the fault that says so.
    NeverAnswers(Box<Disagreement>),
}

#[derive(derive_more::Debug)]
pub(crate) enum SubjectKind {
    Program(Engine),
    /// The wrapper keeps `Interpreter` unwind safe, whatever the implementation is.
    Library(#[debug(skip)] AssertUnwindSafe<Box<dyn Implementation>>),
    Function(#[debug(skip)] AssertUnwindSafe<Box<JsonFunction>>),
}

impl Subject {
    pub fn new(kind: SubjectKind) -> Subject {
        Subject { kind, conduct: Mutex::default() }
    }

    pub fn program(&self) -> Option<&Engine> {
        if let SubjectKind::Program(program) = &self.kind { Some(program) } else { None }
    }

    /// Each answer in it may take `patience`.
    pub fn session(&self, patience: Option<Duration>) -> SubjectSession<'_> {
        SubjectSession { subject: self, lease: None, patience }
    }

    /// The next session gets a fresh process. An implementation in this process cannot be given a fresh start.
    pub fn restart(&self) {
        if let Some(program) = self.program() {
            program.idle().clear();
        }
    }

    fn conduct(&self) -> MutexGuard<'_, HashMap<Rules, Conduct>> {
        self.conduct.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Trials that all go to one process, so that a bug which needs an earlier one shows on every run.
pub(crate) struct SubjectSession<'a> {
    subject: &'a Subject,
    lease: Option<Lease<'a>>,
    patience: Option<Duration>,
}

impl SubjectSession<'_> {
    pub fn compare(&mut self, trial: &Trial) -> Compared {
        let rules = trial.start.rules();
        if let Some(Conduct::NeverAnswers(silence)) = self.subject.conduct().get(&rules) {
            return Compared::of_only(Disagreement::clone(silence));
        }
        let answered = self.ask(trial);
        if trial.illegal.is_some() && answered.as_ref().map_or(true, has_stopped_early) {
            // Only the same line without its illegal move tells what the program stumbled at.
            let mut comparison = self.compare(&Trial { illegal: None, ..trial.clone() });
            if comparison.found.is_empty() {
                comparison
                    .found
                    .extend(reaction_in(answered).and_then(|reaction| trial.not_refused(reaction)));
            }
            return comparison;
        }
        let (bad, dialogue) = match answered {
            Ok(comparison) => match refusal_of_the_start(&comparison) {
                Some(reason) if !self.has_any_answer(trial) => {
                    (BadAnswer::RefusesEverything(reason.to_owned()), None)
                }
                _ => return comparison,
            },
            Err((bad, dialogue)) if self.has_any_answer(trial) => {
                return Compared::of_only(Disagreement::BadAnswer(bad, dialogue));
            }
            Err(failure) => failure,
        };
        let silence = Disagreement::NeverAnswers(bad, dialogue);
        self.subject.conduct().insert(rules, Conduct::NeverAnswers(Box::new(silence.clone())));
        Compared::of_only(silence)
    }
    /// Whether the program, which has just failed a trial, can answer about the start of that game at all.
    fn has_any_answer(&mut self, failed: &Trial) -> bool {
        let rules = failed.start.rules();
        if matches!(self.subject.conduct().get(&rules), Some(Conduct::HasAnswered)) {
            return true;
        }
        let mut starts = vec![rules.start(), Rules::usual(rules.variant()).start()];
        starts.dedup();
        let mut trials = starts.into_iter().map(|start| Trial::legal(start, Vec::new()));
        trials.any(|trial| {
            trial != *failed && self.ask(&trial).is_ok_and(|answer| refusal_of_the_start(&answer).is_none())
        })
    }

    fn ask(&mut self, trial: &Trial) -> Result<Compared, (BadAnswer, Option<Dialogue>)> {
        let moves: Vec<Move> = trial.moves.iter().copied().chain(trial.illegal_move()).collect();
        let (compared, dialogue) = match (&self.subject.kind, &mut self.lease) {
            (SubjectKind::Library(implementation), _) => {
                let mut states = Vec::new();
                let ending =
                    catch_unwind(AssertUnwindSafe(|| implementation.play(&trial.start, &moves, &mut states)));
                let ending = ending.map_err(|panic| BadAnswer::Panicked(message_of(&*panic)));
                (ending.and_then(|ending| compare(trial, (states, ending))), None)
            }
            (SubjectKind::Function(function), _) => {
                let answer = json_lines::call(&*function.0, &trial.start, &moves);
                (answer.and_then(|answer| compare(trial, answer)), None)
            }
            (SubjectKind::Program(program), lease) => {
                lease.get_or_insert_with(|| program.lease()).consult(self.patience, |conversation| {
                    compare(trial, json_lines::ask(conversation, &trial.start, &moves)?)
                })
            }
        };
        if compared.as_ref().is_ok_and(|answer| refusal_of_the_start(answer).is_none()) {
            self.subject.conduct().insert(trial.start.rules(), Conduct::HasAnswered);
        }
        compared.map_err(|bad| (bad, dialogue))
    }
}

/// An adapter may answer an illegal move with `error` or `unsupported` alone, and leave out the states before it.
fn has_stopped_early(comparison: &Compared) -> bool {
    matches!(comparison.found.last(), Some(Disagreement::Refused { .. } | Disagreement::Unsupported(_)))
}

/// What is wrong with such an answer, once the moves before the illegal one are known to be played.
fn reaction_in(answered: Result<Compared, (BadAnswer, Option<Dialogue>)>) -> Option<Reaction> {
    match answered {
        Ok(mut comparison) => match comparison.found.pop() {
            Some(Disagreement::Unsupported(reason)) => Some(Reaction::Declined(reason)),
            _ => None,
        },
        Err((bad, dialogue)) => Some(Reaction::BadAnswer(bad, dialogue)),
    }
}

/// The `error` of an answer with no state at all, which is what a broken adapter gives if it catches every exception.
fn refusal_of_the_start(comparison: &Compared) -> Option<&str> {
    match comparison.found.first()? {
        Disagreement::Refused { plies: 0, reason, .. } => Some(reason),
        _ => None,
    }
}
fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or_default().to_owned()
}
