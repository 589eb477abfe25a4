//! Reversi positions with published values, read from the corpus. `tests/solver.rs` uses them too.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use plyscript::{Interpreter, Move, Player, Position, Rules, Solution, Square, Value};

pub struct Problem {
    pub name: String,
    pub position: Position,
    pub value: i32,
    /// Empty if the source lists no moves.
    pub best_moves: Vec<Move>,
}

impl Problem {
    pub fn check(&self, solution: &Solution) {
        let best = solution.best();
        assert_eq!(solution.value(), Some(Value::Margin(self.value)), "the value of {}", self.name);
        let is_listed = best.is_some_and(|best| self.best_moves.contains(&best));
        assert!(is_listed || self.best_moves.is_empty(), "{best:?} is not best in {}", self.name);
    }

    pub fn check_outcome(&self, solution: &Solution) {
        let outcome = [Value::Loss, Value::Draw, Value::Win][(self.value.signum() + 1) as usize];
        assert_eq!(solution.outcome(), Some(outcome), "the outcome of {}", self.name);
    }
}

/// An interpreter whose searches may use so many threads, for as long as they need.
pub fn solver(threads: usize) -> Interpreter {
    Interpreter::new().threads(threads.try_into().unwrap()).no_time_limit()
}

pub fn corpus() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    std::env::var_os("PLYSCRIPT_CORPUS").map_or_else(beside, PathBuf::from)
}

/// The FFO problems with these numbers, from 1 to 79.
pub fn ffo(numbers: RangeInclusive<usize>) -> Vec<Problem> {
    let text = ["1-19", "20-39", "40-59", "60-79"]
        .map(|range| corpus().join(format!("obf/fforum-{range}.obf")))
        .map(|path| fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
        .join("\n");
    let lines = (1..).zip(text.lines().filter(|line| line.contains(';')));
    lines
        .filter(|(number, _)| numbers.contains(number))
        .map(|(number, line)| from_obf(number, line))
        .collect()
}

fn from_obf(number: usize, line: &str) -> Problem {
    let mover = if line[64..].trim_start().starts_with('X') { Player::X } else { Player::O };
    let position = Position::from_cells(Rules::REVERSI, &line[..64], Some(mover)).unwrap();
    let values: Vec<(Move, i32)> = (line.split(';').filter_map(|pair| pair.trim().split_once(':')))
        .map(|(name, value)| (Move::Place(position.rules().square(name).unwrap()), value.parse().unwrap()))
        .collect();
    let value = values.iter().map(|&(_, value)| value).max().unwrap();
    let best_moves = values.iter().filter(|listed| listed.1 == value).map(|listed| listed.0).collect();
    Problem { name: format!("FFO {number}"), position, value, best_moves }
}

/// `count` games spread over the WTHOR years, at the 24 empty squares where their theoretical score holds.
pub fn wthor(count: usize) -> Vec<Problem> {
    const HEADER_BYTES: usize = 16;
    const GAME_BYTES: usize = 68;
    let read = |year| fs::read(corpus().join(format!("wthor/WTH_{year}.wtb"))).unwrap();
    let files: Vec<_> = (1977..=2025).map(|year| (year, read(year))).collect();
    let games: Vec<_> = (files.iter())
        .flat_map(|(year, bytes)| {
            (1..).zip(bytes[HEADER_BYTES..].chunks_exact(GAME_BYTES)).map(move |game| (year, game))
        })
        .collect();
    (games.chunks(games.len() / count).take(count))
        .filter_map(|stretch| {
            let mut games = stretch.iter();
            games.find_map(|(year, (number, record))| from_wthor(format!("{year} game {number}"), record))
        })
        .collect()
}

fn from_wthor(name: String, record: &[u8]) -> Option<Problem> {
    let mut position = Rules::REVERSI.start();
    for &code in &record[8..8 + 36] {
        let square = Square::new((code / 10).checked_sub(1)?, code % 10 - 1);
        position = position.play(Move::Place(square)).ok()?;
        position = position.play(Move::Pass).unwrap_or(position);
    }
    let black_lead = 2 * i32::from(record[7]) - 64;
    let value = if position.turn()? == Player::X { black_lead } else { -black_lead };
    Some(Problem { name, position, value, best_moves: Vec::new() })
}
