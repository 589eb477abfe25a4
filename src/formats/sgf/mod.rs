//! The Smart Game Format, for Reversi, gomoku and renju.

mod problems;
mod reader;
mod setup;
mod tree;
mod writer;

pub(crate) use reader::{MARKS, OTHER_PROPERTIES, is_among, open};
pub(crate) use setup::reads_back_as;
pub(crate) use writer::write;
