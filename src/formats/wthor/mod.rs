//! The French federation's binary archive, with its two files of names.
//!
//! `reader` and `writer` see to one game's record. `database` gathers the records under one year and one
//! depth. `name_file` reads the names, `name_target` decides where new ones go, and `numbering` numbers them.

mod database;
mod name_file;
mod name_target;
mod numbering;
mod reader;
mod writer;

pub(crate) use database::{Database, ExistingArchive, Solver, Unsolved};
pub(crate) use name_file::{NameCache, NameFiles};
pub(crate) use reader::{GAME_BYTES, HEADER_BYTES, has_header, open};
pub(crate) use writer::write;
