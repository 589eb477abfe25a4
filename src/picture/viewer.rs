//! A whole game as data for `web/viewer.js`, which knows no rules. Its own `ViewerData` mirrors this.

use serde::Serialize;

use super::diagram::short_label;
use super::{Board, Scene, index_of, printable_lines, unusual_rules};
use crate::interpret::Moment;
use crate::language::{Mark, Note};
use crate::rules::{Grid, Player, Position, Rules, SideNames, Square, State};
use crate::text::{printable, shortened};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ViewerData {
    #[serde(flatten)]
    pub(super) board: BoardData,
    /// Who played each side, if the game says.
    players: [Option<String>; 2],
    headings: Vec<String>,
    /// The recorded result where the board does not give it, unusual rules, and that an illegal move ends the moves.
    result: Option<String>,
    has_score: bool,
    /// Of the main line.
    frames: Vec<Frame>,
    branches: Vec<Branch>,
    lacks_branches: bool,
    /// Of a review, in SVG like the board.
    graph: Option<String>,
}

/// What `web/board.js` needs to draw a game's positions.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BoardData {
    pub(super) rules: String,
    variant: &'static str,
    columns: u8,
    rows: u8,
    discs_fall: bool,
    /// An SVG picture with no user's text in it.
    pub(super) board: String,
    sides: [&'static str; 2],
}

impl BoardData {
    pub fn of(rules: Rules, mono: bool) -> BoardData {
        BoardData {
            rules: rules.to_string(),
            variant: rules.variant().name(),
            columns: rules.columns(),
            rows: rules.rows(),
            discs_fall: rules.discs_fall(),
            board: Board::of(rules, mono).blank(),
            sides: SideNames::of(rules, mono).0,
        }
    }
}

#[derive(Serialize)]
struct Branch {
    /// Among the game's branches, of which some may not be shown.
    number: u32,
    title: Option<String>,
    /// The line that it leaves: 0 is the main line, and the branches count from 1.
    parent: usize,
    /// Where it leaves that, from the start of the game.
    ply: usize,
    /// The first is that of the fork.
    frames: Vec<Frame>,
}

/// Squares are numbered in reading order, and sides as X 0 and O 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    /// For each square `X`, `O`, `.`, or `+` for a legal move.
    cells: String,
    played: Option<String>,
    by: Option<usize>,
    last: Option<usize>,
    winning_line: Vec<usize>,
    /// Where a Black stone would be a foul.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fouls: Vec<usize>,
    turn: Option<usize>,
    counts: [u32; 2],
    message: String,
    mark: Option<&'static str>,
    note: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<(usize, String)>,
}

impl ViewerData {
    pub fn of(scene: &Scene) -> ViewerData {
        let rules = scene.program.rules;
        let frames = |moments: &[(Moment, Note)]| {
            moments.iter().map(|(moment, note)| Frame::of(moment, note, scene)).collect()
        };
        let branches = scene.lines.iter().filter_map(|line| {
            let (parent, ply) = line.fork?;
            let title = line.title.as_deref().map(printable_lines);
            Some(Branch { number: line.number?, title, parent, ply, frames: frames(&line.moments) })
        });
        let refusal = scene
            .is_refused
            .then(|| "The record goes on with an illegal move, so the replay stops before it.".to_owned());
        let unusual = unusual_rules(rules).filter(|_| !rules.has_fouls());
        let remarks: Vec<String> =
            [refusal, scene.recorded_result(), unusual].into_iter().flatten().collect();
        ViewerData {
            board: BoardData::of(rules, scene.mono),
            headings: scene.headings.iter().map(|heading| printable(heading).into_owned()).collect(),
            players: Player::BOTH
                .map(|side| scene.program.player(side).map(|name| printable(&shortened(name)).into_owned())),
            result: (!remarks.is_empty()).then(|| printable_lines(&remarks.join(" "))),
            has_score: rules.has_score(),
            graph: scene.graph.clone(),
            frames: frames(&scene.lines[0].moments),
            branches: branches.collect(),
            lacks_branches: scene.lacks_branches,
        }
    }
}

impl Frame {
    fn of(moment: &Moment, note: &Note, scene: &Scene) -> Frame {
        let position = &moment.position;
        let rules = moment.position.rules();
        Frame {
            cells: viewer_cells(position),
            played: moment.ply.map(|(_, played)| rules.name(played).to_string()),
            by: moment.ply.map(|(side, _)| side.index()),
            last: moment.last_placed.map(|square| index_of(square, rules)),
            winning_line: winning_indexes(position),
            fouls: foul_indexes(position),
            turn: position.turn().map(Player::index),

            counts: position.counts(),
            message: scene.state_at(moment),
            mark: note.mark.map(Mark::as_str),
            note: note.text.as_deref().map(printable_lines),
            labels: label_indexes(note, rules),
        }
    }
}

pub(crate) fn viewer_cells(position: &Position) -> String {
    let legal: Grid = position.placements().collect();
    let cell =
        |square| position.cell(square).map_or(if legal.contains(square) { "+" } else { "." }, Player::letter);
    position.rules().size().squares().map(cell).collect()
}

pub(crate) fn winning_indexes(position: &Position) -> Vec<usize> {
    super::winning_line(position).into_iter().map(|square| index_of(square, position.rules())).collect()
}

pub(crate) fn foul_indexes(position: &Position) -> Vec<usize> {
    let is_foul = |&(_, square): &(usize, Square)| position.shows_foul_at(square);
    position.rules().size().squares().enumerate().filter(is_foul).map(|(index, _)| index).collect()
}

pub(crate) fn label_indexes(note: &Note, rules: Rules) -> Vec<(usize, String)> {
    note.labels.iter().map(|(square, text)| (index_of(*square, rules), short_label(text))).collect()
}
