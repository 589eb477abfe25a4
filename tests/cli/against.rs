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
    for (answer, words) in [
        ("echo Traceback >&2; sleep 0.1; exit 3", "stderr: Traceback"),
        ("echo hello", "< hello"),
        ("yes ''", "only blank lines"),
        ("yes | tr -d '\\n'", "not understood"),
        (&answering("[{}, null]"), "nothing to compare"),
        (&answering(r#"[{"turn": "X"}]"#), "gave 1 state, not 2"),
        (&answering(r#"[{"turn": "X"}, {"bord": []}]"#), "unknown field `bord`"),
    ] {
        let (ran, folder) = check("game tictactoe; b2\ngame tictactoe; a1", answer, &[]);
        ran.exits(1).says(words).says("2 failed");
        assert_eq!(folder.text("log"), "started\nstarted\n", "{answer}");
    }
    check("game tictactoe; b2", "sleep 100", &["--time-limit", "0.2"])
        .0
        .exits(1)
        .says("within the time limit");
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
