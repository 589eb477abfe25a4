//! The call that hunts, and what it found.

use std::ops::ControlFlow;

use super::hunter::{Hunter, Stop, Totals};
use super::pin::{Pinned, Pinner, shown_by, written};
use super::symptom::KnownBugs;
use super::words::hunt_summary;
use crate::engine::Trial;
use crate::game::{Fault, Game};
use crate::interpret::Settings;
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice};
use crate::language::Status;
use crate::rules::Rules;

/// How [`Interpreter::hunt_with`] hunts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HuntOptions {
    /// The most games to send, and the most illegal moves. The default is 1,000.
    pub games: usize,
    /// Another seed chooses other games.
    pub seed: u64,
    /// Also tries set-up positions and other sizes, as far as the implementation plays them.
    pub vary: bool,
    /// Scenarios of earlier hunts. The kinds of bug that they still show are passed over.
    pub known: Vec<Game>,
}

impl Default for HuntOptions {
    fn default() -> HuntOptions {
        HuntOptions { games: 1000, seed: 0, vary: false, known: Vec::new() }
    }
}

impl Interpreter {
    /// Looks for a rule that the implementation gets wrong, in at most so many games and as many illegal moves.
    ///
    /// # Errors
    /// If none has been named, with [`Interpreter::against`] or [`Interpreter::against_program`].
    pub fn hunt(&self, rules: Rules, games: usize, seed: u64) -> Result<Hunt, Error> {
        self.hunt_with(rules, &HuntOptions { games, seed, ..HuntOptions::default() }, drop)
    }

    /// The same with more options. Progress goes to `notify`.
    ///
    /// # Errors
    /// As for [`Interpreter::hunt`].
    pub fn hunt_with(
        &self,
        rules: Rules,
        options: &HuntOptions,
        mut notify: impl FnMut(Notice),
    ) -> Result<Hunt, Error> {
        let subject = self.settings.subject.as_deref();
        let subject =
            subject.ok_or_else(|| Error::new(ErrorKind::Usage, "there is no implementation to test"))?;
        let interpreter = self.for_scenarios();
        let mut known = KnownBugs::none(rules);
        for game in options.known.iter().filter(|game| game.rules().variant() == rules.variant()) {
            shown_by(&interpreter.replay(game)).for_each(|(found, start)| known.add(found, &start));
        }
        if !options.known.is_empty() {
            subject.restart();
        }
        let mut hunter = Hunter {
            settings: &self.settings,
            session: subject.session(self.settings.limits.time),
            known: &mut known,
            notify: &mut notify,
            totals: Totals::default(),
            history: Vec::new(),
            breakdowns: 0,
        };
        let stop = hunter.hunt(rules, options);
        let totals = std::mem::take(&mut hunter.totals);
        drop(hunter);
        let ending = match stop {
            ControlFlow::Continue(()) if totals.coverage.counts().keys().all(|kind| kind.is_illegal()) => {
                Ending::NothingCompared
            }
            ControlFlow::Continue(()) => Ending::NothingFound,
            ControlFlow::Break(Stop::Cancelled) => Ending::Cancelled,
            ControlFlow::Break(Stop::TooManyKnownBreakdowns) => Ending::TooManyKnownBreakdowns,
            ControlFlow::Break(Stop::Untestable(found)) => {
                Ending::Untestable(written(&[], &Trial::legal(rules.start(), Vec::new()), &found, None).fault)
            }
            ControlFlow::Break(Stop::Found(history, found)) => {
                let (trial, earlier) = history.split_last().expect("a bug shows in some trial");
                match (Pinner { interpreter: &interpreter, subject, known: &known })
                    .pin(earlier, trial, &found)
                {
                    Some(pinned) => Ending::Found(pinned),
                    None => Ending::NotReproducible(written(&[], trial, &found, None).fault),
                }
            }
        };
        Ok(Hunt { totals, ending })
    }

    /// One that runs whole games against the same implementation, and needs no search or engine.
    fn for_scenarios(&self) -> Interpreter {
        let Settings { subject, limits, skip_illegal, .. } = self.settings.clone();
        let settings = Settings {
            subject,
            limits,
            skip_illegal,
            skip_search: true,
            skip_engine: true,
            ..Settings::default()
        };
        Interpreter { settings, ..self.clone() }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Ending {
    NothingFound,
    /// The answers showed too little, or a known bug came first in every game.
    NothingCompared,
    Found(Pinned),
    NotReproducible(Fault),
    /// The program does not play the game, or never answers.
    Untestable(Fault),
    TooManyKnownBreakdowns,
    Cancelled,
}

/// What [`Interpreter::hunt`] found. It displays as a summary of what was covered.
#[derive(Clone, Debug, derive_more::Display)]
#[must_use = "a hunt fails no test until it is looked at"]
#[display("{}", hunt_summary(totals, ending))]
pub struct Hunt {
    totals: Totals,
    ending: Ending,
}

impl Hunt {
    /// Failed if the implementation went wrong in a new way. Invalid if it never answers. Undecided if it does
    /// not play the game, showed nothing that could be compared, or was not asked to the end.
    pub fn status(&self) -> Status {
        match &self.ending {
            Ending::NothingFound => Status::Ok,
            Ending::Found(_) | Ending::NotReproducible(_) => Status::Failed,
            Ending::Untestable(fault) => fault.code().status(),
            Ending::NothingCompared | Ending::TooManyKnownBreakdowns | Ending::Cancelled => Status::Undecided,
        }
    }

    /// A short script that holds, and on which the implementation went wrong again in a fresh process.
    pub fn scenario(&self) -> Option<&str> {
        if let Ending::Found(pinned) = &self.ending { Some(&pinned.text) } else { None }
    }

    /// What went wrong, shown in that script.
    pub fn faults(&self) -> &[Fault] {
        match &self.ending {
            Ending::Found(Pinned { fault, .. })
            | Ending::NotReproducible(fault)
            | Ending::Untestable(fault) => std::slice::from_ref(fault),
            _ => &[],
        }
    }
}
