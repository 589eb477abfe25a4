//! Prints Connect Four's book of values, or with the argument `outcomes` its book of outcomes, proved anew. Nothing
//! in it is random. See `docs/solver.md`.
//!
//! The solver would only read its answers from the old book, so empty that file before building this.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use plyscript::{Fault, Interpreter, Move, Position, Value};

/// Less gives the same book, more slowly.
const MEMORY: usize = 8 << 30;
/// After so many more moves a position takes about a second.
const LINE_PLIES: usize = 8;
/// The solver's score for a game that is already won. Each ply before that takes one off.
const WIN: i32 = 2000;

/// The book of outcomes has every position after so many plies.
const OUTCOME_PLIES: usize = 6;

fn main() -> Result<(), Fault> {
    let solver = Interpreter::new().threads(NonZeroUsize::MIN).memory(MEMORY).no_time_limit();
    let solver = solver.rules("connect4".parse()?);
    if std::env::args().nth(1).as_deref() == Some("outcomes") {
        print_outcomes(&solver)
    } else {
        print_values(&solver)
    }
}

fn digit(played: Move) -> char {
    played.square().map_or('-', |square| char::from(b'1' + square.column()))
}

fn print_outcomes(solver: &Interpreter) -> Result<(), Fault> {
    let mut openings = vec![String::new()];
    for _ in 0..OUTCOME_PLIES {
        let mut seen = HashSet::new();
        let mut longer = Vec::new();
        for opening in
            openings.iter().flat_map(|opening| ('1'..='7').map(move |column| format!("{opening}{column}")))
        {
            if seen.insert(solver.position(&opening)?.canonical().0) {
                longer.push(opening);
            }
        }
        openings = longer;
    }

    for opening in openings {
        let position = solver.position(&opening)?;
        let solution = solver.solve_outcome(&position);
        let sign = match solution.outcome() {
            Some(Value::Win) => '+',
            Some(Value::Loss) => '-',
            _ => '=',
        };
        // In a lost position any move gets the outcome.
        let best = solution.winning_move().or(solution.best()).unwrap_or(position.legal_moves()[0]);
        println!("{opening} {sign} {}", digit(best));
    }
    Ok(())
}

fn print_values(solver: &Interpreter) -> Result<(), Fault> {
    let mut scores: HashMap<Position, i32> = HashMap::new();
    for first in 1..=4 {
        for second in 1..=if first == 4 { 4 } else { 7 } {
            let position = solver.position(&format!("{first}{second}"))?;
            let solution = solver.solve(&position);
            let score = match solution.value() {
                Some(Value::WinIn(moves)) => WIN + 1 - 2 * moves as i32,
                Some(Value::LossIn(moves)) => 2 * moves as i32 - WIN,
                _ => 0,
            };
            let line: String = solution.line().iter().take(LINE_PLIES).copied().map(digit).collect();
            scores.insert(position.canonical().0, score);
            println!("{first}{second} {score} {line}");
        }
    }
    // Each shorter opening is worth what its best reply leaves.
    for opening in ["1", "2", "3", "4", ""] {
        let mut best = (i32::MIN, ' ');
        for column in "4172635".chars() {
            let score = scores[&solver.position(&format!("{opening}{column}"))?.canonical().0];
            if -score + score.signum() > best.0 {
                best = (-score + score.signum(), column);
            }
        }
        scores.insert(solver.position(opening)?.canonical().0, best.0);
        println!("{} {} {}", if opening.is_empty() { "-" } else { opening }, best.0, best.1);
    }
    Ok(())
}
