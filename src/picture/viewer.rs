//! A whole game as data for `web/viewer.js`, which knows no rules. Its own `ViewerData` mirrors this.

use serde::Serialize;

use super::Scene;
use super::board::Board;
use crate::interpret::Moment;
use crate::program::{Mark, Note};
use crate::report::{side_name, state_of_play};
use crate::rules::{Grid, Player, Square, State};
use crate::text::printable;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ViewerData {
    rules: String,
    variant: &'static str,
    columns: u8,
    rows: u8,
    discs_fall: bool,
    /// An SVG picture with no user's text in it.
    board: String,
    sides: [&'static str; 2],
    headings: Vec<String>,
    frames: Vec<Frame>,
    /// Of a review, in SVG like the board.
    graph: Option<String>,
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
    score: [u32; 2],
    message: String,
    mark: Option<&'static str>,
    note: Option<String>,
}

impl ViewerData {
    pub fn of(scene: &Scene) -> ViewerData {
        let rules = scene.end().position.rules();
        let note_at = |ply| scene.notes.iter().find(|note| note.ply == ply);
        ViewerData {
            rules: rules.to_string(),
            variant: rules.variant().name(),
            columns: rules.columns(),
            rows: rules.rows(),
            discs_fall: rules.discs_fall(),
            board: Board::of(rules).blank(),
            sides: Player::BOTH.map(|side| side_name(rules, side)),
            headings: scene.headings.iter().map(|heading| printable(heading).into_owned()).collect(),
            graph: scene.graph.clone(),
            frames: scene
                .moments
                .iter()
                .enumerate()
                .map(|(ply, moment)| Frame::of(moment, note_at(ply)))
                .collect(),
        }
    }
}

impl Frame {
    fn of(moment: &Moment, note: Option<&Note>) -> Frame {
        let (position, rules) = (&moment.position, moment.position.rules());
        let legal: Grid = position.placements().collect();
        let cell = |square| {
            position.cell(square).map_or(if legal.contains(square) { "+" } else { "." }, Player::letter)
        };
        let index = |square: Square| {
            usize::from(square.row) * usize::from(rules.columns()) + usize::from(square.column)
        };
        Frame {
            cells: rules.size().squares().map(cell).collect(),
            played: moment.ply.map(|(_, played)| rules.name(played).to_string()),
            by: moment.ply.map(|(side, _)| side.index()),
            last: moment.last_placed.map(index),
            winning_line: super::winning_line(&moment.position).into_iter().map(index).collect(),
            fouls: rules
                .size()
                .squares()
                .filter(|&square| position.shows_foul_at(square))
                .map(index)
                .collect(),
            turn: position.turn().map(Player::index),
            score: position.scores().unwrap_or(position.counts()),
            message: state_of_play(moment),
            mark: note.and_then(|note| note.mark).map(Mark::as_str),
            note: note
                .and_then(|note| note.text.as_deref())
                .map(|text| text.lines().map(printable).collect::<Vec<_>>().join("\n")),
        }
    }
}
