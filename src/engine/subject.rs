//! The user's own implementation of the rules, and how it is asked.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::comparison::{Compared, Trial, compare};
use super::{Engine, Lease, json_lines};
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
    kind: Kind,
    /// For the rules that it has been tried on: `None` if it has given a valid answer, and else why it gave none.
    silences: Mutex<HashMap<Rules, Option<Disagreement>>>,
}

#[derive(derive_more::Debug)]
enum Kind {
    Program(Engine),
    /// The wrapper keeps `Interpreter` unwind safe, whatever the implementation is.
    Library(#[debug(skip)] AssertUnwindSafe<Box<dyn Implementation>>),
}

impl Subject {
    pub fn of_program(program: Engine) -> Subject {
        Subject { kind: Kind::Program(program), silences: Mutex::default() }
    }

    pub fn of_library(implementation: Box<dyn Implementation>) -> Subject {
        Subject { kind: Kind::Library(AssertUnwindSafe(implementation)), silences: Mutex::default() }
    }

    pub fn program(&self) -> Option<&Engine> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    /// Each answer in it may take `patience`.
    pub fn session(&self, patience: Option<Duration>) -> SubjectSession<'_> {
        SubjectSession { subject: self, lease: None, patience }
    }

    /// The next session gets a fresh process. An implementation in this process cannot be given a fresh start.
    pub fn restart(&self) {
        self.program().into_iter().for_each(Engine::end_idle_processes);
    }

    fn silences(&self) -> MutexGuard<'_, HashMap<Rules, Option<Disagreement>>> {
        self.silences.lock().unwrap_or_else(PoisonError::into_inner)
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
        if let Some(Some(silence)) = self.subject.silences().get(&rules) {
            return Compared::of_only(silence.clone());
        }
        let answered = self.ask(trial);
        if trial.illegal.is_some() && answered.as_ref().map_or(true, has_refused_early) {
            // Only the same line without its illegal move tells what the program stumbled at.
            let mut comparison = self.compare(&Trial { illegal: None, ..trial.clone() });
            if let (Err((bad, dialogue)), true) = (answered, comparison.found.is_empty()) {
                comparison.found.extend(trial.not_refused(Reaction::BadAnswer(bad, dialogue)));
            }
            return comparison;
        }
        answered.unwrap_or_else(|(bad, dialogue)| {
            Compared::of_only(match self.has_any_answer(trial) {
                true => Disagreement::BadAnswer(bad, dialogue),
                false => {
                    let silence = Disagreement::NeverAnswers(bad, dialogue);
                    self.subject.silences().insert(rules, Some(silence.clone()));
                    silence
                }
            })
        })
    }

    /// Whether the program, which has just failed a trial, can answer about the start of that game at all.
    fn has_any_answer(&mut self, failed: &Trial) -> bool {
        let rules = failed.start.rules();
        if matches!(self.subject.silences().get(&rules), Some(None)) {
            return true;
        }
        let mut starts = vec![rules.start(), Rules::usual(rules.variant()).start()];
        starts.dedup();
        let mut trials = starts.into_iter().map(|start| Trial::legal(start, Vec::new()));
        trials.any(|trial| trial != *failed && self.ask(&trial).is_ok())
    }

    fn ask(&mut self, trial: &Trial) -> Result<Compared, (BadAnswer, Option<Dialogue>)> {
        let moves: Vec<Move> = trial.moves.iter().copied().chain(trial.illegal_move()).collect();
        let (compared, dialogue) = match (&self.subject.kind, &mut self.lease) {
            (Kind::Library(implementation), _) => {
                let mut states = Vec::new();
                let ending =
                    catch_unwind(AssertUnwindSafe(|| implementation.play(&trial.start, &moves, &mut states)));
                let ending = ending.map_err(|panic| BadAnswer::Panicked(message_of(&*panic)));
                (ending.and_then(|ending| compare(trial, (states, ending))), None)
            }
            (Kind::Program(program), lease) => {
                lease.get_or_insert_with(|| program.lease()).consult(self.patience, |conversation| {
                    compare(trial, json_lines::ask(conversation, &trial.start, &moves)?)
                })
            }
        };
        if compared.is_ok() {
            self.subject.silences().insert(trial.start.rules(), None);
        }
        compared.map_err(|bad| (bad, dialogue))
    }
}

/// An adapter may answer an illegal move with `error` alone, and leave out the states before it.
fn has_refused_early(comparison: &Compared) -> bool {
    matches!(comparison.found.last(), Some(Disagreement::Refused { .. }))
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or_default().to_owned()
}
