//! Othello Quest's games, as its server gives them: a JSON object each, alone, a line each or in a list.

mod reader;
mod splitter;

pub(crate) use reader::{open, starts_like_quest};
