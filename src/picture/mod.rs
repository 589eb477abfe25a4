//! Games drawn as their players know them: in SVG, in a web page and on a colour terminal.
//!
//! A `Scene` is what a picture shows of a game. The viewer in `web/` knows no rules, and draws the positions
//! that it is given. The jobs build their own pages from these parts.

mod board;
mod caption;
mod diagram;
mod html;
mod lines;
mod look;
mod replay_page;
mod terminal;
mod viewer;

use self::caption::{end_of_record, recorded_result};
use self::lines::Line;
pub(crate) use self::lines::MOST_BRANCH_MOVES;
use crate::game::{Replay, headings};
use crate::interpret::{Ending, Moment};
use crate::language::{FaultCode, Note, Program, RawFault, claims_a_puzzle};
use crate::rules::{Outcome, Position, Rules, SideNames, Square};
use crate::text::printable;

pub(crate) use board::{Board, SVG_ATTRIBUTES};
pub(crate) use caption::{disc_counts, side_name, state_of_play, unusual_rules};
pub use diagram::DiagramOptions;
pub(crate) use diagram::{diagram, diagram_pieces};
pub(crate) use html::{VIEWER_HTML, VIEWER_SCRIPTS, VIEWER_STYLE, page, replay_page, script, viewer_modules};
pub(crate) use replay_page::IndexEntry;
pub use replay_page::ReplayPage;
pub(crate) use terminal::terminal_board;
pub(crate) use viewer::{BoardData, ViewerData, foul_indexes, label_indexes, viewer_cells, winning_indexes};

/// What pictures show of a game.
pub(crate) struct Scene<'a> {
    pub(crate) program: &'a Program,
    /// The main line first.
    lines: Vec<Line>,
    lacks_branches: bool,
    /// The moves end before the game did, and nobody asked for that.
    stops_short: bool,
    /// An illegal move has cut the game short.
    is_refused: bool,
    pub(crate) headings: Vec<String>,
    graph: Option<String>,
    mono: bool,
}

impl<'a> Scene<'a> {
    /// Adds an SVG picture, which the replay shows under the board.
    pub fn with_graph(self, graph: String) -> Scene<'a> {
        Scene { graph: Some(graph), ..self }
    }

    pub fn in_mono(self, mono: bool) -> Scene<'a> {
        Scene { mono, ..self }
    }

    fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.lines[0].moments.iter().map(|(moment, _)| moment)
    }

    pub(crate) fn end(&self) -> &(Moment, Note) {
        self.lines[0].moments.last().expect("a game has its start")
    }

    pub(crate) fn board(&self) -> Board {
        Board::of(self.program.rules, self.mono)
    }

    pub(crate) fn names(&self) -> SideNames {
        SideNames::of(self.program.rules, self.mono)
    }

    fn state_at(&self, moment: &Moment) -> String {
        state_of_play(moment, self.program.komi(), self.names())
    }

    fn recorded_result(&self) -> Option<String> {
        recorded_result(self.program, &self.end().0.position, self.names())
    }

    /// Whether its last position is set as a puzzle, so that a diagram must give nothing away.
    pub(crate) fn is_a_puzzle(&self) -> bool {
        claims_a_puzzle(self.program) && !self.end().0.position.is_over()
    }

    /// What stands under the last position.
    pub(crate) fn captions(&self) -> Vec<String> {
        let (end, _) = self.end();
        let counts = disc_counts(&end.position, |side| self.names().name(side).to_owned());
        let captions = match self.recorded_result().filter(|_| !self.is_a_puzzle()) {
            Some(result) if self.stops_short => vec![result, end_of_record(&end.position, self.names())],
            result => [Some(self.state_at(end)), counts, result].into_iter().flatten().collect(),
        };
        let rules = self.program.rules;
        // A renju diagram shows what it is by its fouls, unless it hides them.
        let rules = unusual_rules(rules).filter(|_| !rules.has_fouls() || self.is_a_puzzle());
        captions.into_iter().chain(rules).collect()
    }
}

/// A square's place in reading order.
pub(super) fn index_of(square: Square, rules: Rules) -> usize {
    usize::from(square.row) * usize::from(rules.columns()) + usize::from(square.column)
}

/// A note keeps its line breaks.
pub(super) fn printable_lines(text: &str) -> String {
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
pub(super) fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    html_escape::encode_text(&printable(text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Replay {
    /// The last position as an SVG diagram, with the game's title and players.
    ///
    /// ```
    /// use plyscript::{DiagramOptions, Interpreter, Script};
    ///
    /// let script = Script::parse("game reversi; f5 d6 c3")?;
    /// let mut options = DiagramOptions::default();
    /// options.numbers = true;
    /// assert!(Interpreter::new().replay(&script.games()[0]).svg(options).contains("White to move."));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn svg(&self, options: DiagramOptions) -> String {
        diagram(&self.scene().in_mono(options.mono), options)
    }

    /// One HTML file that replays the game offline, with its notes and branches.
    pub fn html(&self) -> String {
        replay_page(&self.scene())
    }

    /// The same as [`Replay::html`], in black and white.
    pub fn html_in_mono(&self) -> String {
        replay_page(&self.scene().in_mono(true))
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        let program = self.program();
        let trace = &self.run.trace;
        let (lines, lacks_branches) = lines::lines(program, trace, &self.timeline);
        let is_illegal =
            |fault: &RawFault| fault.branch.is_none() && matches!(fault.code(), FaultCode::Illegal(_));
        Scene {
            program,
            lines,
            lacks_branches,
            stops_short: trace.ending == Ending::Complete && !trace.is_over,
            is_refused: trace.faults.iter().any(is_illegal),
            headings: headings(program),
            graph: None,
            mono: false,
        }
    }
}
