//! `--against` and `hunt`, with programs that answer well and badly.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, PLYSCRIPT, Ran};

/// Checks `script` against a shell script that runs `answer` for each request.
fn check(script: &str, answer: &str, options: &[&str]) -> (Ran, Folder) {
    let program =
        format!("echo started >> log; while read -r line; do echo \"$line\" >> requests; {answer}\ndone");
    let folder = Folder::with("program.sh", program);
    (folder.run(&[&["check", "-e", script, "--against", "sh program.sh", "-j1"], options].concat()), folder)
}

fn answering(states: &str) -> String {
    format!("echo '{{\"states\": {states}}}'")
}

#[test]
fn each_line_of_play_is_sent_to_one_program() {
    let script = "game reversi 4 anti; position { XO.. / .... / XO.. / .... } turn X; c1; branch { c3 }\ngame connect4; 4";
    let (_, folder) = check(script, &answering(r#"[{"turn": "O"}]"#), &[]);
    let requests: Vec<Value> =
        folder.text("requests").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let start = json!({"board": ["XO..", "....", "XO..", "...."], "turn": "X"});
    assert_eq!(
        requests[0],
        json!({"game": "reversi", "columns": 4, "rows": 4, "line": null, "options": ["anti"], "start": start, "moves": [[0, 2], "pass", [2, 2]]})
    );
    assert_eq!(requests[1]["moves"], json!([[0, 2]]));
    assert_eq!(
        requests[2],
        json!({"game": "connect4", "columns": 7, "rows": 6, "line": 4, "options": [], "start": null, "moves": [[5, 3]]})
    );
    assert_eq!(folder.text("log"), "started\n");
}

#[test]
fn the_first_difference_is_shown_once_at_its_move() {
    let script = "game tictactoe; b2; branch { a1 }; c3";
    for (state, words) in [
        (r#"{"turn": "X"}"#, "your program says that X is to move, but O is to move"),
        (r#"{"winner": "draw"}"#, "says that it is a draw, but the game goes on"),
        (r#"{"board": ["X..", "...", "..."]}"#, "plyscript yours ... X.. .X. ... ... ..."),
        (
            r#"{"moves": [[1, 1], [0, 0], [0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1], [99, 99]]}"#,
            "wrongly allows b2 [99, 99], and misses the legal c1",
        ),
    ] {
        let answer = answering(&format!("[null, {state}, {{}}]"));
        check(script, &answer, &[]).0.exits(1).says(words);
        let faults = check(script, &answer, &["--json"]).0.games()[0]["faults"].clone();
        assert_eq!(
            (faults.as_array().unwrap().len(), &faults[0]["code"], &faults[0]["text"]),
            (1, &json!("disagreement"), &json!("b2"))
        );
    }
    check(script, &answering(r#"[null, {"turn": "O", "winner": null}, {}]"#), &[]).0.exits(0);
}

#[test]
fn a_program_may_refuse_a_move_or_a_game() {
    let script = "game tictactoe; b2 a1";
    check(script, r#"echo '{"states": [{}, {}], "error": "no"}'"#, &[])
        .0
        .exits(1)
        .says("refused the legal move a1: no");
    check(script, r#"echo '{"unsupported": "too small"}'"#, &[])
        .0
        .exits(3)
        .says("does not play this game: too small");
}

#[test]
fn a_bad_answer_fails_its_game_and_the_next_gets_a_fresh_program() {
    // It answers well about a game with no moves, and so shows that it is there.
    let at_a_move = |answer: &str| {
        format!("case $line in *'\"moves\":[]'*) {} ;; *) {answer} ;; esac", answering(r#"[{"turn": "X"}]"#))
    };
    for (answer, words) in [
        ("echo Traceback >&2; sleep 0.1; exit 3", "stderr: Traceback"),
        ("echo hello", "< hello"),
        ("yes ''", "only blank lines"),
        ("yes | tr -d '\\n'", "not understood"),
        (&answering("[{}, null]"), "nothing to compare"),
        (&answering(r#"[{"turn": "X"}]"#), "gave 1 state, not 2"),
        (&answering(r#"[{"turn": "X"}, {"bord": []}]"#), "unknown field `bord`"),
    ] {
        let (ran, folder) =
            check("game tictactoe\ngame tictactoe; b2\ngame tictactoe; a1", &at_a_move(answer), &[]);
        ran.exits(1).says(words).says("2 failed");
        assert_eq!(folder.text("log"), "started\nstarted\n", "{answer}");
    }
    check("game tictactoe; b2", &at_a_move("sleep 100"), &["--time-limit", "0.5"])
        .0
        .exits(1)
        .says("within the time limit");
}

#[test]
fn a_program_that_never_answers_is_an_error_that_no_xfail_excuses() {
    let script = "game tictactoe; xfail against; b2; case \"a\" { a1 }\ngame tictactoe; a1";
    for answer in ["exit 1", "echo hello", "sleep 100"] {
        let (ran, folder) = check(script, answer, &["--time-limit", "0.2"]);
        ran.exits(2).says("no-answer").says("2 invalid; 1 case: 0 ok, 0 failed, 1 skipped");
        assert_eq!(folder.text("log"), "started\nstarted\n", "the second game does not wait again");
        folder.run(&["hunt", "--against", "sh program.sh", "--time-limit", "0.2", "-o", "bug.game"]).exits(2);
        assert!(!folder.path("bug.game").exists());
    }
}

#[test]
fn an_illegal_move_is_sent_if_the_protocol_can_express_it() {
    let script = "game connect4 4x2; 11; expect illegal 1 a1 b2 pass; expect illegal 0 5 off-board; expect illegal O 2";
    let (ran, folder) = check(script, r#"echo '{"states": [{"turn": "X"}, {}, {}], "error": "no"}'"#, &[]);
    let last_move = |line: &str| serde_json::from_str::<Value>(line).unwrap()["moves"][2].to_string();
    let sent: Vec<String> = folder.text("requests").lines().map(last_move).collect();
    assert_eq!(sent, ["[0,0]", "[1,0]", "[0,1]", "\"pass\"", "[1,-1]", "[1,4]", "null"]);
    ran.says("2 claims put to your program, 1 only to plyscript");
}

#[test]
fn an_adapter_with_no_check_is_told_how_to_skip_illegal_moves() {
    let script = "game tictactoe; note \"b2 is taken\"; expect illegal pass";
    let only_the_start = |other: &str| {
        format!("case $line in *pass*) {other} ;; *) {} ;; esac", answering(r#"[{"turn": "X"}]"#))
    };
    for (answer, words) in [
        ("exit 1", "at the illegal move pass (must-move), your program stopped"),
        (&answering(r#"[{"turn": "X"}, {}]"#), "accepted the illegal move pass"),
        (&answering(r#"[{"turn": "X"}]"#), "did not refuse the illegal move pass"),
    ] {
        check(script, &only_the_start(answer), &[])
            .0
            .exits(1)
            .says(words)
            .says("--skip illegal")
            .says("note: b2 is taken");
        check(script, &only_the_start(answer), &["--skip", "illegal"])
            .0
            .exits(0)
            .says("0 claims put to your program");
    }
    check(script, &only_the_start(r#"echo '{"error": "no"}'"#), &[])
        .0
        .exits(0)
        .says("1 claim put to your program");
}

#[test]
fn unsupported_games_can_be_skipped_and_never_hide_a_failure() {
    let answer = format!(
        r#"case $line in *reversi*) echo '{{"unsupported": "no"}}' ;; *) {} ;; esac"#,
        answering(r#"[{"turn": "X"}]"#)
    );
    let others = "game reversi\n".repeat(30);
    let skipping = ["--skip", "unsupported"];
    check(&format!("{others}game tictactoe"), &answer, &skipping)
        .0
        .exits(0)
        .says("31 games: 1 ok, 0 failed, 30 skipped");
    let games = check(&others, &answer, &[&skipping[..], &["--json"]].concat())
        .0
        .exits(3)
        .says("nothing was tested")
        .games();
    assert_eq!(games[0]["status"], "skipped");
    let ran = check(&format!("{others}game tictactoe; expect over"), &answer, &["--one-line"]).0.exits(1);
    assert!(
        ran.err.starts_with("-e:31:17: expect-failed") && ran.err.contains("11 more faults"),
        "{}",
        ran.err
    );
    let cases = "case \"a\" { f5 }\n".repeat(30);
    let ran = check(&format!("game reversi\n{cases}expect over"), &answer, &["--one-line"]).0.exits(1);
    assert!(ran.err.starts_with("-e:32:1: expect-failed"), "{}", ran.err);
}

/// It shows only whose turn it is, and only at the start, where it gives what `turn` prints.
fn hunt_with_turn(turn: &str, folder: &Folder, options: &[&str]) -> Ran {
    let program = format!(
        r#"games=0; while read -r line; do games=$((games + 1))
        nulls=$(echo "$line" | grep -o '\[[0-9],' | sed 's/.*/,null/' | tr -d '\n')
        echo "{{\"states\": [{{\"turn\": \"$({turn})\"}}$nulls]}}"; done"#
    );
    folder.write("program.sh", program);
    folder.run(
        &[&["hunt", "--rules", "tictactoe", "--skip", "illegal", "--against", "sh program.sh"], options]
            .concat(),
    )
}

#[test]
fn a_bug_that_needs_earlier_games_is_written_with_them() {
    for seed in 0..10 {
        let folder = Folder::new();
        let turn = "[ $games -gt 2 ] && echo O || echo X";
        hunt_with_turn(turn, &folder, &["-o", "bug.game", "--seed", &seed.to_string()])
            .exits(1)
            .says("needs 2 games before it");
        folder.run(&["check", "bug.game"]).exits(0);
        folder.run(&["check", "bug.game", "--against", "sh program.sh"]).exits(1);
    }
}

#[test]
fn a_bug_that_does_not_show_again_gets_no_scenario() {
    let folder = Folder::new();
    hunt_with_turn("mkdir once && echo O || echo X", &folder, &["-o", "bug.game"])
        .exits(1)
        .says("not reproducible");
    assert!(!folder.path("bug.game").exists());
}

#[test]
fn hunt_adds_to_a_script_as_it_was_saved_and_then_knows_that_bug() {
    let old = "# Mine\r\ngame tictactoe \"é\"; case \"a\" { position { X a1 } }";
    let folder = Folder::with("bugs.game", crate::support::utf16(&old.replace("tictactoe", "gomoku")));
    let before = folder.bytes("bugs.game");
    hunt_with_turn("echo O", &folder, &["-o", "bugs.game"]).exits(1).says("added the scenario");
    let after = folder.bytes("bugs.game");
    assert!(after.starts_with(&before) && after.ends_with(b"\r\0\n\0"));
    folder.run(&["check", "bugs.game"]).exits(0).says("2 games");
    hunt_with_turn("echo O", &folder, &["-o", "bugs.game"]).exits(3).says("that the file has already");
    assert_eq!(folder.bytes("bugs.game"), after);
    folder.write("bad.game", "game tictactoe; expct over");
    hunt_with_turn("echo O", &folder, &["-o", "bad.game"]).exits(2).says("did you mean `expect`");
}

#[test]
fn a_program_that_was_asked_nothing_is_said_to_be() {
    Folder::new()
        .run(&["check", "-e", "game reversi", "--engine", "cat"])
        .exits(0)
        .says("--engine was never asked");
}

#[test]
fn hunt_writes_a_scenario_that_holds_and_fails_against_the_program() {
    let folder = Folder::with(
        "program.sh",
        format!("while read -r line; do {}; done", answering(r#"[{"turn": "O"}]"#)),
    );
    let against = ["--against", "sh program.sh"];
    folder
        .run(&[&["hunt", "--rules", "connect4", "-o", "bug.game"][..], &against].concat())
        .exits(1)
        .says("O is to move, but X");
    folder.run(&["check", "bug.game"]).exits(0).says("4 claims");
    folder.run(&[&["check", "bug.game"][..], &against].concat()).exits(1);
}

#[test]
fn a_program_that_cannot_start_is_bad_usage() {
    Folder::new().run(&["hunt", "--against", "./missing"]).exits(2).says("cannot start");
}

#[cfg(target_os = "linux")]
#[test]
fn no_program_or_temporary_file_outlives_a_signal() {
    let wait_for = |is_so: &dyn Fn() -> bool| {
        assert!((0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_so()
        }));
    };
    for (name, number) in [("-TERM", 15), ("-HUP", 1)] {
        let folder = Folder::with("program.sh", "read -r line; echo $$ > id; mv id pid; exec sleep 100");
        let arguments =
            ["check", "-e", "game reversi", "--against", "sh program.sh", "--junit", "report.xml"];
        // The tests themselves may be run under `nohup`.
        let mut command = Command::new("env");
        command.args(["--default-signal=HUP", PLYSCRIPT]).args(arguments).current_dir(folder.path(""));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        wait_for(&|| folder.path("pid").exists());
        Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        let status = format!("/proc/{}/stat", folder.text("pid").trim());
        wait_for(&|| std::fs::read_to_string(&status).map_or(true, |status| status.contains(") Z")));
        assert_eq!(folder.file_count(), 2);
    }
}
