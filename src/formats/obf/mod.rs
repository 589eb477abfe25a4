//! Bare positions: the lines of an OBF file, and boards that are typed in rows.

mod lines;
mod mail;
mod reader;
mod splitter;
mod writer;

pub(crate) use lines::{column_letters, side_named};
pub(crate) use reader::{Board, read, starts_with_a_board, starts_with_a_caption};
pub(crate) use splitter::splitter;
pub(crate) use writer::write;
