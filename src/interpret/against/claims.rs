//! What must be sent to an implementation to find out whether a claim holds for it too.

use crate::engine::{Compared, Shown, Trial};
use crate::interpret::attempt;
use crate::language::{Attempt, Claim};
use crate::rules::{Illegal, Komi, Move, Player, Position, Square, State};
use crate::search::SeededRng;

/// A `perft` claim whose tree has more positions at its last ply but one is sampled.
const MOST_PERFT_LINES: usize = 2000;

/// Whether a state with these parts answers a claim.
pub(super) type Suffices = fn(Shown) -> bool;

pub(super) enum Inquiry {
    /// The protocol has no way to ask it.
    None,
    /// The state at the claim's own ply answers it, if that shows enough.
    InTheLine(Suffices),
    Trials {
        trials: Vec<Trial>,
        /// Whether an answer that agrees has shown enough. It is also given the claim's ply.
        is_answered: fn(&Trial, usize, &Compared) -> bool,
        is_sample: bool,
    },
}

/// `here` makes the trial that leads to `position`.
pub(super) fn inquiry(
    claim: &Claim,
    position: &Position,
    komi: Komi,
    here: impl FnOnce() -> Trial,
) -> Inquiry {
    match claim {
        // The program is told of neither a resignation nor a komi.
        _ if position.resigner().is_some() => Inquiry::None,
        Claim::Winner(_) if komi != Komi::default() => Inquiry::None,
        Claim::Winner(_) => Inquiry::InTheLine(|shown| shown.outcome),
        Claim::Over => Inquiry::InTheLine(Shown::the_end),
        Claim::Turn(_) => Inquiry::InTheLine(|shown| shown.turn),
        Claim::Count(_) | Claim::Cell(..) | Claim::Board(_) => Inquiry::InTheLine(|shown| shown.board),
        Claim::Score(_) => Inquiry::InTheLine(|shown| shown.score),
        Claim::Moves(_) => Inquiry::InTheLine(|shown| shown.moves),
        Claim::Legal { by, targets } | Claim::Illegal { by, targets, .. } => {
            let here = here();
            let trials =
                targets.iter().filter_map(|&target| trial_of(Attempt { by: *by, target }, position, &here));
            Inquiry::Trials { trials: trials.collect(), is_answered: shows_the_result, is_sample: false }
        }
        Claim::Foul(..) | Claim::Fouls(_) if position.turn() != Some(Player::X) => Inquiry::None,
        &Claim::Foul(square, _) => stones_on(position.placements().filter(|&empty| empty == square), &here()),
        Claim::Fouls(_) => stones_on(position.placements(), &here()),
        &Claim::Perft { depth: depth @ 1.., .. } => perft(position, depth, &here()),
        _ => Inquiry::None,
    }
}

fn extended(trial: &Trial, moves: impl IntoIterator<Item = Move>) -> Trial {
    Trial::legal(trial.start, trial.moves.iter().copied().chain(moves).collect())
}

/// `None` for a move that the protocol cannot express, since a move names no side there.
fn trial_of(written: Attempt, position: &Position, here: &Trial) -> Option<Trial> {
    let refusal = match attempt(position, written) {
        Ok(accepted) => {
            return Some(extended(
                here,
                accepted.passed.map(|_| Move::Pass).into_iter().chain([accepted.played]),
            ));
        }
        Err(refusal) => refusal,
    };
    // A program that passes by itself would take this move for the other side's.
    let is_legal_after_pass = |passed: Position| attempt(&passed, Attempt::bare(written.target)).is_ok();
    if refusal.reason == Illegal::WrongTurn || refusal.position.passed().is_some_and(is_legal_after_pass) {
        return None;
    }
    let line = extended(here, refusal.implied_pass.then_some(Move::Pass));
    Some(Trial { illegal: Some((written.target, refusal.reason)), ..line })
}

/// A foul shows in the game's end.
fn stones_on(squares: impl Iterator<Item = Square>, here: &Trial) -> Inquiry {
    Inquiry::Trials {
        trials: squares.map(|square| extended(here, [Move::Place(square)])).collect(),
        is_answered: |trial, _, comparison| comparison.shown_at(trial.moves.len()).the_end(),
        is_sample: false,
    }
}

/// The counts are equal if the program lists the right moves at every position short of the last ply. So each
/// of those is sent, with one move more.
fn perft(position: &Position, depth: u32, here: &Trial) -> Inquiry {
    let mut rng = SeededRng::new(0);
    let mut lines = Vec::new();
    add_lines(position, depth - 1, &mut Vec::new(), &mut lines);
    let is_sample = lines.len() > MOST_PERFT_LINES;
    if is_sample {
        lines = vec![(Vec::new(), *position); MOST_PERFT_LINES];
    }
    let mut completed = |(mut moves, mut position): (Vec<Move>, Position)| {
        while moves.len() < depth as usize && !position.is_over() {
            let legal = position.legal_moves();
            let played = legal[rng.below(legal.len())];
            position = position.play(played).expect("it is a legal move");
            moves.push(played);
        }
        extended(here, moves)
    };
    Inquiry::Trials {
        trials: lines.into_iter().map(&mut completed).collect(),
        is_answered: lists_moves,
        is_sample,
    }
}

/// Adds each line of `depth` more plies with its last position, until there are too many.
fn add_lines(position: &Position, depth: u32, moves: &mut Vec<Move>, lines: &mut Vec<(Vec<Move>, Position)>) {
    if depth == 0 || position.is_over() {
        return lines.push((moves.clone(), *position));
    }
    for played in position.legal_moves() {
        if lines.len() <= MOST_PERFT_LINES {
            moves.push(played);
            add_lines(&position.play(played).expect("it is a legal move"), depth - 1, moves, lines);
            moves.pop();
        }
    }
}

/// A program that passes by itself lists nothing before a pass.
fn lists_moves(trial: &Trial, claim_plies: usize, comparison: &Compared) -> bool {
    (claim_plies..trial.moves.len())
        .all(|plies| comparison.shown_at(plies).moves || trial.moves[plies] == Move::Pass)
}

/// A refusal answers for an illegal move, and the next position for a legal one.
fn shows_the_result(trial: &Trial, _claim_plies: usize, comparison: &Compared) -> bool {
    trial.illegal.is_some() || comparison.shown_at(trial.moves.len()).anything()
}
