//! Komi counts wherever a winner is named. `properties/agreement.rs` holds the searches to that.

use crate::support::{Folder, SHORTEST, run};

/// X takes the whole board, and still loses.
fn script() -> String {
    format!("game reversi; tag black Ada; tag white Bo; tag komi 64.5; {SHORTEST}")
}

#[test]
fn every_command_names_the_same_winner() {
    let script = script();
    let game =
        run(&["run", "--json", "--steps", "-e", &script, "--expect", "winner O"]).exits(0).games().remove(0);
    assert_eq!((&game["winner"], &game["steps"][9]["winner"]), (&"O".into(), &"O".into()));
    let row = run(&["stats", "--json", "-e", &script]).exits(0).games().remove(0);
    assert_eq!((&row["o"], &row["margin"]), (&1.into(), &(-0.5).into()));
    for command in ["run", "solve", "puzzle"] {
        run(&[command, "-e", &script]).says("64-0, O wins with a komi of 64.5");
    }
    run(&["render", "-e", &script]).says("White wins with a komi of 64.5");
    run(&["convert", "-e", &script, "--to", "script", "--with-claims"]).says("expect winner O");
}

#[test]
fn a_recorded_score_is_the_boards_and_a_recorded_margin_has_had_its_komi() {
    for (result, winner) in [("33-31", "o"), ("+0.5", "x"), ("1-0", "x"), ("36-28", "x")] {
        let script = format!("game reversi; tag komi 4.5; tag result \"{result}\"; f5");
        assert_eq!(run(&["stats", "--json", "-e", &script]).exits(0).games()[0][winner], 1, "{result}");
    }
}

#[test]
fn wthor_refuses_a_game_whose_winner_it_would_change() {
    Folder::new().run(&["convert", "-e", &script(), "-o", "a.wtb"]).exits(2).says("its komi decides who won");
}

#[test]
fn a_result_that_contradicts_a_resignation_is_a_fault() {
    run(&["check", "-e", "game reversi; tag result 1-0; f5; X resigns"]).exits(1).says("result-mismatch");
    run(&["check", "-e", "game reversi; tag result 10-54; f5; X resigns"]).exits(0);
}

#[test]
fn a_komi_that_is_no_number_is_not_passed_over_in_silence() {
    run(&["run", "-e", &script().replace("64.5", "\"4½\"")]).says("the komi `4½` is not a number");
}
