//! Reading what `solve` and `puzzle` print.

use serde_json::Value;

use crate::support::run;

/// The exit code, and the object of each game.
pub fn json(arguments: &[&str]) -> (i32, Vec<Value>) {
    let ran = run(&[arguments, &["--json"]].concat());
    assert!(!ran.out.is_empty(), "{}", ran.err);
    (ran.code, ran.games())
}

/// A list of moves as a script writes it.
pub fn moves(list: &Value) -> String {
    let names: Vec<_> = list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    names.join(" ")
}
