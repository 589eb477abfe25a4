//! Testing the user's own implementation of the rules.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::{Error, Fault, Interpreter, Script};
use crate::engine::{Engine, Framing, Implementation, Subject};
use crate::export::pinned_script;
use crate::fault::{Disagreement, Status};
use crate::formats::Format;
use crate::hunt::{Findings, hunt};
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
        if let Some((moves, found)) = &findings.found {
            let script = pinned_script(rules, HUNT_TITLE, moves);
            let read = Script::from_bytes("scenario", script.as_bytes(), Format::Script)
                .expect("it has just been written");
            let replay = Interpreter::new().replay(&read.games()[0]);
            let fault = disagreement_fault(found.clone(), replay.program(), None, replay.run().replay);
            faults.push(Fault::in_game(&replay.run().game, &fault));
            scenario = Some(script).filter(|_| !matches!(found, Disagreement::Unsupported(_)));
        }
        let status = match (&scenario, &findings.found) {
            (Some(_), _) => Status::Failed,
            (_, None) if findings.games_sent > 0 && !self.tools().is_cancelled() => Status::Ok,
            _ => Status::Undecided,
        };
        Ok(Hunt { findings, scenario, faults, status })
    }

    /// The options that named a program which was then asked nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn unasked_options(&self) -> impl Iterator<Item = &'static str> {
        let program = match self.settings.subject.as_deref() {
            Some(Subject::Program(engine)) => Some(engine),
            _ => None,
        };
        let named = [
            ("--engine", self.settings.engine.as_ref().map(|(engine, _)| &**engine)),
            ("--against", program),
        ];
        named
            .into_iter()
            .filter(|(_, engine)| engine.is_some_and(|engine| !engine.was_asked()))
            .map(|(option, _)| option)
    }
}

/// What [`Interpreter::hunt`] found. It displays as a summary of what was covered.
#[derive(Clone, Debug)]
#[must_use = "a hunt fails no test until it is looked at"]
pub struct Hunt {
    findings: Findings,
    scenario: Option<String>,
    faults: Vec<Fault>,
    status: Status,
}

impl Hunt {
    /// Failed if the implementation went wrong; undecided if it does not play the game, or was not asked to the end.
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
