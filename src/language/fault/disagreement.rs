//! Where the user's own implementation of the rules departs from plyscript's.

use super::description::say;
use super::engine::{dialogue_lines, exit_text};
use super::{Advice, Breakdown, Description, Dialogue};
use crate::rules::{Grid, MAX_SIDE, Move, Outcome, Player, Position, Square};
use crate::text::{counted, shortened};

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
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self == Seen::default()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Disagreement {
    /// After so many plies. `seen` has only what differs.
    Differs {
        plies: usize,
        position: Position,
        seen: Seen,
    },
    /// The last of so many plies was refused in `position`. With none, it was the start.
    Refused {
        plies: usize,
        played: Option<Move>,
        position: Position,
        reason: String,
    },
    Unsupported(String),
    BadAnswer(BadAnswer, Option<Dialogue>),
}

#[derive(Clone, Debug, derive_more::From)]
pub(crate) enum BadAnswer {
    #[from]
    BrokeDown(Breakdown),
    Panicked(String),
    /// With the JSON library's account.
    Malformed(String),
    StateCount {
        found: usize,
        wanted: usize,
    },
    NothingToCompare,
}

impl Disagreement {
    /// How many plies lead to it, unless it is about the whole line.
    pub fn plies(&self) -> Option<usize> {
        match *self {
            Disagreement::Differs { plies, .. } | Disagreement::Refused { plies, .. } => Some(plies),
            Disagreement::Unsupported(_) | Disagreement::BadAnswer(..) => None,
        }
    }
}

const MOVES_NAMED: usize = 12;

pub(super) fn describe_disagreement(disagreement: &Disagreement) -> Description {
    let description = match disagreement {
        Disagreement::Differs { position, seen, .. } => describe_difference(position, seen),
        Disagreement::Refused { played, position, reason, .. } => {
            let what = played.map_or_else(
                || "this start".to_owned(),
                |played| format!("the legal move {}", position.rules().name(played)),
            );
            let marked = played.and_then(Move::square).into_iter().collect();
            Description {
                board: Some((*position, marked)),
                ..say(format!("your program refused {what}: {}", shortened(reason)))
            }
        }
        Disagreement::Unsupported(reason) => {
            say(format!("your program does not play this game: {}", shortened(reason)))
        }
        Disagreement::BadAnswer(bad, dialogue) => describe_bad_answer(bad, dialogue.as_ref()),
    };
    let label = disagreement
        .plies()
        .map(|plies| if plies == 0 { "at the start".to_owned() } else { format!("ply {plies}") });
    Description { label, ..description }
}

fn describe_difference(position: &Position, seen: &Seen) -> Description {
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
        Some(square) if rules.discs_fall() || !rules.size().contains(square) => {
            format!("[{}, {}]", square.row(), square.column())
        }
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

fn describe_bad_answer(bad: &BadAnswer, dialogue: Option<&Dialogue>) -> Description {
    let mut description = match bad {
        BadAnswer::BrokeDown(Breakdown::CannotStart(error)) => {
            say(format!("your program cannot be started: {error}"))
        }
        BadAnswer::BrokeDown(Breakdown::Silent(_)) => {
            say("your program did not answer within the time limit")
                .advising("it must end each answer with a line end, and flush it")
        }
        BadAnswer::BrokeDown(Breakdown::Stopped(_, status)) => {
            say(format!("your program stopped{} before it answered", exit_text(*status)))
        }
        BadAnswer::BrokeDown(_) => say("your program prints only blank lines"),
        BadAnswer::Panicked(message) => say(format!("your program panicked: {}", shortened(message))),
        BadAnswer::Malformed(error) => {
            say(format!("your program's answer is not understood: {}", shortened(error)))
                .advising("it must be one line of JSON; print anything else to standard error")
        }
        BadAnswer::StateCount { found, wanted } => {
            say(format!("your program gave {}, not {wanted}", counted(*found as u64, "state"))).advising(
                "give the start, then one for each move and pass; null stands for one that you cannot show",
            )
        }
        BadAnswer::NothingToCompare => say("your program's answer has nothing to compare")
            .advising("give `board`, `turn`, `moves` or `winner` in each state"),
    };
    description.help.extend(dialogue.into_iter().flat_map(dialogue_lines));
    description
}
