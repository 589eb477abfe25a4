//! The call that hunts, and what it found.

use std::fmt;
use std::path::Path;

use super::words::hunt_summary;
use super::{HuntOutcome, hunt};
use crate::archive::Input;
use crate::formats::Content;
use crate::game::{Fault, Game};
use crate::interpret::disagreement_fault;
use crate::interpreter::{Error, ErrorKind, Interpreter, OutputFile};
use crate::language::{BadAnswer, Disagreement, Program, Status};
use crate::rules::{Komi, Move, Rules};

impl Interpreter {
    /// Looks for a rule that the implementation gets wrong, in at most so many games.
    ///
    /// # Errors
    /// If none has been named, with [`Interpreter::against`] or [`Interpreter::against_program`].
    pub fn hunt(&self, rules: Rules, games: usize, seed: u64) -> Result<Hunt, Error> {
        let subject = self
            .settings
            .subject
            .as_ref()
            .ok_or_else(|| Error::new(ErrorKind::Usage, "there is no implementation to test"))?;
        let findings = hunt(subject, rules, games, seed, &self.settings.limits);
        let mut scenario = None;
        let mut faults = Vec::new();
        let mut never_answered = false;
        if let Some((moves, found)) = &findings.found {
            let game = scenario_of(rules, moves);
            let replay = Interpreter::new().replay(&game);
            let fault = disagreement_fault(found.clone(), replay.program(), None, replay.run().trace);
            faults.push(Fault::in_game(&replay.run().game, &fault));
            // A program that cannot even answer about the start has shown no bug in its rules.
            never_answered = findings.games_sent == 1
                && is_no_answer(found)
                && subject
                    .compare(&rules.start(), &[], self.settings.limits.time)
                    .is_some_and(|at_start| is_no_answer(&at_start));
            scenario = Some(game.text().to_owned())
                .filter(|_| !never_answered && !matches!(found, Disagreement::Unsupported(_)));
        }
        let status = match (&scenario, &findings.found) {
            _ if never_answered => Status::Invalid,
            (Some(_), _) => Status::Failed,
            (_, None) if findings.games_sent > 0 && !self.context().is_cancelled() => Status::Ok,
            _ => Status::Undecided,
        };
        Ok(Hunt { findings, scenario, faults, status })
    }

    /// Decides, before a hunt, whether its scenario may be written to `path`.
    ///
    /// # Errors
    /// If it cannot be written. Unless `force` is set, also if it holds anything.
    pub fn scenario_file(&self, path: &Path, force: bool) -> Result<OutputFile, Error> {
        self.output_file(&Input::default(), path, Content::Scenario, force)
    }
}

/// What [`Interpreter::hunt`] found. It displays as a summary of what was covered.
#[derive(Clone, Debug, derive_more::Display)]
#[must_use = "a hunt fails no test until it is looked at"]
#[display("{}", hunt_summary(findings))]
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

/// A panic is an answer of a kind: the implementation is there, and it has a bug.
fn is_no_answer(found: &Disagreement) -> bool {
    matches!(found, Disagreement::BadAnswer(answer, _) if !matches!(answer, BadAnswer::Panicked(_)))
}

/// A game that plays `moves`, which are legal, and pins where they lead.
fn scenario_of(rules: Rules, moves: &[Move]) -> Game {
    let end = moves.iter().try_fold(rules.start(), |position, &played| position.play(played));
    let mut program = Program { title: Some("Found by hunt".to_owned()), ..Program::new(rules) };
    program.play_all(moves.iter().copied());
    program.pin_end(&end.expect("the moves are legal"), Komi::default());
    Game::built("scenario", program, None)
}
