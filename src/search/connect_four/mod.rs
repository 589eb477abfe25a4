//! Connect Four on one word, for boards of up to 8 columns and 4 to 7 rows.

mod board;
pub(super) mod book;
mod children;
mod outcomes;
mod prover;
mod table;

pub(super) use prover::ConnectFour;
pub(super) use table::Table;
