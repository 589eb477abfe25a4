//! `plyscript solve`, from outside.

use plyscript::{Interpreter, Move, Player, Position, Script};
use serde_json::json;

use crate::searching::{json, moves};
#[cfg(target_os = "linux")]
use crate::support::PLYSCRIPT;
use crate::support::run;

#[test]
fn the_report_has_the_board_the_value_and_every_move() {
    let ran = run(&["solve", "--all", "--position", "X...O.O.X X"]);
    let expected = "   a b c
 3 X .[.]
 2 . O .
 1 O . X
Position:  X to move
Value:     win in 2 (X wins in 2)
Best move: c3
Main line: c3 b3 c2
Moves:     win in 2: c3
           loss in 1: b3 a2 c2 b1
Search: ";
    assert!(ran.out.contains(expected), "{}", ran.out);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
fn the_main_line_ends_in_the_value() {
    let (code, games) = json(&["solve", "--all", "-e", "game reversi 4"]);
    let game = &games[0];
    assert_eq!((code, &game["outcome"], &game["value"]), (0, &json!("loss"), &json!("-10")));
    assert_eq!(game["values"], json!({"b1": "-10", "a2": "-10", "d3": "-10", "c4": "-10"}));
    assert_eq!(game["best"], game["line"][0]);
    let played = format!("game reversi 4; {}; expect score 3-13", moves(&game["line"]));
    assert_eq!(run(&["check", "-e", &played]).code, 0);
}

/// Plain negamax over the rules.
fn margin(position: Position, mover: Player) -> i64 {
    let replies = position
        .legal_moves()
        .into_iter()
        .map(|played| -margin(position.play(played).unwrap(), mover.opponent()));
    let score = |side| i64::from(position.score(side).unwrap());
    replies.max().unwrap_or_else(|| score(mover) - score(mover.opponent()))
}

#[test]
fn a_record_is_solved_where_it_is_stopped() {
    for seed in 28..34 {
        let script = format!("game reversi; auto random random seed {seed}");
        let replay = Interpreter::new().replay(&Script::parse(&script).unwrap().games()[0]);
        let position = replay.positions().find(|at| at.count(Player::X) + at.count(Player::O) == 56).unwrap();
        let (mover, (_, games)) =
            (position.turn().unwrap(), json(&["solve", "-e", &script, "--empties", "8"]));
        let value: i64 = games[0]["value"].as_str().unwrap().parse().unwrap();
        let best =
            position.rules().square(games[0]["best"].as_str().unwrap()).map_or(Move::Pass, Move::Place);
        assert_eq!(
            [margin(position, mover), -margin(position.play(best).unwrap(), mover.opponent())],
            [value; 2]
        );
    }
}

#[test]
fn a_forced_pass_is_the_best_move() {
    let (_, games) = json(&["solve", "--rules", "reversi 4", "--position", "XO------XO------ O"]);
    assert_eq!((&games[0]["best"], &games[0]["outcome"]), (&json!("pass"), &json!("loss")));
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    let script = "game reversi; e6 f4 e3 f6 g5 d6 e7 f5 c5";
    let (code, games) = json(&["solve", "-e", script]);
    assert_eq!((code, &games[0]["value"], &games[0]["best"]), (0, &json!("-64"), &json!(null)));
    assert!(run(&["solve", "-e", script]).out.contains("The game is over: X wins 64-0"));
}

#[test]
fn claims_are_ignored_but_moves_are_judged() {
    let (code, games) = json(&["solve", "-e", "game tictactoe; expect over\ngame tictactoe; a1 a1"]);
    assert_eq!((code, &games[0]["status"], &games[0]["value"]), (1, &json!("ok"), &json!("draw")));
    assert_eq!((&games[1]["faults"][0]["code"], games[1].get("value")), (&json!("occupied"), None));
}

#[test]
fn the_time_limit_leaves_bounds_and_no_guess() {
    for script in ["game reversi", "game reversi 10", "game gomoku; h8", "game connect4 8x6"] {
        let (code, games) = json(&["solve", "-e", script, "--time-limit", "0.05"]);
        let game = &games[0];
        assert_eq!((code, &game["status"]), (3, &json!("undecided")), "{script}");
        assert_eq!((&game["value"], &game["best"]), (&json!(null), &json!(null)), "{script}");
        assert_ne!(game["bounds"][0], game["bounds"][1], "{script}");
    }
}

#[test]
fn values_do_not_depend_on_the_threads_or_on_earlier_games() {
    let games = ["reversi; auto random random for 48", "connect4; auto random random for 20"];
    let scripts: Vec<_> = (0..8).map(|seed| format!("game {} seed {seed}\n", games[seed % 2])).collect();
    let values = |script: &str, jobs| -> Vec<_> {
        let (_, games) = json(&["solve", "--all", "--jobs", jobs, "-e", script]);
        games.iter().map(|game| (game["value"].clone(), game["values"].clone())).collect()
    };
    let alone: Vec<_> = scripts.iter().flat_map(|script| values(script, "1")).collect();
    assert_eq!(values(&scripts.concat(), "3"), alone);
}

#[cfg(target_os = "linux")]
#[test]
fn every_solver_makes_do_with_less_memory_than_its_table_wants() {
    for (script, value) in
        [("game tictactoe", "draw"), ("game connect4 5x4", "draw"), ("game reversi 4", "-10")]
    {
        let capped = r#"ulimit -v 120000 && exec "$0" solve --jobs 1 --json -e "$1""#;
        let ran = std::process::Command::new("sh").args(["-c", capped, PLYSCRIPT, script]).output().unwrap();
        assert!(String::from_utf8_lossy(&ran.stdout).contains(&format!(r#""value":"{value}""#)), "{ran:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_what_is_known() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // An engine makes the program watch for Ctrl-C before the search does.
    for options in [&[][..], &["--engine", "cat"]] {
        let mut child = Command::new(PLYSCRIPT)
            .args(["solve", "--json", "--jobs", "1", "-e", "game tictactoe", "-e", "game reversi"])
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        // The first answer shows that the handler is in place.
        assert!(lines.next().unwrap().contains(r#""value":"draw""#));
        // Only the second search uses a fifth of a second of the processor.
        let ticks = || -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse().unwrap()
        };
        while ticks() < 20 {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let signal = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        let reports: Vec<serde_json::Value> =
            lines.map(|line| serde_json::from_str(&line).unwrap()).collect();
        let [report] = &reports[..] else { panic!("{reports:?}") };
        assert_eq!((&report["status"], &report["bounds"]), (&json!("undecided"), &json!(["-64", "+64"])));
        assert!(report["nodes"].as_u64().unwrap() > 0);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(130), &b"interrupted\n"[..]));
    }
}

#[test]
#[ignore = "reads the corpus"]
fn every_listed_value_of_ffo_1_to_19_is_confirmed() {
    let ran = run(&["check", "../shared/corpus/obf/fforum-1-19.obf"]);
    assert!(ran.code == 0 && ran.out.starts_with("19 games: 19 ok"), "{}{}", ran.out, ran.err);
    assert!(ran.out.contains("claims judged"), "{}", ran.out);
}

#[test]
#[ignore = "reads the corpus"]
fn the_wrong_value_in_ffo_31_is_found() {
    let (code, games) = json(&["check", "../shared/corpus/obf/fforum-20-39.obf", "--game", "12"]);
    let faults = games[0]["faults"].as_array().unwrap();
    assert_eq!((code, faults.len(), &faults[0]["text"]), (1, 1, &json!("G1:-30")));
    assert!(faults[0]["message"].as_str().unwrap().contains("-32"), "{faults:?}");
}

#[test]
#[ignore = "reads the corpus"]
fn published_connect_four_scores_are_confirmed() {
    for set in ["Test_L3_R1", "Test_L2_R1", "Test_L1_R1"] {
        let ran = run(&["check", "--rules", "connect4", &format!("../shared/corpus/connect4/{set}")]);
        assert!(ran.code == 0 && ran.out.contains("1,000 claims judged"), "{set}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn memory_changes_no_value() {
    let games = "game reversi; auto random random for 44 seed 48
        game connect4; auto greedy greedy for 12
        game gomoku 4 line 3";
    let values = |memory| {
        let solved = run(&["solve", "--json", "--memory", memory, "-e", games]).exits(0).games();
        solved.iter().map(|game| game["value"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(values("1").len(), 3);
    assert_eq!(values("1"), values("1000"));
    run(&["solve", "--memory", "0", "-e", games]).exits(2).says("--memory");
}

#[test]
fn connect_fours_start_and_first_moves_are_decided_at_once() {
    let (code, games) = json(&["solve", "-e", "game connect4", "--all", "--time-limit", "0.5"]);
    assert_eq!(
        (code, &games[0]["value"], &games[0]["values"]["c1"]),
        (0, &json!("win in 21"), &json!("draw"))
    );
}
