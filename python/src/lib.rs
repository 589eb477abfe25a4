//! The native part of the Python package. It only carries calls to the public library and results back.
//!
//! What users see is in `../plyscript/`, which checks the arguments and gives the results their types. The stub of
//! this module is `../plyscript/_native.pyi`.

mod arrays;
mod errors;
mod game;
mod job;
mod position;
mod settings;
mod tasks;
mod waiting;

use pyo3::prelude::*;

/// The native part of plyscript. Use it through the package.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{Batch, RandomGames, first_illegal, random_games, solve_many},
        errors::Fault,
        game::Game,
        job::Job,
        position::Position,
        tasks::{batches, check, hunt, puzzle, read, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const PASS: i16 = plyscript::Move::PASS_NUMBER;

    #[pymodule_export]
    const PADDING: i16 = plyscript::Move::PADDING_NUMBER;
}
