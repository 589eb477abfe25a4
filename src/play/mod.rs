//! The jobs of `play` and `serve`: a game in progress.
//!
//! A `LiveGame` is a script that grows, so whatever is played can be saved and checked. `terminal` holds the
//! dialogue around one, and `page` answers the questions of the board in a browser. Neither reads a keyboard
//! or a socket: the front ends do that.

mod edits;
mod live_game;
mod page;
mod player;
mod terminal;
mod variations;

use crate::search::Strategy;

pub use live_game::LiveGame;
pub(crate) use live_game::Objection;
pub use page::{AnalysisRequest, ArchiveRequest, Archives, Page, PageRequest};
pub use player::BuiltInPlayer;
pub use terminal::{Look, PlayOptions, Terminal, Typed};

/// Who plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// A person, who types the moves.
    #[default]
    Human,
    /// A built-in player.
    Computer(Strategy),
}

impl Seat {
    /// Every choice.
    pub fn all() -> impl Iterator<Item = Seat> {
        [Seat::Human].into_iter().chain(Strategy::ALL.map(Seat::Computer))
    }

    /// The name that `--x` and `--o` take.
    pub fn name(self) -> &'static str {
        match self {
            Seat::Human => "human",
            Seat::Computer(strategy) => strategy.name(),
        }
    }

    /// The reverse of [`Seat::name`], in any letter case.
    pub fn named(name: &str) -> Option<Seat> {
        Seat::all().find(|seat| seat.name().eq_ignore_ascii_case(name))
    }
}
