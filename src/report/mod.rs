//! Faults and results, for people and for programs.

mod claim;
mod description;
mod diagnostic;
mod escape;
mod excerpt;
mod game;
mod illegal;
mod json;
mod listing;

pub(crate) use description::{Description, describe};
pub(crate) use diagnostic::{Diagnostic, Painter};
pub(crate) use escape::printable;
pub(crate) use game::{findings, game_name};
pub(crate) use json::{JsonFault, JsonGame, write_json};
