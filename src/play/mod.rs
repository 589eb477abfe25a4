//! A game in progress, for the terminal and the browser alike. It is a script that grows.

mod action;
mod document;
mod edits;
mod live_game;

use crate::program::Strategy;

pub(crate) use action::{PlayAction, Refused};
pub(crate) use document::{Document, OpenGame};
pub(crate) use live_game::{LiveGame, Objection};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Human,
    Computer(Strategy),
}

impl Seat {
    pub fn all() -> impl Iterator<Item = Seat> {
        [Seat::Human].into_iter().chain(Strategy::ALL.map(Seat::Computer))
    }

    pub fn name(self) -> &'static str {
        match self {
            Seat::Human => "human",
            Seat::Computer(strategy) => strategy.name(),
        }
    }

    pub fn named(name: &str) -> Option<Seat> {
        Seat::all().find(|seat| seat.name().eq_ignore_ascii_case(name))
    }
}
