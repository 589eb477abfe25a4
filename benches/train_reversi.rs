//! Makes the Reversi evaluation's weights again: see `docs/solver.md`.

use std::process::ExitCode;

const SEED: u64 = 1;
const ROUNDS: u32 = 16;
const GAMES_PER_ROUND: u32 = 50_000;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: train_reversi WEIGHTS_FILE");
        return ExitCode::from(2);
    };
    let weights = plyscript::train_reversi(SEED, ROUNDS, GAMES_PER_ROUND, |round, error| {
        eprintln!("round {round} of {ROUNDS}: error {error:.2} discs");
    });
    match std::fs::write(&path, weights) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot write {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}
