//! One game that has been read and run.

use plyscript::{GameReport, Replay};
use pyo3::prelude::*;

use crate::errors::{Failure, Fault, wrapped};
use crate::position::{Position, svg, winner_name};

/// A game, valid or not. What an invalid one lacks raises its fault.
#[pyclass(frozen, module = "plyscript._native")]
pub struct Game(pub GameReport);

#[pymethods]
impl Game {
    fn json(&self) -> String {
        json(&self.0.run())
    }

    fn status(&self) -> &'static str {
        self.0.status().as_str()
    }

    fn faults(&self) -> Vec<Fault> {
        wrapped(&self.0.run().faults(usize::MAX))
    }

    fn position(&self) -> Result<Position, Failure> {
        Ok(Position(self.replay()?.position()))
    }

    fn positions(&self) -> Result<Vec<Position>, Failure> {
        Ok(self.replay()?.positions().map(Position).collect())
    }

    fn outcome(&self) -> Option<String> {
        self.0.replay()?.outcome().map(winner_name)
    }

    fn svg(&self, numbers: bool, legal: bool) -> Result<String, Failure> {
        Ok(svg(self.replay()?, numbers, legal))
    }

    fn html(&self) -> Result<String, Failure> {
        Ok(self.replay()?.html())
    }
}

impl Game {
    fn replay(&self) -> Result<&Replay, Failure> {
        self.0.replay().ok_or_else(|| self.0.run().faults(1).remove(0).into())
    }

    /// The same, unless the game stopped before the position that was meant.
    pub fn whole_replay(&self) -> Result<&Replay, Failure> {
        let replay = self.replay()?;
        replay.stopped_by().map_or(Ok(replay), |fault| Err(fault.into()))
    }
}

pub fn json(value: &impl serde::Serialize) -> String {
    let mut out = Vec::new();
    plyscript::write_json(&mut out, value);
    String::from_utf8_lossy(&out).into_owned()
}
