//! Times the renju searches beside quintet's `solve` example, one thread each.
//!
//! `QUINTET=path/to/solve cargo bench --bench renju -- FOLDER`, where the folder has `vcf.game`,
//! `threats.game` and `five-in-four.game`. quintet's times are its own, without starting the program.

use std::error::Error;
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use plyscript::{
    Game, Goal, Interpreter, Move, Player, Position, PuzzleOptions, Script, Square, Status, Verdict,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TIME_FOR_THREATS: Duration = Duration::from_secs(2);

fn main() -> Result<()> {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let Some((peer, folder)) = std::env::var("QUINTET").ok().zip(folder) else {
        eprintln!("skipped: run QUINTET=path/to/solve cargo bench --bench renju -- FOLDER");
        return Ok(());
    };
    let read = |name| -> Result<Script> {
        Ok(Script::parse(&std::fs::read_to_string(format!("{folder}/{name}.game"))?)?)
    };
    fours(read("vcf")?.games(), &peer)?;
    five_in_four(read("five-in-four")?.games())?;
    threats(read("threats")?.games(), &peer)
}

fn interpreter() -> Interpreter {
    Interpreter::new().threads(NonZeroUsize::MIN).no_time_limit()
}

fn position(game: &Game) -> Position {
    interpreter().ignore_claims().replay(game).position()
}

fn fours(games: &[Game], peer: &str) -> Result<()> {
    let (interpreter, started) = (interpreter(), Instant::now());
    if games.iter().any(|game| interpreter.replay(game).status() != Status::Ok) {
        return Err("a claim of vcf.game does not hold".into());
    }
    let (ours, mut theirs) = (started.elapsed().as_secs_f64(), 0.0);
    for position in games.iter().map(position) {
        // It is charged only for the last two lengths: the win, and the proof that none is shorter.
        let solve = |limit: u8| quintet(peer, ["vcf", &limit.to_string(), "0"], &position, Duration::MAX);
        let mut shorter = 0.0;
        for limit in 1..=u8::MAX {
            let (is_won, seconds) = solve(limit)?;
            if is_won {
                theirs += shorter + seconds;
                break;
            }
            shorter = seconds;
        }
    }
    println!(
        "vcf, {} problems: plyscript {ours:.3} s, quintet {theirs:.3} s, ratio {:.2}",
        games.len(),
        ours / theirs
    );
    Ok(())
}

fn five_in_four(games: &[Game]) -> Result<()> {
    let mut options = PuzzleOptions::default();
    (options.goal, options.composed) = (Some(Goal::WinIn(4)), true);
    let (interpreter, mut times) = (interpreter().ignore_claims(), Vec::new());
    for game in games {
        let started = Instant::now();
        if interpreter.judge_puzzle(&interpreter.replay(game), &options)?.verdict() != Verdict::Sound {
            return Err("a puzzle of five-in-four.game is not sound".into());
        }
        times.push(started.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    let (count, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!(
        "five in four with cooks and duals, {count} problems: median {median:.3} s, longest {longest:.3} s"
    );
    Ok(())
}

fn threats(games: &[Game], peer: &str) -> Result<()> {
    let (mut ours, mut theirs) = (0, 0);
    for game in games {
        ours += u32::from(interpreter().time_limit(TIME_FOR_THREATS).replay(game).status() == Status::Ok);
        theirs += u32::from(quintet(peer, ["vct_dfpns", "255", "5"], &position(game), TIME_FOR_THREATS)?.0);
    }
    println!("threats, {} problems at 2 s each: plyscript proves {ours}, quintet {theirs}", games.len());
    Ok(())
}

/// Whether it finds a win, and in how many seconds.
fn quintet(peer: &str, mode: [&str; 3], position: &Position, limit: Duration) -> Result<(bool, f64)> {
    let rules = position.rules();
    let stones = |side| {
        let squares = (0..rules.rows())
            .flat_map(|row| (0..rules.columns()).map(move |column| Square::new(row, column)));
        let own: Vec<Move> =
            squares.filter(|&square| position.cell(square) == Some(side)).map(Move::Place).collect();
        own.iter().map(|&stone| rules.name(stone).to_string().to_uppercase()).collect::<Vec<_>>().join(",")
    };
    let attacker = if position.turn() == Some(Player::X) { "o" } else { "x" };
    let board = [Player::X, Player::O].map(stones).join("/");
    let mut child = Command::new(peer).args(mode).args([attacker, &board]).stdout(Stdio::piped()).spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > limit {
            child.kill()?;
            child.wait()?;
            return Ok((false, limit.as_secs_f64()));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let time =
        output.lines().find_map(|line| line.strip_prefix("Elapsed: ")).ok_or("quintet gave no answer")?;
    let (number, unit) = time.split_at(time.find(char::is_alphabetic).unwrap_or_default());
    let scale = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3)]
        .iter()
        .find(|(name, _)| *name == unit)
        .map_or(1.0, |unit| unit.1);
    Ok((output.contains("\nMoves: "), number.parse::<f64>()? * scale))
}
