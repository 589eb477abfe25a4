//! Games drawn as their players know them: in SVG, in a web page and on a colour terminal.

mod board;
mod diagram;
mod graph;
mod html;
mod lines;
mod look;
mod puzzle_page;
mod sheet;
mod terminal;
mod viewer;

use self::board::Board;
use self::lines::Line;
use crate::analysis::{GameReview, claims_a_puzzle};
use crate::interpret::{Ending, Moment, Timeline, Trace};
use crate::program::{Note, Program};
use crate::report::{SideNames, disc_counts, end_of_record, headings, recorded_result, state_of_play};
use crate::rules::{Outcome, Position, Rules, Square};
use crate::text::printable;

pub use diagram::DiagramOptions;
pub(crate) use diagram::diagram;
pub(crate) use graph::graph;
pub(crate) use html::replay_page;
pub(crate) use html::{VIEWER_HTML, VIEWER_SCRIPTS, VIEWER_STYLE};
pub(crate) use puzzle_page::puzzle_page;
pub(crate) use sheet::{Posed, sheet};
pub(crate) use terminal::terminal_board;
pub(crate) use viewer::ViewerData;

/// What pictures show of a game.
pub(crate) struct Scene<'a> {
    program: &'a Program,
    /// The main line first.
    lines: Vec<Line>,
    lacks_branches: bool,
    /// The moves end before the game did, and nobody asked for that.
    stops_short: bool,
    headings: Vec<String>,
    graph: Option<String>,
    mono: bool,
}

impl<'a> Scene<'a> {
    pub fn of(program: &'a Program, trace: &Trace, timeline: &Timeline) -> Scene<'a> {
        let (lines, lacks_branches) = lines::lines(program, trace, timeline);
        let stops_short = trace.ending == Ending::Complete && !trace.is_over;
        Scene {
            program,
            lines,
            lacks_branches,
            stops_short,
            headings: headings(program),
            graph: None,
            mono: false,
        }
    }

    pub fn reviewed(self, review: &GameReview) -> Scene<'a> {
        Scene { graph: Some(graph(review)), ..self }
    }

    pub fn in_mono(self, mono: bool) -> Scene<'a> {
        Scene { mono, ..self }
    }

    fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.lines[0].moments.iter().map(|(moment, _)| moment)
    }

    fn end(&self) -> &(Moment, Note) {
        self.lines[0].moments.last().expect("a game has its start")
    }

    fn board(&self) -> Board {
        Board::of(self.program.rules, self.mono)
    }

    fn names(&self) -> SideNames {
        SideNames::of(self.program.rules, self.mono)
    }

    fn state_at(&self, moment: &Moment) -> String {
        state_of_play(moment, self.program.komi(), self.names())
    }

    fn recorded_result(&self) -> Option<String> {
        recorded_result(self.program, &self.end().0.position, self.names())
    }

    /// What stands under the last position.
    fn captions(&self) -> Vec<String> {
        let (end, _) = self.end();
        let counts = disc_counts(&end.position, |side| self.names().name(side).to_owned());
        match self.recorded_result() {
            Some(result) if self.stops_short && !claims_a_puzzle(self.program) => {
                vec![result, end_of_record(&end.position, self.names())]
            }
            result => [Some(self.state_at(end)), counts, result].into_iter().flatten().collect(),
        }
    }
}

/// A square's place in reading order.
fn index_of(square: Square, rules: Rules) -> usize {
    usize::from(square.row) * usize::from(rules.columns()) + usize::from(square.column)
}

/// A note keeps its line breaks.
fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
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
