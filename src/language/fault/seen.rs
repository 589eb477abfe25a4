//! One position as the user's own implementation of the rules sees it, and how that differs from plyscript's.

use super::advice::Advice;
use super::description::{Description, say};
use crate::rules::{Grid, MAX_SIDE, Move, Outcome, Player, Position, Square};
use crate::text::shortened;

/// One position as an [`Implementation`](crate::Implementation) sees it. What is left `None` is not compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seen {
    /// The rows from the top, in `X`, `O` and `.`.
    pub board: Option<Vec<String>>,
    /// The side to move, which is `Some(None)` at the end.
    pub turn: Option<Option<Player>>,
    /// The legal moves in any order: only a pass when that is forced, and none at the end.
    pub moves: Option<Vec<Move>>,
    /// How the game ended, which is `Some(None)` while it goes on.
    pub outcome: Option<Option<Outcome>>,
    /// X's score and O's, as [`Position::score`] counts them. Only Reversi's is compared.
    pub score: Option<[u32; 2]>,
}

impl Seen {
    /// Only the parts that are not true of `position`, with the moves in order.
    pub(crate) fn departures_from(self, position: &Position) -> Seen {
        let sorted = |mut moves: Vec<Move>| {
            moves.sort_unstable();
            moves
        };
        Seen {
            board: self.board.filter(|rows| !position.rows().eq(rows.iter().map(String::as_str))),
            turn: self.turn.filter(|&turn| turn != position.turn()),
            moves: self.moves.map(sorted).filter(|moves| *moves != sorted(position.legal_moves())),
            outcome: self.outcome.filter(|&outcome| outcome != position.outcome()),
            score: self.score.filter(|&score| position.scores().is_some_and(|ours| ours != score)),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self == Seen::default()
    }
}

const MOVES_NAMED: usize = 12;

pub(super) fn describe_difference(position: &Position, seen: &Seen) -> Description {
    let turn = |turn: Option<Player>| {
        turn.map_or_else(|| "nobody is to move".to_owned(), |side| format!("{side} is to move"))
    };
    let outcome = |outcome| match outcome {
        None => "the game goes on".to_owned(),
        Some(Outcome::Draw) => "it is a draw".to_owned(),
        Some(Outcome::Won(side)) => format!("{side} has won"),
    };
    let contrast = |theirs: String, ours: String| format!("your program says that {theirs}, but {ours}");
    let mut parts = Vec::new();
    parts.extend(seen.board.as_ref().map(|_| "your program has another board".to_owned()));
    parts.extend(seen.outcome.map(|theirs| contrast(outcome(theirs), outcome(position.outcome()))));
    parts.extend(seen.turn.map(|theirs| contrast(turn(theirs), turn(position.turn()))));
    parts.extend(seen.moves.as_ref().map(|moves| moves_text(position, moves)));
    parts.extend(seen.score.zip(position.scores()).map(|([x, o], [our_x, our_o])| {
        let shared = if position.is_over() { ", with any empty squares shared out" } else { "" };
        contrast(format!("the score is {x}-{o}"), format!("it is {our_x}-{our_o}{shared}"))
    }));
    let mut description = say(parts.remove(0));
    let marked = match &seen.board {
        Some(rows) => {
            description.help.extend(boards(position, rows).into_iter().map(Advice::Plain));
            wrong_cells(position, rows)
        }
        None => Grid::EMPTY,
    };
    description.help.extend(parts.into_iter().map(Advice::Plain));
    Description { board: Some((*position, marked)), ..description }
}

fn boards(position: &Position, theirs: &[String]) -> Vec<String> {
    let ours: Vec<String> = position.rows().collect();
    let width = usize::from(position.rules().columns()).max("plyscript".len());
    let row = |rows: &[String], index: usize| {
        rows.get(index).map_or_else(String::new, |row| shortened(row).into_owned())
    };
    let rows = (0..ours.len().max(theirs.len().min(usize::from(MAX_SIDE) + 1)))
        .map(|index| format!("{:width$}  {}", row(&ours, index), row(theirs, index)));
    [format!("{:width$}  yours", "plyscript")].into_iter().chain(rows).collect()
}

fn wrong_cells(position: &Position, rows: &[String]) -> Grid {
    let is_wrong = |square: &Square| {
        let theirs =
            rows.get(usize::from(square.row())).and_then(|row| row.chars().nth(square.column().into()));
        theirs != position.cell(*square).map_or(".", Player::letter).chars().next()
    };
    position.rules().size().squares().filter(is_wrong).collect()
}

/// `theirs` are in order.
fn moves_text(position: &Position, theirs: &[Move]) -> String {
    let rules = position.rules();
    let ours = position.legal_moves();
    // A column's name would hide a wrong row.
    let name = |played: &Move| match played.square() {
        Some(square) if rules.discs_fall() || !rules.size().contains(square) => square.as_sent(),
        _ => rules.name(*played).to_string(),
    };
    let clause = |verb: &str, moves: Vec<&Move>| {
        let names: Vec<String> = moves.iter().copied().take(MOVES_NAMED).map(name).collect();
        let more = if moves.len() > MOVES_NAMED {
            format!(" and {} more", moves.len() - MOVES_NAMED)
        } else {
            String::new()
        };
        (!moves.is_empty()).then(|| format!("{verb} {}{more}", names.join(" ")))
    };
    let clauses = [
        clause("wrongly allows", theirs.iter().filter(|played| !ours.contains(played)).collect()),
        clause("misses the legal", ours.iter().filter(|played| !theirs.contains(played)).collect()),
        clause("repeats", theirs.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]).collect()),
    ];
    format!("your program {}", clauses.into_iter().flatten().collect::<Vec<_>>().join(", and "))
}
