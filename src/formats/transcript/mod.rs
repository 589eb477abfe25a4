//! Bare moves with one game on each line, as in `f5d6c3`.

mod reader;
mod writer;

pub(crate) use reader::{read_transcript, splitter};
pub(crate) use writer::{moves, write};
