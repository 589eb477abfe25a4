//! Games drawn as their players know them: in SVG, in a web page and on a colour terminal.

mod board;
mod diagram;
mod graph;
mod html;
mod look;
#[cfg(feature = "cli")]
mod terminal;
mod viewer;

use crate::analysis::GameReview;
use crate::interpret::{Moment, Replay, Timeline};
use crate::program::{Note, Program};
use crate::report::headings;
use crate::rules::{Outcome, Position, Square};
use crate::text::printable;

pub use diagram::DiagramOptions;
pub(crate) use diagram::diagram;
pub(crate) use html::replay_page;
#[cfg(feature = "cli")]
pub(crate) use html::{VIEWER_HTML, VIEWER_SCRIPT, VIEWER_STYLE};
#[cfg(feature = "cli")]
pub(crate) use terminal::terminal_board;
pub(crate) use viewer::ViewerData;

/// What pictures show of a game.
pub(crate) struct Scene {
    /// The start, then one for each ply of the main line.
    moments: Vec<Moment>,
    headings: Vec<String>,
    notes: Vec<Note>,
    graph: Option<String>,
}

impl Scene {
    pub fn of(program: &Program, replay: &Replay, timeline: &Timeline) -> Scene {
        Scene {
            moments: timeline.moments(),
            headings: headings(program),
            notes: replay.notes(program),
            graph: None,
        }
    }

    pub fn reviewed(self, review: &GameReview) -> Scene {
        Scene { graph: Some(graph::graph(review)), ..self }
    }

    fn end(&self) -> &Moment {
        self.moments.last().expect("a game has its start")
    }
}

/// The lines of a foul count as the winner's.
fn winning_line(position: &Position) -> Vec<Square> {
    if let Some(stones) = position.foul_stones() {
        return stones.squares().collect();
    }
    match position.outcome() {
        Some(Outcome::Won(winner)) => position.line_of(winner).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// A user's text as the content of an SVG or HTML element.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    html_escape::encode_text(&printable(text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
