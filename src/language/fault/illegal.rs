//! A move that the rules refused.

use super::{Advice, Description};
use crate::language::{Attempt, Program, Target, target_text};
use crate::rules::{
    Grid, Illegal, Move, Passing, Placing, Position, RowOrder, Square, State, Wording, standing,
};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub attempt: Attempt,
    pub reason: Illegal,
    /// Where it was judged: after the pass that it implied, if it implied one.
    pub position: Position,
    pub implied_pass: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct IllegalMove {
    pub refusal: Refusal,
    /// The plies played before it.
    pub plies: usize,
    /// The statement that filled the square or ended the game.
    pub cause: Option<Span>,
}

impl IllegalMove {
    /// Its own number, from 1.
    pub fn ply(&self) -> usize {
        self.plies + usize::from(self.refusal.implied_pass) + 1
    }
}

/// Past this many, a list of moves is no help.
const MOVES_LISTED: usize = 32;

pub(super) fn describe_illegal(
    illegal: &IllegalMove,
    program: Option<&Program>,
    wording: Wording,
) -> Description {
    let refusal = &illegal.refusal;
    let cause_label = if refusal.reason == Illegal::GameOver { "the game ended here" } else { "filled here" };
    let setup = program
        .and_then(|program| program.setup)
        .filter(|_| matches!(refusal.reason, Illegal::GameOver | Illegal::Occupied));
    let mut help = Vec::new();
    if refusal.implied_pass {
        let [mover, passer] = mover_and_opponent(&refusal.position, wording);
        help.push(format!("{passer} has no move and passes, so this move is {mover}'s").into());
    }
    if (refusal.attempt.target, refusal.reason) == (Target::Column(0), Illegal::OffBoard) {
        help.push("columns count from 1, not from 0".into());
    }
    if refusal.position.foul().is_some() {
        let option = format!("`--ply {}` reads the game as far as the foul", illegal.plies);
        help.push(
            Advice::from("a foul loses at once, even if the players went on").and(Advice::Option(option)),
        );
    }
    help.extend(slips(refusal).into_iter().map(|(square, text)| Advice::Reading(square, text)));
    help.extend(legal_moves_line(&refusal.position, wording));
    Description {
        message: refusal_text(refusal, wording),
        label: Some(format!("ply {}: {}", illegal.ply(), label(refusal.reason))),
        cause: illegal.cause.or(setup.map(|(_, span)| span)).map(|span| (span, cause_label.to_owned())),
        board: Some((refusal.position, marks(refusal.attempt.target, &refusal.position))),
        help,
        suspects: Vec::new(),
    }
}

fn label(reason: Illegal) -> &'static str {
    match reason {
        Illegal::GameOver => "after the end",
        Illegal::WrongTurn => "out of turn",
        Illegal::OffBoard => "off the board",
        Illegal::ColumnFull => "no room",
        Illegal::Occupied => "already taken",
        Illegal::Floating => "nothing under it",
        Illegal::NoFlips => "flips nothing",
        Illegal::MustMove => "cannot pass",
    }
}

/// The square that `target` names or lands on, or the top of a full column.
pub(super) fn marks(target: Target, position: &Position) -> Grid {
    let square = match target {
        _ if target.is_off_board(position.rules()) => None,
        Target::Column(number) => Some(position.landing(number - 1).unwrap_or(Square::new(0, number - 1))),
        Target::Square(square) | Target::Pair(square) => Some(square),
        Target::Pass => None,
    };
    square.into_iter().collect()
}

