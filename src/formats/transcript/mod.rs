//! Bare moves with one game on each line, as in `f5d6c3`.

mod columns;
mod lines;
mod reader;
mod writer;

pub(crate) use reader::{open, read_transcript};
pub(crate) use writer::{moves, write};
