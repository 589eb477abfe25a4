//! Runs the binary for the tests of `solve` and `puzzle`.

use std::process::Command;

use serde_json::Value;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn plyscript(arguments: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_plyscript")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The exit code, and the object of each game.
pub fn json(arguments: &[&str]) -> (i32, Vec<Value>) {
    let run = plyscript(&[arguments, &["--json"]].concat());
    assert!(!run.out.is_empty(), "{}", run.err);
    (run.code, run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// A list of moves as a script writes it.
pub fn moves(list: &Value) -> String {
    let names: Vec<_> = list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    names.join(" ")
}
