//! Prints Connect Four's book, proved anew: see `docs/solver.md`. Nothing in it is random.
//!
//! The solver would only read its answers from the old book, so empty that file before building this.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use plyscript::{Fault, Interpreter, Position, Value};

/// Less gives the same book, more slowly.
const MEMORY: usize = 8 << 30;
/// After so many more moves a position takes about a second.
const LINE_PLIES: usize = 8;
/// The solver's score for a game that is already won. Each ply before that takes one off.
const WIN: i32 = 2000;

fn main() -> Result<(), Fault> {
    let solver = Interpreter::new().threads(NonZeroUsize::MIN).memory(MEMORY).no_time_limit();
    let solver = solver.rules("connect4".parse()?);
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
            let squares = solution.line().iter().take(LINE_PLIES).filter_map(|played| played.square());
            let line: String = squares.map(|square| char::from(b'1' + square.column())).collect();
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
