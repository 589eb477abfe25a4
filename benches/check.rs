//! `plyscript check`, as a whole process, beside a bare loop over the `othello` crate and pest alone.
//!
//! `cargo bench --bench check` plays random games. With `ARCHIVE=PATH` it takes them from there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use parser::{Grammar, Rule};
use pest::Parser;

const GAMES: usize = 400_000;
const ROUNDS: usize = 11;
const SCRIPT_SHARE: usize = 10;

mod parser {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/plyscript.pest"]
    pub struct Grammar;
}

fn plyscript(folder: &Path, arguments: &str) {
    let program = std::env::var_os("PLYSCRIPT").unwrap_or(env!("CARGO_BIN_EXE_plyscript").into());
    let mut command = Command::new(fs::canonicalize(program).expect("PLYSCRIPT must be a path"));
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    assert!(command.status().unwrap().success(), "plyscript {arguments}");
}

/// Writes the same games in each format.
fn prepare(folder: &Path) {
    let source = std::env::var("ARCHIVE").map(|path| fs::canonicalize(path).unwrap().display().to_string());
    let random: String =
        (0..20_000).map(|seed| format!("game reversi; auto random random seed {seed}\n")).collect();
    fs::write(folder.join("random.game"), random).unwrap();
    plyscript(folder, &format!("convert {} -o some.csv", source.as_deref().unwrap_or("random.game")));
    let table = fs::read_to_string(folder.join("some.csv")).unwrap();
    let (header, rows) = table.split_once('\n').unwrap();
    let rows: Vec<&str> = rows.lines().filter(|row| !row.starts_with("1.")).cycle().take(GAMES).collect();
    fs::write(folder.join("all.csv"), format!("{header}\n{}\n", rows.join("\n"))).unwrap();
    for extension in ["txt", "wtb", "pgn", "ggf", "sgf"] {
        plyscript(folder, &format!("convert all.csv -o all.{extension}"));
    }
    let tenth = format!("--game 1-{}", GAMES / SCRIPT_SHARE);
    plyscript(folder, &format!("convert all.csv {tenth} -o tenth.game"));
    plyscript(folder, &format!("convert all.csv {tenth} -o tenth.txt"));
}

/// Builds the peer at its best: alone, for this processor, and as one unit.
fn build_othello_loop(folder: &Path) -> PathBuf {
    let manifest = "package = { name = 'peer', edition = '2024' }
        dependencies = { othello = '=0.1.2' }
        profile.release = { lto = 'fat', codegen-units = 1, panic = 'abort' }";
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/main.rs"), include_str!("othello_loop/peer.rs")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(folder)
        .args(["build", "--quiet", "--release", "--target-dir", "target"])
        .env("RUSTFLAGS", "-Ctarget-cpu=native");
    assert!(cargo.status().unwrap().success(), "the peer does not build");
    folder.join("target/release/peer")
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

fn pest_alone(file: &Path) {
    let text = fs::read_to_string(file).unwrap();
    for game in text.split("\n\n") {
        let parsed = Grammar::parse(Rule::script, game).unwrap().next().unwrap();
        assert_eq!(parsed.as_span().end(), game.len());
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    prepare(folder);
    let peer = build_othello_loop(&folder.join("peer"));
    let check = |arguments: &'static str| Box::new(move || plyscript(folder, &format!("check {arguments}")));
    // Each with its games, and the row that it is compared with.
    type Row<'a> = (&'a str, usize, usize, Box<dyn Fn() + 'a>);
    let rows: [Row; 13] = [
        (
            "othello crate",
            GAMES,
            0,
            Box::new(|| assert!(Command::new(&peer).arg(folder.join("all.txt")).status().unwrap().success())),
        ),
        ("transcripts", GAMES, 0, check("all.txt -j 1")),
        ("WTHOR", GAMES, 0, check("all.wtb -j 1")),
        ("transcripts, 2 threads", GAMES, 1, check("all.txt -j 2")),
        ("a tenth of them", GAMES / SCRIPT_SHARE, 1, check("tenth.txt -j 1")),
        ("CSV", GAMES, 1, check("all.csv -j 1")),
        ("PGN", GAMES, 1, check("all.pgn -j 1")),
        ("GGF", GAMES, 1, check("all.ggf -j 1")),
        ("SGF", GAMES, 1, check("all.sgf -j 1")),
        ("pest's parse alone", GAMES / SCRIPT_SHARE, 9, Box::new(|| pest_alone(&folder.join("tenth.game")))),
        ("scripts", GAMES / SCRIPT_SHARE, 9, check("tenth.game -j 1")),
        (
            "stats through the Tiger",
            GAMES,
            2,
            Box::new(|| plyscript(folder, "stats all.wtb -j 1 --through f5d6c3d3c4")),
        ),
        (
            "a tree of 12 plies",
            GAMES,
            2,
            Box::new(|| plyscript(folder, "stats all.wtb -j 1 --depth 12 --min-games 20")),
        ),
    ];
    // The rows take turns, and a ratio is of one round, so that a busy moment favours none.
    let rate = |(_, games, _, run): &Row| {
        let started = Instant::now();
        run();
        *games as f64 / started.elapsed().as_secs_f64()
    };
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| rows.iter().map(rate).collect()).collect();
    for (index, (name, _, peer, _)) in rows.iter().enumerate() {
        let rate = median(rounds.iter().map(|rates| rates[index]).collect());
        let ratio = median(rounds.iter().map(|rates| rates[index] / rates[*peer]).collect());
        println!("{name:<24}{rate:>10.0} games/s {ratio:>6.2} times the speed of {}", rows[*peer].0);
    }
}
