//! Rules that hold for every command and every game, tried on seeded random cases.

mod agreement;
#[cfg(unix)]
mod files;
mod jobs;
mod minimax;
mod selection;
mod tree;

/// One of each kind, on a board that a whole game soon fills.
const SMALL_GAMES: [&str; 7] = [
    "reversi 4",
    "reversi 4 anti",
    "reversi 6",
    "tictactoe",
    "connect4 4x4",
    "gomoku 4x3 line 3 exact",
    "renju 5",
];

/// How many cases a property tries. `CASES=10` tries ten times as many.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("CASES").map_or(1, |times| times.parse().unwrap())
}
