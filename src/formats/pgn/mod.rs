//! Portable Game Notation, as Othello programs and PlayOK write it.

mod fen;
mod playok;
mod reader;
mod splitter;
mod tags;
mod writer;

pub(crate) use reader::open;
pub(crate) use writer::write;
