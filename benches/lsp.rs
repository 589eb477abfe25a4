//! Times the language server from an edit to its faults, in a file of a thousand games, beside
//! `plyscript check` on the whole file.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use plyscript::{BuiltInPlayer, Rules, Strategy};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PLYSCRIPT: &str = env!("CARGO_BIN_EXE_plyscript");
const GAMES: u64 = 1000;
const EDITS: u64 = 200;

/// Three lines: the header, the moves and a claim.
fn game(seed: u64) -> Result<String> {
    let rules: Rules = "reversi".parse()?;
    let (mut player, mut position, mut moves) =
        (BuiltInPlayer::new(Strategy::Random, seed), rules.start(), Vec::new());
    while let Some(played) = player.choose(&position) {
        moves.push(rules.name(played).to_string());
        position = position.play(played)?;
    }
    Ok(format!("game reversi \"{seed}\"\n{}\nexpect over\n", moves.join(" ")))
}

fn exchange(input: &mut impl Write, output: &mut impl BufRead, message: Value) -> Result<(Value, f64)> {
    let (body, started, mut header) = (message.to_string(), Instant::now(), String::new());
    input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.read_line(&mut header)?;
    let length: u64 = header.trim_start_matches("Content-Length:").trim().parse()?;
    let reply = serde_json::from_reader(output.take(length + "\r\n".len() as u64))?;
    Ok((reply, started.elapsed().as_secs_f64() * 1000.0))
}

fn main() -> Result<()> {
    let text = (0..GAMES).map(game).collect::<Result<String>>()?;
    let mut server =
        Command::new(PLYSCRIPT).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
    let mut output = BufReader::new(output);
    let mut send = |message| exchange(&mut input, &mut output, message);
    send(json!({"id": 1, "method": "initialize", "params": {}}))?;
    let (_, opening) = send(
        json!({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "a", "text": text}}}),
    )?;
    let mut times = Vec::new();
    for edit in 0..EDITS {
        let start = json!({"line": 3 * (edit * GAMES / EDITS) + 1, "character": 0});
        let params = json!({"textDocument": {"uri": "a"}, "contentChanges": [{"range": {"start": start, "end": start}, "text": "a1 "}]});
        let (reply, time) = send(json!({"method": "textDocument/didChange", "params": params}))?;
        if reply["params"]["diagnostics"].as_array().map(Vec::len) != Some(edit as usize + 1) {
            return Err("an edit's fault was not reported".into());
        }
        times.push(time);
    }
    drop(input);
    server.wait()?;
    times.sort_by(f64::total_cmp);

    let mut file = tempfile::NamedTempFile::with_suffix(".game")?;
    file.write_all(text.as_bytes())?;
    let started = Instant::now();
    let checked = Command::new(PLYSCRIPT).args(["check", "--jobs", "1"]).arg(file.path()).output()?;
    let (whole, median) = (started.elapsed().as_secs_f64() * 1000.0, times[times.len() / 2]);
    if !checked.status.success() {
        return Err("`check` failed".into());
    }
    println!(
        "opening {opening:.1} ms; an edit: median {median:.1} ms, longest {:.1} ms",
        times[times.len() - 1]
    );
    println!("check {whole:.1} ms; an edit takes {:.2} of that", median / whole);
    Ok(())
}
