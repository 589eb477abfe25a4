//! Times `plyscript solve` beside Pascal Pons's solver, one thread each and no opening book.
//!
//! `PONS=path/to/c4solver cargo bench --bench connect_four -- FILE...`, where each line of a file is
//! a game's columns and its score, as in Pons's test sets. Both programs' answers are checked.

use std::error::Error;
use std::io::{Seek, Write};
use std::process::{Command, ExitCode};
use std::time::Instant;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
const CELLS: i64 = 42;

fn main() -> ExitCode {
    let files: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let Some(peer) = std::env::var("PONS").ok().filter(|_| !files.is_empty()) else {
        eprintln!("skipped: run PONS=path/to/c4solver cargo bench --bench connect_four -- FILE...");
        return ExitCode::SUCCESS;
    };
    for file in &files {
        if let Err(error) = compare(&peer, file) {
            eprintln!("{file}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn compare(peer: &str, file: &str) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    let (games, scores): (Vec<&str>, Vec<&str>) =
        text.lines().filter_map(|line| line.split_once(' ')).unzip();
    let scores = scores.iter().map(|score| Ok(score.trim().parse()?)).collect::<Result<Vec<i64>>>()?;
    let input = games.join("\n") + "\n";
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyscript"));
        command.args(["solve", "-", "--rules", "connect4", "--json", "--jobs", "1", "--time-limit", "0"]);
        ours = ours.min(seconds(&mut command, &input, &scores, our_score)?);
        theirs = theirs.min(seconds(&mut Command::new(peer), &input, &scores, their_score)?);
    }
    println!("{file}: plyscript {ours:.2} s, Pons {theirs:.2} s, ratio {:.2}", ours / theirs);
    Ok(())
}

fn seconds(
    command: &mut Command,
    input: &str,
    scores: &[i64],
    score: fn(&str) -> Option<i64>,
) -> Result<f64> {
    let name = command.get_program().display().to_string();
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let started = Instant::now();
    let output = command.stdin(stdin).output().map_err(|error| format!("cannot run {name}: {error}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let is_right = String::from_utf8(output.stdout)?.lines().map(score).eq(scores.iter().copied().map(Some));
    if is_right { Ok(seconds) } else { Err(format!("{name} did not give the listed scores").into()) }
}

fn their_score(line: &str) -> Option<i64> {
    line.split(' ').nth(1)?.parse().ok()
}

/// Pons scores a win as one more than the discs that the winner has left.
fn our_score(line: &str) -> Option<i64> {
    let game: Value = serde_json::from_str(line).ok()?;
    let plies = game["moves"].as_array()?.len() as i64;
    let score = |discs_played, moves: &str| Some(CELLS / 2 + 1 - discs_played - moves.parse::<i64>().ok()?);
    match game["value"].as_str()?.split_once(" in ") {
        Some(("win", moves)) => score(plies / 2, moves),
        Some((_, moves)) => score((plies + 1) / 2, moves).map(|score| -score),
        None => Some(0),
    }
}
