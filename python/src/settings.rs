//! From Python's keywords to an interpreter and its input. `_options.py` has checked their types and ranges.

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use plyscript::{Cancel, Format, Input, Interpreter, Player, Rules, Selection};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::Failure;
use crate::position::Position;

/// One that keeps the search tables from call to call, and that can be cancelled alone.
pub fn shared_interpreter() -> Interpreter {
    static SHARED: LazyLock<Interpreter> = LazyLock::new(Interpreter::new);
    SHARED.clone().cancelled_by(Cancel::default())
}

pub fn rules_named(text: &str) -> Result<Rules, Failure> {
    text.parse().map_err(Failure::of_argument)
}

pub fn side_named(name: &str) -> Result<Player, Failure> {
    match name.to_ascii_lowercase().as_str() {
        "x" | "black" => Ok(Player::X),
        "o" | "white" => Ok(Player::O),
        _ => {
            Err(Failure::of_usage(format!("{name:?} is no side; write \"X\", \"O\", \"black\" or \"white\"")))
        }
    }
}

/// What a call may spend.
#[derive(FromPyObject)]
pub struct Limits {
    threads: Option<NonZeroUsize>,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
}

impl Limits {
    pub fn interpreter(&self) -> Interpreter {
        let interpreter = match duration(self.time_limit) {
            Some(limit) => shared_interpreter().time_limit(limit),
            None => shared_interpreter().no_time_limit(),
        };
        given(
            given(interpreter, self.threads, Interpreter::threads),
            self.node_limit,
            Interpreter::node_limit,
        )
    }
}

/// A time too long to count is no limit.
pub fn duration(seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds?).ok()
}

fn given<T, V>(built: T, value: Option<V>, apply: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => apply(built, value),
        None => built,
    }
}

/// Where the games are, how to read them, and which are wanted.
#[derive(FromPyObject)]
pub struct Reading {
    sources: Vec<Source>,
    format: Option<String>,
    rules: Option<String>,
    column: Option<String>,
    encoding: Option<String>,
    ply: Option<usize>,
    empties: Option<u32>,
    numbers: Vec<(u64, u64)>,
    conditions: Vec<String>,
    players: Vec<String>,
    colour: Option<String>,
    through: Option<Through>,
    title: Option<String>,
}

#[derive(FromPyObject)]
enum Source {
    Held(String, PyBackedBytes),
    Path(PathBuf),
}

#[derive(FromPyObject)]
enum Through {
    Position(Py<Position>),
    Text(String),
}

impl Reading {
    pub fn open(&self, interpreter: Interpreter) -> Result<(Interpreter, Input<'static>), Failure> {
        let rules = self.rules.as_deref().map(rules_named).transpose()?;
        let mut interpreter = given(interpreter, rules, Interpreter::rules);
        interpreter = given(interpreter, self.column.as_deref(), Interpreter::column);
        interpreter = given(interpreter, self.ply, Interpreter::stop_at_ply);
        interpreter = given(interpreter, self.empties, Interpreter::stop_at_empties);
        if let Some(label) = &self.encoding {
            let unknown =
                || Failure::of_usage(format!("{label:?} is no encoding; write one such as \"shift_jis\""));
            interpreter = interpreter.encoding(label).ok_or_else(unknown)?;
        }
        let selection = self.selection(&interpreter)?;
        Ok((interpreter.select(selection), self.input()?))
    }

    fn input(&self) -> Result<Input<'static>, Failure> {
        let input = self.sources.iter().map(|source| match source {
            Source::Held(name, bytes) => Input::reader(name, Cursor::new(bytes.to_vec())),
            Source::Path(path) => path.into(),
        });
        Ok(given(input.collect(), self.format.as_deref().map(format_named).transpose()?, Input::format))
    }

    fn selection(&self, interpreter: &Interpreter) -> Result<Selection, Failure> {
        let mut all = given(Selection::new(), self.title.as_deref(), Selection::title);
        all = self.numbers.iter().fold(all, |all, &(first, last)| all.numbers(first..=last));
        for written in &self.conditions {
            all = all
                .condition(written)
                .map_err(|advice| Failure::of_usage(format!("{written:?}: {advice}")))?;
        }
        let mut side = self.colour.as_deref().map(side_named).transpose()?;
        for name in &self.players {
            all = match side.take() {
                Some(side) => all.player_as(name, side),
                None => all.player(name),
            };
        }
        Ok(match &self.through {
            Some(Through::Position(position)) => all.through(position.get().0),
            Some(Through::Text(text)) => all.through(interpreter.named_position("through", text)?),
            None => all,
        })
    }
}

fn format_named(name: &str) -> Result<Format, Failure> {
    Format::all().find(|format| format.name() == name).ok_or_else(|| {
        let names: Vec<_> = Format::all().map(Format::name).collect();
        Failure::of_usage(format!("{name:?} is no format; the formats are {}", names.join(", ")))
    })
}

pub fn skipping(interpreter: Interpreter, kinds: &[String]) -> Result<Interpreter, Failure> {
    kinds.iter().try_fold(interpreter, |interpreter, kind| match kind.as_str() {
        "search" => Ok(interpreter.skip_search()),
        "engine" => Ok(interpreter.skip_engine()),
        "illegal" => Ok(interpreter.skip_illegal()),
        "unsupported" => Ok(interpreter.skip_unsupported()),
        _ => Err(Failure::of_usage(format!(
            "{kind:?} cannot be skipped; the kinds are search, engine, illegal and unsupported"
        ))),
    })
}
