//! Testing the user's own implementation of the rules.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::{Error, Fault, Interpreter, Script};
use crate::engine::{Engine, Framing, Implementation, Subject};
use crate::export::pinned_script;
use crate::fault::{BadAnswer, Disagreement, Status};
use crate::formats::Format;
use crate::hunt::{HuntOutcome, hunt};
use crate::interpret::disagreement_fault;
use crate::report::{HUNT_TITLE, hunt_summary};
use crate::rules::Rules;

impl Interpreter {
    /// Compares every position of every game that is run with your own implementation's.
    ///
    /// ```
    /// use plyscript::{Declined, FaultCode, Implementation, Interpreter, Move, Position, Seen};
    ///
    /// struct NeverEnds;
    ///
    /// impl Implementation for NeverEnds {
    ///     fn play(&self, _: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
    ///         let mut seen = Seen::default();
    ///         seen.outcome = Some(None);
    ///         states.resize(moves.len() + 1, seen);
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let report = Interpreter::new().against(NeverEnds).check("games/examples/shortest.game");
    /// assert_eq!(report.faults()[0].code(), FaultCode::Disagreement);
    /// ```
    #[must_use]
    pub fn against(mut self, implementation: impl Implementation + 'static) -> Interpreter {
        self.settings.subject = Some(Arc::new(Subject::Library(AssertUnwindSafe(Box::new(implementation)))));
        self
    }

    /// The same for a program that speaks lines of JSON. `command` is split into words as a shell would.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn against_program(mut self, command: &str) -> std::io::Result<Interpreter> {
        self.settings.subject = Some(Arc::new(Subject::Program(Engine::start(command, Framing::PLAIN)?)));
        Ok(self)
    }

    /// Looks for a rule that the implementation gets wrong, in at most so many games.
    ///
    /// # Errors
    /// If none has been named, with [`Interpreter::against`] or [`Interpreter::against_program`].
    pub fn hunt(&self, rules: Rules, games: usize, seed: u64) -> Result<Hunt, Error> {
        let subject =
            self.settings.subject.as_ref().ok_or_else(|| Error::new("there is no implementation to test"))?;
        let findings = hunt(subject, rules, games, seed, &self.settings.limits);
        let (mut scenario, mut faults) = (None, Vec::new());
        let mut never_answered = false;
        if let Some((moves, found)) = &findings.found {
            let script = pinned_script(rules, HUNT_TITLE, moves);
            let read = Script::from_bytes("scenario", script.as_bytes(), Format::Script)
                .expect("it has just been written");
            let replay = Interpreter::new().replay(&read.games()[0]);
            let fault = disagreement_fault(found.clone(), replay.program(), None, replay.run().trace);
            faults.push(Fault::in_game(&replay.run().game, &fault));
            // A program that cannot even answer about the start has shown no bug in its rules.
            never_answered = findings.games_sent == 1
                && is_no_answer(found)
                && subject
                    .compare(&rules.start(), &[], self.settings.limits.time)
                    .is_some_and(|at_start| is_no_answer(&at_start));
            scenario =
                Some(script).filter(|_| !never_answered && !matches!(found, Disagreement::Unsupported(_)));
        }
        let status = match (&scenario, &findings.found) {
            _ if never_answered => Status::Invalid,
            (Some(_), _) => Status::Failed,
            (_, None) if findings.games_sent > 0 && !self.context().is_cancelled() => Status::Ok,
            _ => Status::Undecided,
        };
        Ok(Hunt { findings, scenario, faults, status })
    }

    /// The programs that have been started, each with the option that names it on the command line.
    pub(crate) fn programs(&self) -> impl Iterator<Item = (&'static str, &Engine)> {
        let engine = self.settings.engine.as_ref().map(|(engine, _)| ("--engine", &**engine));
        let subject = match self.settings.subject.as_deref() {
            Some(Subject::Program(program)) => Some(("--against", program)),
            _ => None,
        };
        engine.into_iter().chain(subject)
    }
}

/// What [`Interpreter::hunt`] found. It displays as a summary of what was covered.
#[derive(Clone, Debug)]
#[must_use = "a hunt fails no test until it is looked at"]
pub struct Hunt {
    findings: HuntOutcome,
    scenario: Option<String>,
    faults: Vec<Fault>,
    status: Status,
}

impl Hunt {
    /// Failed if the implementation went wrong; undecided if it does not play the game, or was not asked to the end;
    /// invalid if it gives no usable answer even about the start.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A short script that holds, and on which the implementation went wrong.
    pub fn scenario(&self) -> Option<&str> {
        self.scenario.as_deref()
    }

    /// What went wrong, shown in that script.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl fmt::Display for Hunt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&hunt_summary(&self.findings))
    }
}

/// A panic is an answer of a kind: the implementation is there, and it has a bug.
fn is_no_answer(found: &Disagreement) -> bool {
    matches!(found, Disagreement::BadAnswer(answer, _) if !matches!(answer, BadAnswer::Panicked(_)))
}
