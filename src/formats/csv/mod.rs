//! Tables with a column of moves or of boards, as spreadsheets save them.

mod cells;
mod columns;
mod layout;
mod reader;
mod writer;

pub(crate) use reader::{is_plainly_a_table, open};
pub(crate) use writer::{Table, write};