pub(super) fn refusal_text(refusal: &Refusal, wording: Wording) -> String {
    let position = &refusal.position;
    let target = refusal.attempt.target;
    let rules = position.rules();
    let [mover, opponent] = mover_and_opponent(position, wording);
    let name = target_text(target, rules);
    let square = marks(target, position).squares().next();
    match refusal.reason {
        Illegal::GameOver => format!("the game is already over ({})", standing(position, wording)),
        Illegal::WrongTurn => format!("it is {mover}'s turn, not {opponent}'s"),
        Illegal::OffBoard => off_board_text(target, position),
        Illegal::ColumnFull => format!("column {name} is full"),
        Illegal::Occupied => {
            let owner =
                square.and_then(|square| position.cell(square)).map_or(mover, |owner| wording.name(owner));
            format!("{mover} cannot play {name}: the square is already occupied by {owner}")
        }
        Illegal::Floating => {
            let landing = square.and_then(|square| position.landing(square.column)).map(Move::Place);
            let landing = landing.map_or_else(String::new, |landing| format!(" to {}", rules.name(landing)));
            format!("{mover} cannot play {name}: the disc would be floating, and falls{landing}")
        }
        Illegal::NoFlips => format!("{mover} cannot play {name}: it flips no discs"),
        Illegal::MustMove => match rules.passing() {
            Passing::WhenStuck => format!("{mover} cannot pass: a side with a legal move must play"),
            Passing::Never | Passing::Allowed => {
                format!("{mover} cannot pass: there are no passes in {}", rules.variant().name())
            }
        },
    }
}

/// Huge numbers are not kept as written, so this leaves the naming of the move to the source line.
fn off_board_text(target: Target, position: &Position) -> String {
    let size = position.rules().size();
    let last = char::from(b'a' + position.rules().columns() - 1);
    let range = match target {
        Target::Column(_) => format!("columns run from 1 to {}", size.columns),
        Target::Pair(_) => format!("row,column runs from 0,0 to {},{}", size.rows - 1, size.columns - 1),
        _ => format!("squares run from a1 to {last}{}", size.rows),
    };
    format!("this move is off the {size} board: {range}")
}

pub(super) fn legal_moves_line(position: &Position, wording: Wording) -> Option<Advice> {
    let mover = wording.name(position.turn()?);
    let moves = position.legal_moves();
    let line = match moves[..] {
        [Move::Pass] => format!("{mover} has no legal move but `pass`"),
        _ if moves.len() > MOVES_LISTED && position.rules().placing() == Placing::Anywhere => {
            format!("legal moves for {mover}: any of the {} empty squares", moves.len())
        }
        _ => format!("legal moves for {mover}: {}", position.rules().names(&moves, " ")),
    };
    Some(line.into())
}

/// Readings of the move under other habits of notation that would be legal.
fn slips(refusal: &Refusal) -> Vec<(Square, String)> {
    let position = &refusal.position;
    let rules = refusal.position.rules();
    if matches!(refusal.reason, Illegal::GameOver | Illegal::WrongTurn) {
        return Vec::new();
    }
    let is_legal = |square: &Square| position.play(Move::Place(*square)).is_ok();
    let name = |square| rules.name(Move::Place(square));
    let swap = |square: Square| Square::new(square.column, square.row);
    match refusal.attempt.target {
        Target::Pair(square) => {
            let from_one = square.row.checked_sub(1).zip(square.column.checked_sub(1));
            let from_one = from_one.map(|(row, column)| Square::new(row, column));
            let readings = [
                (Some(swap(square)), "with row and column swapped"),
                (from_one, "if rows and columns counted from 1, but they count from 0"),
            ];
            let advice = |(square, how): (Option<Square>, &str)| {
                let square @ Square { row, column } = square.filter(is_legal)?;
                let text = format!("it would be legal {how}: write `{row},{column}` for {}", name(square));
                Some((square, text))
            };
            readings.into_iter().filter_map(advice).collect()
        }
        Target::Square(square) if rules.row_order() == RowOrder::Down && is_legal(&swap(square)) => {
            vec![(
                swap(square),
                format!("it would be legal with row and column swapped: {}", name(swap(square))),
            )]
        }
        _ => Vec::new(),
    }
}

fn mover_and_opponent(position: &Position, wording: Wording) -> [&'static str; 2] {
    [position.mover(), position.mover().opponent()].map(|side| wording.name(side))
}
