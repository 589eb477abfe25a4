//! Reversi perft beside the `magpie` crate. Both count the last ply without playing it.

use std::hint::black_box;
use std::time::Instant;

use magpie::othello::{Board, Stone};
use plyscript::{Interpreter, Rules};

const DEPTH: u32 = 11;
const PUBLISHED_COUNT: u64 = 212_258_800;
const ROUNDS: usize = 5;

fn magpie_perft(board: &Board, mover: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(mover);
    if depth == 1 {
        return u64::from(moves.count_set()).max(1);
    }
    if moves.is_empty() {
        let is_over = board.moves_for(mover.flip()).is_empty();
        return if is_over { 1 } else { magpie_perft(board, mover.flip(), depth - 1) };
    }
    let count_after = |square| {
        let mut child = board.clone();
        child.play(mover, square);
        magpie_perft(&child, mover.flip(), depth - 1)
    };
    moves.hot_bits().map(count_after).sum()
}

fn seconds(count: impl FnOnce(u32) -> u64) -> f64 {
    let started = Instant::now();
    assert_eq!(count(black_box(DEPTH)), PUBLISHED_COUNT);
    started.elapsed().as_secs_f64()
}

fn main() {
    let interpreter = Interpreter::new().no_time_limit();
    let start = Rules::REVERSI.start();
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        ours = ours.min(seconds(|depth| interpreter.perft(&start, depth).unwrap()));
        theirs = theirs.min(seconds(|depth| magpie_perft(&Board::standard(), Stone::Black, depth)));
    }
    println!(
        "perft {DEPTH}, {PUBLISHED_COUNT} leaves, best of {ROUNDS}: {ours:.3} s   magpie {theirs:.3} s   time ratio {:.2}",
        ours / theirs
    );
}
