//! Sets one answer of the user's implementation beside plyscript's own rules.

use super::subject::{Answer, Declined};
use crate::language::{BadAnswer, Disagreement, Reaction, Seen, Target};
use crate::rules::{Illegal, Move, Position, Square, State};

/// One question: a line of legal moves, and perhaps one more move that must be refused.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    pub start: Position,
    pub moves: Vec<Move>,
    pub illegal: Option<(Target, Illegal)>,
}

impl Trial {
    pub fn legal(start: Position, moves: Vec<Move>) -> Trial {
        Trial { start, moves, illegal: None }
    }

    /// The start, and the position after each legal move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| {
            moves.next().map(|&played| position.play(played).expect("the moves are legal"))
        })
    }

    pub fn end(&self) -> Position {
        self.positions().last().unwrap_or(self.start)
    }

    /// The illegal move as it is sent. The protocol has no columns, so a full one is sent as its top square,
    /// and one that is not there as a square of the bottom row.
    pub(super) fn illegal_move(&self) -> Option<Move> {
        let (target, _) = self.illegal?;
        let Target::Column(number) = target else { return target.resolve(&self.start) };
        let rules = self.start.rules();
        let row = if target.is_off_board(rules) { rules.rows() - 1 } else { 0 };
        Some(target.resolve(&self.end()).unwrap_or(Move::Place(Square::new(row, number.wrapping_sub(1)))))
    }

    /// The disagreement of a program that reacts so to the illegal move, if there is such a move.
    pub(super) fn not_refused(&self, reaction: Reaction) -> Option<Disagreement> {
        let (played, (_, reason)) = self.illegal_move().zip(self.illegal)?;
        Some(Disagreement::NotRefused {
            plies: self.moves.len() + 1,
            played,
            position: self.end(),
            reason,
            reaction,
        })
    }
}

/// Which parts of a position a program gave, so that they were compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shown {
    pub board: bool,
    pub turn: bool,
    pub moves: bool,
    pub outcome: bool,
    pub score: bool,
}

impl Shown {
    fn of(seen: &Seen, position: &Position) -> Shown {
        Shown {
            board: seen.board.is_some(),
            turn: seen.turn.is_some(),
            moves: seen.moves.is_some(),
            outcome: seen.outcome.is_some(),
            score: seen.score.is_some() && position.rules().has_score(),
        }
    }

    pub fn anything(self) -> bool {
        self != Shown::default()
    }

    /// Whether it tells if the game is over.
    pub fn the_end(self) -> bool {
        self.outcome || self.turn || self.moves
    }
}

/// What came of one trial.
#[derive(Clone, Debug, Default)]
pub(crate) struct Compared {
    /// In the order of play.
    pub found: Vec<Disagreement>,
    /// For each position from the start, until the program was in another game than plyscript.
    pub shown: Vec<Shown>,
}

impl Compared {
    pub(super) fn of_only(found: Disagreement) -> Compared {
        Compared { found: vec![found], shown: Vec::new() }
    }

    pub fn shown_at(&self, plies: usize) -> Shown {
        self.shown.get(plies).copied().unwrap_or_default()
    }
}

pub(super) fn compare(trial: &Trial, (mut states, ending): Answer) -> Result<Compared, BadAnswer> {
    let found = states.len();
    let of_legal_moves = trial.moves.len() + 1;
    let wanted = of_legal_moves + usize::from(trial.illegal.is_some());
    let refusal = match ending {
        Err(Declined::Unsupported(reason)) => {
            return Ok(Compared::of_only(Disagreement::Unsupported(reason)));
        }
        _ if found > wanted => return Err(BadAnswer::StateCount { found, wanted }),
        Err(Declined::Refused(reason)) if found == wanted && trial.illegal.is_none() => {
            return Err(BadAnswer::Malformed(reason));
        }
        Err(Declined::Refused(reason)) => Some(reason),
        Ok(()) => None,
    };
    let after_illegal_move = states.split_off(found.min(of_legal_moves)).pop();
    let mut comparison = Compared::default();
    let mut last = trial.start;
    for (plies, (seen, position)) in states.into_iter().zip(trial.positions()).enumerate() {
        last = position;
        if !compare_state(seen, plies, &position, &mut comparison) {
            return Ok(comparison);
        }
    }
    let ending = match refusal {
        Some(reason) if found < of_legal_moves => {
            let played = found.checked_sub(1).map(|index| trial.moves[index]);
            Some(Disagreement::Refused { plies: found, played, position: last, reason })
        }
        Some(_) => None,
        None if found < of_legal_moves && !comparison.found.is_empty() => None,
        None if found < of_legal_moves => return Err(BadAnswer::StateCount { found, wanted }),
        None if trial.illegal.is_some() => trial.not_refused(reaction(trial, &last, after_illegal_move)),
        None if !comparison.shown.iter().any(|shown| shown.anything()) && !is_at_a_forced_pass(trial) => {
            return Err(BadAnswer::NothingToCompare);
        }
        None => None,
    };
    comparison.found.extend(ending);
    Ok(comparison)
}

/// A program that passes by itself has nothing to show of a start where a pass is forced.
fn is_at_a_forced_pass(trial: &Trial) -> bool {
    trial.moves.is_empty() && trial.start.passed().is_some()
}

/// Tells whether the program is still in the same game as plyscript.
fn compare_state(seen: Seen, plies: usize, position: &Position, comparison: &mut Compared) -> bool {
    let mut shown = Shown::of(&seen, position);
    let mut position = *position;
    // A program that passes by itself shows the position after the pass, and so says nothing of this turn.
    if let Some(passed) = position.passed().filter(|passed| has_passed(&seen, passed)) {
        position = passed;
        shown = Shown { turn: false, moves: false, ..shown };
    }
    comparison.shown.push(shown);
    let seen = seen.departures_from(&position);
    let is_same_game = seen.board.is_none() && seen.turn.is_none() && seen.outcome.is_none();
    if !seen.is_blank() {
        comparison.found.push(Disagreement::Differs { plies, position, seen });
    }
    is_same_game
}

fn has_passed(seen: &Seen, passed: &Position) -> bool {
    match (seen.turn, &seen.moves) {
        (Some(turn), _) => turn == Some(passed.mover()),
        (None, Some(moves)) => moves.iter().any(|&played| passed.play(played).is_ok()),
        (None, None) => false,
    }
}

/// What the state that follows an illegal move shows the program to have done at `position`.
fn reaction(trial: &Trial, position: &Position, after: Option<Seen>) -> Reaction {
    let Some(after) = after else { return Reaction::Ignored };
    let shows =
        |position: &Position| after.board.is_some() && after.clone().departures_from(position).is_blank();
    let column = trial.illegal_move().and_then(Move::square).filter(|_| position.rules().discs_fall());
    let dropped = column.and_then(|square| position.placed(position.landing(square.column())?));
    if dropped.is_some_and(|dropped| shows(&dropped)) {
        Reaction::UsedTheColumn
    } else if shows(position) && trial.illegal_move() != Some(Move::Pass) {
        Reaction::Ignored
    } else {
        Reaction::Played
    }
}
