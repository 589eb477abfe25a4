//! The calls that read an input or search a position.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use plyscript::{
    BatchOptions, Fault, Finding, HuntOptions, PuzzleOptions, Replay, SolveOptions, Status, Tally, Visit,
};
use pyo3::prelude::*;

use crate::arrays::Batch;
use crate::errors::{Failure, wrapped};
use crate::game::{Game, json};
use crate::job::{Job, Value, Verdict};
use crate::position::Position;
use crate::settings::{Limits, Reading, duration, rules_named, skipping};
use crate::waiting::wait_for;

/// Sends the games in lists. It fails at a file that cannot be read, as that is no game.
#[pyfunction]
pub fn read(reading: Reading, limits: Limits, skip: Vec<String>) -> PyResult<Job> {
    let (interpreter, input) = reading.open(skipping(limits.interpreter(), &skip)?)?;
    Job::start(interpreter, |interpreter, outlet| {
        let keep = |visit: &mut Visit, games: &mut Vec<Game>| {
            games.push(Game(visit.report()));
            Some(Status::Ok)
        };
        let mut unreadable = None;
        let scanned = interpreter.scan(input, keep, outlet.remarks(), |games| {
            let invalid = games.iter().filter(|game| game.0.status() == Status::Invalid);
            let mut faults = invalid.flat_map(|game| game.0.run().faults(1));
            unreadable = faults.find(Fault::hides_games);
            if unreadable.is_some() {
                ControlFlow::Break(())
            } else {
                outlet.send("games", Value::Games(games))
            }
        });
        unreadable.map_or_else(|| Ok(scanned.map(drop)?), |fault| Err(fault.into()))
    })
}

#[pyfunction]
pub fn batches(
    reading: Reading,
    limits: Limits,
    games: Option<NonZeroUsize>,
    skip_invalid: bool,
) -> PyResult<Job> {
    let (interpreter, input) = reading.open(limits.interpreter())?;
    let mut options = BatchOptions::default();
    options.games = games;
    options.skip_invalid = skip_invalid;
    Job::start(interpreter, move |interpreter, outlet| {
        let send = |batch| outlet.send("batch", Value::Batch(Batch(batch)));
        Ok(interpreter.batches(input, options, outlet.remarks(), send)?)
    })
}

#[pyfunction]
pub fn check(
    reading: Reading,
    limits: Limits,
    skip: Vec<String>,
    symmetries: bool,
    asks: bool,
) -> PyResult<Job> {
    let (interpreter, input) = reading.open(skipping(limits.interpreter(), &skip)?)?;
    Job::start(
        if symmetries { interpreter.symmetries() } else { interpreter },
        move |interpreter, mut outlet| {
            let report = if asks { outlet.asked_by(interpreter) } else { interpreter }.check(input);
            let _ =
                report.remarks().try_for_each(|remark| outlet.send("remark", Value::Text(remark.to_owned())));
            let verdict = Verdict {
                status: report.status().as_str(),
                summary: report.tally().to_string(),
                faults: wrapped(report.faults()),
                counts: counts_of(report.tally()),
                scenario: None,
            };
            let _ = outlet.send("verdict", Value::Verdict(verdict));
            Ok(())
        },
    )
}

fn counts_of(tally: &Tally) -> Vec<(&'static str, u64)> {
    vec![
        ("files", tally.files),
        ("games", tally.games),
        ("failed", tally.failed),
        ("invalid", tally.invalid),
        ("undecided", tally.undecided),
        ("declined", tally.declined),
        ("unfinished", tally.unfinished),
        ("claims", tally.claims),
        ("claims_asked", tally.claims_asked()),
        ("skipped", tally.skipped),
        ("known", tally.known),
    ]
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct HuntKeywords {
    games: usize,
    seed: u64,
    vary: bool,
    skip: Vec<String>,
    known: Option<Reading>,
}

#[pyfunction]
pub fn hunt(rules: &str, limits: Limits, keywords: HuntKeywords) -> PyResult<Job> {
    let rules = rules_named(rules)?;
    let known = keywords.known.map(|reading| reading.open(limits.interpreter())).transpose()?;
    let mut options = HuntOptions::default();
    options.games = keywords.games;
    options.seed = keywords.seed;
    options.vary = keywords.vary;
    Job::start(skipping(limits.interpreter(), &keywords.skip)?, move |interpreter, mut outlet| {
        if let Some((reader, input)) = known {
            let keep = |game: Result<_, _>| {
                game.map(|game| options.known.push(game))
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            };
            reader
                .cancelled_by(interpreter.canceller())
                .read(input, keep)
                .break_value()
                .map_or(Ok(()), Err)?;
        }
        let hunt = outlet.asked_by(interpreter).hunt_with(rules, &options, drop)?;
        let verdict = Verdict {
            status: hunt.status().as_str(),
            summary: hunt.to_string(),
            faults: wrapped(hunt.faults()),
            counts: Vec::new(),
            scenario: hunt.scenario().map(str::to_owned),
        };
        let _ = outlet.send("verdict", Value::Verdict(verdict));
        Ok(())
    })
}

/// What is to be searched. A game brings its komi, its claims and the moves that reach its last position.
#[derive(FromPyObject)]
pub enum Searched {
    Position(Py<Position>),
    Game(Py<Game>),
}

impl Searched {
    fn replay(&self) -> Result<Replay, Failure> {
        match self {
            Searched::Position(position) => Ok(position.get().replay()),
            Searched::Game(game) => game.get().whole_replay().cloned(),
        }
    }
}

/// Gives the solution as JSON and as text.
#[pyfunction]
pub fn solve(
    py: Python,
    searched: Searched,
    limits: Limits,
    every_move: bool,
    outcome_only: bool,
) -> PyResult<(String, String)> {
    let (interpreter, replay) = (limits.interpreter(), searched.replay()?);
    let mut options = SolveOptions::default();
    options.every_move = every_move;
    options.outcome_only = outcome_only;
    wait_for(py, &interpreter, || {
        let solution = interpreter.solve_game(&replay, &options);
        Ok((json(&solution), solution.text(false)))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PuzzleKeywords {
    goal: Option<String>,
    strict: bool,
    composed: bool,
    tries: bool,
    mend: bool,
    reach_limit: Option<f64>,
}

/// Gives the judgement as JSON and as text, then its status and its remarks.
#[pyfunction]
pub fn puzzle(
    py: Python,
    searched: Searched,
    limits: Limits,
    keywords: PuzzleKeywords,
) -> PyResult<(String, String, &'static str, Vec<String>)> {
    let (interpreter, replay) = (limits.interpreter(), searched.replay()?);
    let mut options = PuzzleOptions::default();
    options.goal = keywords.goal.map(|goal| goal.parse().map_err(Failure::of_argument)).transpose()?;
    options.strict = keywords.strict;
    options.composed = keywords.composed;
    options.tries = keywords.tries;
    options.mend = keywords.mend;
    options.reach_limit = duration(keywords.reach_limit);
    wait_for(py, &interpreter, || {
        let puzzle = interpreter.judge_puzzle(&replay, &options).map_err(Failure::of_argument)?;
        Ok((json(&puzzle), puzzle.text(false), puzzle.status().as_str(), puzzle.remarks()))
    })
}
