//! `plyscript puzzle` and the puzzles in games/puzzles, from outside.

use serde_json::{Value, json};

use crate::searching::{json, moves};
use crate::support::run;

const SOUND: &str = "games/puzzles/sound.game";
const FAULTY: &str = "games/puzzles/faulty.game";
const GOMOKU: &str = "game gomoku; h8 g8 i8 a1 j8 o1 k9 a15 k10 o15";

fn judged(arguments: &[&str]) -> (i32, Value) {
    let (code, mut games) = json(&[&["puzzle"], arguments].concat());
    (code, games.remove(0))
}

#[test]
fn the_claims_of_the_example_puzzles_hold() {
    let ran = run(&["check", "games/puzzles"]);
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[test]
fn the_sound_puzzles_are_sound() {
    let ran = run(&["puzzle", "--strict", SOUND]);
    assert_eq!((ran.code, ran.err.as_str()), (0, "6 puzzles: 6 sound\n"));
}

#[test]
fn each_faulty_puzzle_gets_the_verdict_in_its_title() {
    let (code, games) = json(&["puzzle", "--strict", FAULTY]);
    assert_eq!((code, games.len()), (1, 5));
    for game in games {
        assert_eq!((&game["verdict"], &game["status"]), (&game["title"], &json!("failed")));
    }
}

#[test]
fn the_report_has_the_board_the_verdict_the_line_and_the_tries() {
    let ran = run(&["puzzle", SOUND, "--game", "1", "--verbose"]);
    let expected = r#"games/puzzles/sound.game, game 1 "A fork" (tictactoe 3)
   a b c
 3 X .[.]
 2 . O .
 1 O . X
Puzzle:    X to play and win fastest
Verdict:   sound: only c3 can win fastest
Value:     X wins in 2
Main line: c3 b3 c2
Duals:     none
Tries:     b3? a2? c2? b1? O wins in 1: c3
Reachable: yes, by c1 a1 a3 b2

"#;
    assert_eq!(ran.out, expected);
}

#[test]
fn a_dual_is_listed_and_fails_only_when_strict() {
    let (code, game) = judged(&[FAULTY, "--filter", "dual"]);
    assert_eq!((code, &game["verdict"]), (0, &json!("sound")));
    assert_eq!(game["duals"], json!([{"ply": 3, "move": "b7", "others": ["c7"]}]));
}

#[test]
fn a_proof_replays_to_the_puzzle() {
    let (_, games) = json(&["puzzle", SOUND, "--reach-limit", "0.2"]);
    let proved: Vec<_> = games.iter().filter(|game| game["reachable"] == true).collect();
    assert!(proved.len() >= 5);
    for game in proved {
        let script = format!("game {}; {}", game["rules"].as_str().unwrap(), moves(&game["proof"]));
        let (code, replayed) = json(&["run", "-e", &script]);
        assert_eq!((code, &replayed[0]["board"], &replayed[0]["turn"]), (0, &game["board"], &game["turn"]));
    }
}

#[test]
fn each_refutation_ends_in_the_value_given_for_its_try() {
    let (_, game) = judged(&[SOUND, "--game", "3", "--tries"]);
    let tries = game["tries"].as_array().unwrap();
    assert!(!tries.is_empty());
    for tried in tries {
        let (before, after) = (moves(&game["moves"]), moves(&tried["refutation"]));
        let script =
            format!("game reversi; {before} {} {after}; expect over", tried["move"].as_str().unwrap());
        let (code, ends) = json(&["run", "-e", &script]);
        let margin = ends[0]["score"]["X"].as_i64().unwrap() - ends[0]["score"]["O"].as_i64().unwrap();
        assert_eq!((code, tried["value"].as_str().unwrap().parse()), (0, Ok(margin)));
        assert!(margin <= 0);
    }
}

#[test]
fn composed_waives_reachability() {
    let position = ["--position", "XX.X..... X", "--goal", "win in 1"];
    let (_, game) = judged(&position);
    assert_eq!((&game["verdict"], &game["reachable"]), (&json!("impossible"), &json!(false)));
    assert!(game["reason"].as_str().unwrap().contains("3-0"));
    let (_, game) = judged(&[&position[..], &["--composed"]].concat());
    assert_eq!((&game["solutions"], &game["reachable"]), (&json!(["c3", "a1"]), &json!(null)));
}

#[test]
fn the_goal_is_the_option_else_the_last_claim_else_the_default() {
    let verdict =
        |script, options: &[&str]| judged(&[&["-e", script], options].concat()).1["verdict"].clone();
    let claimed = "game tictactoe; a1; expect sound win; expect sound draw; branch { b2; expect sound win }";
    assert_eq!(verdict("game tictactoe; a1", &[]), "no-solution");
    assert_eq!(verdict(claimed, &[]), "sound");
    assert_eq!(verdict(claimed, &["--goal", "win"]), "no-solution");
}

#[test]
fn a_bad_goal_is_refused() {
    let ran = run(&["puzzle", "-e", "game tictactoe", "--goal", "triumph"]);
    assert!(ran.code == 2 && ran.err.contains("--goal"), "{}", ran.err);
    let (code, game) = judged(&["-e", "game reversi", "--goal", "win in 2"]);
    assert_eq!(
        (code, &game["status"], &game["faults"][0]["code"]),
        (2, &json!("invalid"), &json!("bad-claim"))
    );
}

#[test]
fn a_forced_pass_is_played_first() {
    let ran = run(&["puzzle", "--composed", "--rules", "reversi 4", "--position", "XO------XO------ O"]);
    assert!(ran.out.contains("O passes; X to play and win"), "{}", ran.out);
}

#[test]
fn a_short_gomoku_win_is_proved_and_the_idle_moves_share_a_line() {
    run(&["puzzle", "-e", GOMOKU]).says("more; --verbose shows them all");
    let ran = run(&["puzzle", "-e", GOMOKU, "--verbose"]);
    assert!(ran.out.contains("sound: only k8 can win fastest"), "{}", ran.out);
    assert!(ran.out.contains(" others? X cannot win within 3 moves: k8 ..."), "{}", ran.out);
}

#[test]
fn a_puzzle_that_is_too_hard_is_undecided() {
    let (code, game) = judged(&["-e", "game reversi; f5", "--time-limit", "0.05"]);
    assert_eq!((code, &game["verdict"], &game["open"]), (3, &json!("undecided"), &json!(["f4", "d6", "f6"])));
}

#[test]
fn a_title_cannot_drive_the_terminal() {
    for command in ["solve", "puzzle"] {
        let ran = run(&[command, "-e", "game tictactoe \"a\u{1b}[2Jb\""]);
        assert!(ran.out.contains("[2Jb") && !ran.out.contains('\u{1b}'), "{:?}", ran.out);
    }
}
