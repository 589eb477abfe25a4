//! From a disagreement to a short scenario that shows it in a fresh process.

use super::scenario::scenario_of;
use super::shorten::{cut_after, shortened};
use super::symptom::{KnownBugs, Symptom};
use crate::engine::{Subject, Trial};
use crate::game::{Fault, Game, Replay};
use crate::interpret::disagreement_fault;
use crate::interpreter::Interpreter;
use crate::language::{Disagreement, Disagreements, Problem, RawFault};
use crate::rules::Position;

/// Each try at doing without some of the earlier games takes a new process.
const MOST_TRIES_WITH_FEWER_GAMES: usize = 30;

/// A scenario, and its fault.
#[derive(Clone, Debug)]
pub(super) struct Pinned {
    pub text: String,
    pub fault: Fault,
    /// How long the line that shows the bug is, and how many must be sent before it.
    pub plies: usize,
    pub earlier_games: usize,
}

pub(super) struct Pinner<'a> {
    pub interpreter: &'a Interpreter,
    pub subject: &'a Subject,
    pub known: &'a KnownBugs,
}

impl Pinner<'_> {
    /// `found` showed in `trial`, in a process that had been sent the `earlier` ones. `None` if it never shows again.
    pub fn pin(&self, earlier: &[Trial], trial: &Trial, found: &Disagreement) -> Option<Pinned> {
        let cut = found.plies().map_or_else(|| trial.clone(), |plies| cut_after(trial, plies));
        // An implementation in this process has no fresh start, but it may now fail what it has passed.
        if self.subject.program().is_none() && earlier.first().is_some_and(|first| self.ask(first).is_some())
        {
            return self.confirmed(earlier, &cut);
        }
        self.subject.restart();
        match self.ask(trial) {
            Some(found) => {
                let short = shortened(trial.clone(), found, |line| self.ask(line));
                [&short, &cut, trial].into_iter().find_map(|line| self.confirmed(&[], line))
            }
            None => [&cut, trial].into_iter().find_map(|line| self.with_earlier_games(earlier, line)),
        }
    }

    fn ask(&self, trial: &Trial) -> Option<Disagreement> {
        let comparison = self.subject.session(self.interpreter.settings.limits.time).compare(trial);
        self.known.first_new(&comparison.found, &trial.start).map(|(found, _)| found.clone())
    }

    /// Keeps as few of the `earlier` trials as it finds to be needed.
    fn with_earlier_games(&self, earlier: &[Trial], trial: &Trial) -> Option<Pinned> {
        let mut pinned = self.confirmed(earlier, trial)?;
        let mut needed = earlier.to_vec();
        let mut stretch = needed.len().div_ceil(2);
        let mut first = 0;
        for _ in 0..MOST_TRIES_WITH_FEWER_GAMES {
            if first >= needed.len() {
                first = 0;
                stretch /= 2;
            }
            if stretch == 0 {
                break;
            }
            let fewer = [&needed[..first], &needed[needed.len().min(first + stretch)..]].concat();
            match self.confirmed(&fewer, trial) {
                Some(better) => {
                    pinned = better;
                    needed = fewer;
                    stretch = stretch.min(needed.len().div_ceil(2));
                }
                None => first += stretch,
            }
        }
        Some(pinned)
    }

    /// Runs the scenario as `check --against` would, in a fresh process.
    fn confirmed(&self, earlier: &[Trial], trial: &Trial) -> Option<Pinned> {
        self.subject.restart();
        let replays: Vec<Replay> =
            scenario_of(earlier, trial, None).iter().map(|game| self.interpreter.replay(game)).collect();
        let mut found =
            replays.last()?.run().trace.faults.iter().filter_map(disagreements).flat_map(Disagreements::all);
        let (found, symptom) = self.known.first_new(&mut found, &trial.start)?;
        Some(written(earlier, trial, found, Some(symptom)))
    }
}

/// The scenario of some trials, with `found` as a fault of the last.
pub(super) fn written(
    earlier: &[Trial],
    trial: &Trial,
    found: &Disagreement,
    symptom: Option<Symptom>,
) -> Pinned {
    let games = scenario_of(earlier, trial, symptom);
    let replay = Interpreter::new().replay(games.last().expect("a scenario has a game"));
    let program = replay.program();
    let fault = match (found.plies(), program.statements.last()) {
        // The claim of an illegal move is the last statement.
        (Some(plies), Some(last)) if plies > trial.moves.len() => {
            RawFault::new(last.span, Problem::Disagreement(found.clone().into()))
        }
        _ => disagreement_fault(found.clone().into(), program, None, replay.run().trace),
    };
    Pinned {
        text: games.iter().map(Game::text).collect::<Vec<_>>().join("\n"),
        fault: Fault::in_game(&replay.run().game, &fault),
        plies: trial.moves.len() + usize::from(trial.illegal.is_some()),
        earlier_games: earlier.len(),
    }
}

fn disagreements(fault: &RawFault) -> Option<&Disagreements> {
    if let Problem::Disagreement(found) = &*fault.problem { Some(found) } else { None }
}

/// Every disagreement in a game that has been run, known to fail or not, with the start of its line.
pub(super) fn shown_by(replay: &Replay) -> impl Iterator<Item = (&Disagreement, Position)> {
    let trace = replay.run().trace;
    let faults = trace.faults.iter().chain(trace.known.iter().map(|known| &known.fault));
    faults.flat_map(|fault| {
        let start = replay.program().start_of(fault.branch);
        disagreements(fault).into_iter().flat_map(Disagreements::all).map(move |found| (found, start))
    })
}
