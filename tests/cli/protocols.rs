//! Engines that speak NBoard and Gomocup, and the score of a suite.

use crate::support::{Folder, Ran};

/// Checks `script` with a shell script that logs each line, and does what `cases` says.
fn ask(protocol: &str, cases: &str, script: &str, options: &[&str]) -> (Ran, String) {
    let program =
        format!("while read -r line; do echo \"$line\" >> log; case $line in {cases} ;; esac; done");
    let folder = Folder::with("engine.sh", program);
    folder.write("log", "");
    let arguments = ["check", "-j1", "--engine", "sh engine.sh", "--protocol", protocol, "-e", script];
    (folder.run(&[&arguments, options].concat()), folder.text("log"))
}

const ENDING: &str = "game reversi; auto random random for 54 seed 1";

#[test]
fn nboard_is_given_the_position_and_its_chatter_is_skipped() {
    let script = "game reversi; position { X a1; O b1 } turn X; expect engine plays c1; expect engine best";
    for reply in ["=== c1 18.00 0.0", "=== C1/-1.5/0.2"] {
        let engine = format!(
            "nboard*) echo Error: what ;; go) echo status thinking; echo {reply}; echo status waiting"
        );
        let (ran, log) = ask("nboard", &engine, script, &["--engine-depth", "3"]);
        ran.exits(0);
        let question = format!(
            "set depth 3\nset game (;GM[Othello]PC[plyscript]TY[8]BO[8 *O{} *];)\ngo\n",
            "-".repeat(62)
        );
        assert_eq!(log, format!("nboard 2\n{question}{question}quit\n"));
    }
}

#[test]
fn a_suite_is_scored_by_the_discs_that_the_engine_loses() {
    let solved = crate::support::run(&["solve", "--all", "--json", "-e", ENDING]).games().remove(0);
    let margin = |value: &serde_json::Value| value.as_str().unwrap().parse::<i32>().unwrap();
    let (worst, value) =
        solved["values"].as_object().unwrap().iter().min_by_key(|(_, value)| margin(value)).unwrap();
    let loss = margin(&solved["value"]) - margin(value);
    assert!(loss > 0);
    let (suite, options) = (format!("{ENDING}\n{ENDING}"), ["--expect", "engine best"]);
    let (ran, log) = ask("nboard", &format!("go) echo === {worst}"), &suite, &options);
    ran.exits(1)
        .says(&format!("better by {loss} discs"))
        .says(&format!("engine: 0 of 2 best, {} discs lost,", 2 * loss));
    assert!(log.contains("set depth 12\n"), "{log}");
    let best = format!("go) echo === {}", solved["best"].as_str().unwrap());
    ask("nboard", &best, &suite, &options).0.exits(0).says("engine: 2 of 2 best, 0 discs lost,");
    ask("nboard", "go) exit", &suite, &options).0.exits(1).says("engine: 0 of 2 best, 0.");
}

#[test]
fn gomocup_is_given_the_stones_in_order_of_play() {
    let engine = r#"START*) printf "MESSAGE hello\r\nOK\r\n" ;; DONE*) printf "DEBUG x\r3,14\r""#;
    let script = "game gomoku exact; position { X a15 b15; O c15 }; h8 i9; expect engine plays d1";
    let (ran, log) = ask("gomocup", engine, script, &["--engine-time", "0.25"]);
    ran.exits(0);
    let expected = "START 15\nINFO rule 1\nINFO timeout_match 0\nINFO timeout_turn 250\nBOARD\n\
                    1,0,2\n2,0,1\n0,0,2\n7,7,1\n8,6,2\nDONE\nEND\n";
    assert_eq!(log, expected.replace('\n', "\r\n"));
}

#[test]
fn a_breakdown_fails_the_claim() {
    for (protocol, game, engine, message) in [
        ("nboard", "reversi", "go) echo === zz", "not a move"),
        ("nboard", "reversi", "go) echo === PA", "illegal (must-move)"),
        ("nboard", "reversi", "go) yes status", "does not end"),
        ("gomocup", "gomoku", "START*) echo hello", "which is not Gomocup"),
        ("gomocup", "gomoku", "START*) echo OK ;; DONE*) echo 15,0", "illegal (off-board)"),
        ("gomocup", "gomoku", "START*) echo OK ;; DONE*) echo ERROR no", "refused `BOARD`"),
    ] {
        ask(protocol, engine, &format!("game {game}; expect not engine plays d3"), &[])
            .0
            .exits(1)
            .says(message);
    }
}

#[test]
fn what_a_protocol_cannot_say_is_undecided() {
    for (protocol, script, message) in [
        ("nboard", "game reversi 6; expect engine best", "NBoard cannot start a game of reversi 6"),
        ("nboard", "game reversi; expect engine rejects a1", "no way to refuse"),
        ("gomocup", "game connect4; expect engine best", "Gomocup cannot start"),
    ] {
        ask(protocol, "x) exit", script, &[]).0.exits(3).says(message).says("never asked");
    }
    let (ran, log) = ask("gomocup", "RECT*) echo UNKNOWN", "game gomoku 9x7; expect engine best", &[]);
    ran.exits(3).says("does not play gomoku 9x7");
    assert!(log.starts_with("RECTSTART 9,7\r\n"));
}

#[test]
fn a_gomocup_engine_is_restarted_or_else_replaced() {
    let claims =
        "game gomoku; expect engine plays h8; expect engine plays h8\ngame gomoku 9; expect engine plays h2";
    for (restart, answer, expected) in [
        ("echo OK", "7,7", "START RESTART END START END"),
        ("echo UNKNOWN", "7,7", "START RESTART END START END START END"),
        ("exit", "7,7", "START RESTART START END START END"),
        ("echo OK", "SUGGEST 7,7", "START END START END START END"),
    ] {
        let engine = format!("START*) echo OK ;; RESTART*) {restart} ;; DONE*) echo {answer}");
        let (ran, log) = ask("gomocup", &engine, claims, &[]);
        ran.exits(0);
        let commands = log.split_whitespace().filter(|word| word.ends_with("START") || *word == "END");
        assert_eq!(commands.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_renju_position_whose_counts_give_the_wrong_colour_is_undecided() {
    let engine = "START*) echo OK ;; DONE*) echo 7,7";
    let script =
        |turn| format!("game renju; position {{ X a1 b1; O c1 }} turn {turn}; expect engine plays h8");
    ask("gomocup", engine, &script("O"), &[]).0.exits(0);
    ask("gomocup", engine, &script("X"), &[]).0.exits(3).says("has no colours");
}

#[test]
fn an_engine_is_judged_by_the_values_that_a_position_lists() {
    // No search would finish here, and the values are made up.
    let cells = format!("{0}OX------XO{0}", "-".repeat(27));
    let folder = Folder::with("suite.obf", format!("{cells} X; D3:+4; F5:-2;\n"));
    let check = |played: &str| {
        folder.write(
            "engine.sh",
            format!("while read -r line; do [ \"$line\" = go ] && echo === {played}; done"),
        );
        let engine = ["--engine", "sh engine.sh", "--protocol", "nboard"];
        folder.run(&[&["check", "suite.obf", "--json", "--expect", "engine best"][..], &engine].concat())
    };
    check("d3").exits(0).says("1 of 1 best, 0 discs lost, 1 judged by the listed values");
    let fault = &check("f5").exits(1).says("by the values that are listed").games()[0]["faults"][0];
    assert_eq!((fault["engine_move"].as_str(), fault["loss"].as_u64()), (Some("f5"), Some(6)));
    assert!(fault["text"].as_str().unwrap().starts_with(&cells));
}
