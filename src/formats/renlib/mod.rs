//! RenLib's libraries: one tree of moves on the 15x15 board, with comments and texts on squares.
//!
//! `nodes` takes the bytes apart, and `reader` makes a game with branches of them.

mod nodes;
mod reader;

pub(crate) use nodes::has_header;
pub(crate) use reader::open;
