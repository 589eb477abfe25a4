//! The calls that read or fill NumPy arrays.
//!
//! Python makes the large ones. NumPy asks the system for huge pages, which are much quicker to fill, and it raises
//! `MemoryError` where Rust would abort.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use plyscript::{GameBatch, PlyArrays, Value};
use pyo3::prelude::*;

use crate::position::shape_of;
use crate::settings::{Limits, rules_named, shared_interpreter};
use crate::waiting::wait_for;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Games that are ready to be spread out into arrays.
#[pyclass(frozen, module = "plyscript._native")]
pub struct Batch(pub GameBatch);

#[pymethods]
impl Batch {
    /// The plies, the rows and the columns.
    fn shape(&self) -> (usize, u8, u8) {
        let (rows, columns) = shape_of(self.0.rules());
        (self.0.moves().len(), rows, columns)
    }

    fn moves<'py>(&self, py: Python<'py>) -> Array<'py, i16> {
        PyArray1::from_slice(py, self.0.moves())
    }

    fn winners<'py>(&self, py: Python<'py>) -> Array<'py, i8> {
        PyArray1::from_iter(py, self.0.winners())
    }

    /// How many games were left out, and why the first of them was.
    fn skipped(&self) -> (u64, Option<&str>) {
        (self.0.skipped(), self.0.first_skipped())
    }

    fn write(
        &self,
        py: Python,
        limits: Limits,
        mut board: PyReadwriteArray1<i8>,
        mut legal: PyReadwriteArray1<u8>,
        mut turn: PyReadwriteArray1<i8>,
        mut game: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let interpreter = limits.interpreter();
        let out = PlyArrays {
            board: board.as_slice_mut()?,
            legal: legal.as_slice_mut()?,
            turn: turn.as_slice_mut()?,
            game: game.as_slice_mut()?,
        };
        wait_for(py, &interpreter, || Ok(interpreter.write_plies(&self.0, out)?))
    }
}

/// Games that are ready to be written as one padded array.
#[pyclass(frozen, module = "plyscript._native")]
pub struct RandomGames(plyscript::RandomGames);

#[pymethods]
impl RandomGames {
    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    fn write(&self, py: Python, mut out: PyReadwriteArray1<i16>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        wait_for(py, &shared_interpreter(), || Ok(self.0.write_padded(out)?))
    }
}

#[pyfunction]
pub fn random_games(
    py: Python,
    rules: &str,
    limits: Limits,
    count: usize,
    seed: u64,
) -> PyResult<RandomGames> {
    let (interpreter, rules) = (limits.interpreter(), rules_named(rules)?);
    wait_for(py, &interpreter, || Ok(RandomGames(interpreter.random_games(rules, count, seed)?)))
}

#[pyfunction]
pub fn first_illegal(
    py: Python,
    rules: &str,
    limits: Limits,
    moves: PyReadonlyArray1<i16>,
    width: usize,
    mut out: PyReadwriteArray1<i64>,
) -> PyResult<()> {
    let (interpreter, rules) = (limits.interpreter(), rules_named(rules)?);
    let (moves, out) = (moves.as_slice()?, out.as_slice_mut()?);
    wait_for(py, &interpreter, || Ok(interpreter.first_illegal(rules, moves, width, out)?))
}

/// Gives the values, and which of them are undecided.
#[pyfunction]
pub fn solve_many<'py>(
    py: Python<'py>,
    rules: &str,
    limits: Limits,
    boards: PyReadonlyArray1<i8>,
    turns: PyReadonlyArray1<i8>,
    outcome_only: bool,
) -> PyResult<(Array<'py, i16>, Array<'py, bool>)> {
    let (interpreter, rules) = (limits.interpreter(), rules_named(rules)?);
    let (boards, turns) = (boards.as_slice()?, turns.as_slice()?);
    let values =
        wait_for(py, &interpreter, || Ok(interpreter.solve_many(rules, boards, turns, outcome_only)?))?;
    // What lies under the mask is no game's value, so it shows if the mask is lost.
    let (numbers, undecided): (Vec<_>, Vec<_>) =
        values.into_iter().map(|value| (value.map_or(i16::MIN, Value::number), value.is_none())).unzip();
    Ok((numbers.into_pyarray(py), undecided.into_pyarray(py)))
}
