//! Notes and marks, wherever they are shown.

use serde_json::json;

use crate::support::{pipe, run};

const SCRIPT: &str = "game reversi; note \"start\"; f5! d6?; note \"too <b>quiet</b>\"; c3";

#[test]
fn json_gives_each_ply_that_has_a_note_or_a_mark() {
    let notes = json!([
        {"ply": 0, "mark": null, "text": "start"},
        {"ply": 1, "mark": "!", "text": null},
        {"ply": 2, "mark": "?", "text": "too <b>quiet</b>"},
    ]);
    for format in ["script", "pgn", "sgf"] {
        let written = run(&["convert", "-e", SCRIPT, "--to", format]).exits(0);
        assert!(!written.err.contains("dropped"), "{written:?}");
        assert_eq!(pipe(&["run", "-", "--json"], written.out).games()[0]["notes"], notes, "{format}");
    }
}

#[test]
fn steps_and_fmt_show_them() {
    run(&["run", "--steps", "-e", SCRIPT])
        .exits(0)
        .says("Note: start")
        .says("Mark: ? Note: too <b>quiet</b>");
    pipe(&["fmt", "-"], SCRIPT).exits(0).says("f5! d6?\nnote \"too <b>quiet</b>\"");
}

#[test]
fn a_format_with_no_place_for_them_says_so() {
    run(&["convert", "-e", SCRIPT, "--to", "ggf"]).exits(0).says("ggf cannot hold them: notes");
}
