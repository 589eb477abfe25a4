//! `case` and `xfail`.

use serde_json::{Value, json};

use crate::support::{Folder, run};

const SUITE: &str = r#"game reversi "Tiger"
f5 d6 c3
case "good" { d3; expect count 4-4 }
case "wrong" {
  branch "deep" { expect turn X }
  case "inner" { d3 }
}
case "known" { a1; case "lost" { d3 }; xfail "not yet" }
"#;

fn game(script: &str, options: &[&str]) -> Value {
    run(&[&["check", "--json", "-e", script], options].concat()).games().remove(0)
}

fn codes(game: &Value, list: &str) -> Vec<String> {
    game[list].as_array().unwrap().iter().map(|fault| fault["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_case_has_its_own_status() {
    let game = game(SUITE, &[]);
    let statuses =
        [("good", "ok"), ("wrong", "failed"), ("inner", "ok"), ("known", "ok"), ("lost", "skipped")];
    assert_eq!(
        game["cases"],
        json!(statuses.map(|(title, status)| json!({"title": title, "status": status})))
    );
    assert_eq!(game["faults"][0]["branches"], json!(["wrong", "deep"]));
    assert_eq!(
        (&game["known"][0]["code"], &game["known"][0]["reason"]),
        (&json!("no-flips"), &json!("not yet"))
    );
    run(&["check", "-v", "-e", SUITE])
        .exits(1)
        .says(r#"game 1 "Tiger", in "wrong" / "deep""#)
        .says(r#"ok -e:8: game 1 "Tiger", case "known" (known to fail: not yet)"#)
        .says("5 cases: 3 ok, 1 failed, 1 skipped; 1 known failure");
}

#[test]
fn a_filter_runs_a_case_with_those_around_and_inside_it() {
    let titles = |filter| {
        let cases = game(SUITE, &["--filter", filter])["cases"].as_array().unwrap().clone();
        cases.iter().map(|case| case["title"].as_str().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(titles("GOOD"), "good");
    assert_eq!([titles("wrong"), titles("inner")], ["wrong inner"; 2]);
    assert_eq!(titles("tiger"), "good wrong inner known lost");
    run(&["check", "-e", SUITE, "--filter", "good"]).exits(0);
    run(&["check", "-e", SUITE, "--filter", "deep"]).exits(2);
    run(&["check", "-e", SUITE, "--filter", "good", "--list"])
        .says(r#"-e:3: game 1 "Tiger", case "good" 1 game, 1 case"#);
}

#[test]
fn junit_has_a_test_for_each_case_under_a_name_of_its_own() {
    let folder = Folder::with("a.game", format!("{SUITE}case \"good\" {{}}\ncase \"good\" {{}}"));
    folder.run(&["test", "a.game", "--junit", "report.xml"]).exits(1);
    let text = folder.text("report.xml");
    let report = roxmltree::Document::parse(&text).unwrap();
    let tests: Vec<String> = report
        .descendants()
        .filter(|node| node.has_tag_name("testcase"))
        .map(|node| {
            format!(
                "{}:{}",
                node.attribute("name").unwrap(),
                node.first_element_child()
                    .filter(|it| !it.has_tag_name("system-out"))
                    .map_or("", |it| it.tag_name().name())
            )
        })
        .collect();
    let expected = [
        "Tiger:",
        "Tiger / good:",
        "Tiger / wrong:failure",
        "Tiger / wrong / inner:",
        "Tiger / known:skipped",
        "Tiger / known / lost:skipped",
        "Tiger / good (game 1):",
        "Tiger / good (test 8):",
    ];
    assert_eq!(tests, expected);
    assert!(text.contains(r#"file="a.game" skipped="2" tests="8" failures="1" errors="0""#), "{text}");
    assert!(text.contains("<system-out>a.game:3</system-out>"), "{text}");
    // The schema of Jenkins' xUnit plugin allows no other attributes of these.
    for (element, allowed) in [
        ("testsuites", "name tests failures errors time"),
        ("testsuite", "name file skipped tests failures errors time"),
        ("testcase", "name classname time"),
    ] {
        let node = report.descendants().find(|node| node.has_tag_name(element)).unwrap();
        assert_eq!(node.attributes().map(|it| it.name()).collect::<Vec<_>>().join(" "), allowed);
    }
}

#[test]
fn an_xfail_is_an_unexpected_pass_only_when_all_was_judged() {
    let check = |script: &str, options: &[&str]| {
        codes(&game(&format!("game tictactoe; {script}"), options), "faults")
    };
    assert_eq!(check("xfail; b2", &[]), ["unexpected-pass"]);
    assert_eq!(check("xfail; case \"a\" { branch { xfail } }; b2 b2", &[]), ["unexpected-pass"]);
    assert_eq!(check("case \"a\" { xfail }; expect value win", &["--skip", "search"]), ["unexpected-pass"]);
    assert_eq!(check("xfail; expect engine best", &[]), ["undecided"]);
    for (script, options) in [
        ("xfail; case \"a\" { xfail; b2 b2 }", &[][..]),
        ("xfail against; b2", &[]),
        ("xfail; expect value win", &["--skip", "search"]),
        ("b2 b2; xfail", &["--ply", "1"]),
        ("xfail; case \"a\" {}; case \"b\" { b2 b2 }", &["--filter", "a"]),
    ] {
        assert_eq!(check(script, options), [""; 0], "{script}");
    }
}

#[test]
#[cfg(unix)]
fn xfail_against_excuses_only_its_own_case_of_a_program_that_crashes() {
    let script = r#"game tictactoe; case "a" { xfail against; a1 }; case "b" { b1 }"#;
    let program = r#"sh -c 'while read -r line; do case $line in *\[\[*) exit; esac; echo "{\"states\": [{\"turn\": \"X\"}]}"; done'"#;
    let game = game(script, &["--against", program]);
    assert_eq!((codes(&game, "known").len(), codes(&game, "faults").len()), (1, 1));
    assert_eq!(game["cases"][1]["status"], "failed");
}

#[test]
fn update_leaves_a_known_failure_alone() {
    let script = "game tictactoe\ncase \"a\" { xfail; expect turn O }\nexpect count 1-1\n";
    let folder = Folder::with("a.game", script);
    folder.run(&["test", "a.game", "--update"]).exits(0);
    assert_eq!(folder.text("a.game"), script.replace("1-1", "0-0"));
}

#[test]
fn other_commands_keep_cases_and_never_stop_silently_at_a_known_illegal_move() {
    let script = "game tictactoe 3\nxfail against\nb2\ncase \"a\" {\n  xfail \"why\"\n  b2\n}\na1\n";
    assert_eq!(
        run(&["convert", "-e", &format!("{script}c3"), "--ply", "2", "--to", "script"]).exits(0).out,
        script
    );
    assert_eq!(
        crate::support::pipe(&["fmt", "-"], script.replace("  ", "").replace("xfail", "XFAIL")).out,
        script
    );
    for command in ["solve", "puzzle", "render"] {
        run(&[command, "-e", "game tictactoe; xfail; b2 b2"]).exits(1).says("occupied");
    }
}

#[test]
fn a_case_may_have_its_own_position() {
    let script = r#"game tictactoe 3
b2
case "own" {
  position {
    X X .
    O O .
    . . .
  } turn X
  c3
  expect winner X
  case "inner" {
    expect count 3-2
  }
}
a1
expect count 1-1
"#;
    let report = game(script, &["--symmetries"]);
    assert_eq!((&report["status"], &report["moves"]), (&json!("ok"), &json!(["b2", "a1"])));
    assert!(
        run(&["convert", "-e", &format!("{script}c3"), "--ply", "2", "--to", "script"])
            .exits(0)
            .out
            .starts_with(&script[..script.find("expect count 1-1").unwrap()])
    );
    let sgf = run(&["convert", "-e", "game gomoku; case \"a\" { position { X a1 }; b1 }; h8", "--to", "sgf"]);
    assert!(!sgf.exits(0).says("cases with a position of their own").out.contains("W["));
    run(&["render", "-e", script, "--to", "html"]).exits(0);
    for late in [
        r#"case "a" { a1; position { X b1 } }"#,
        "branch { position { X b1 } }",
        r#"case "a" {}; position { X b1 }"#,
    ] {
        assert_eq!(codes(&game(&format!("game tictactoe; {late}"), &[]), "faults"), ["bad-position"]);
    }
}

#[test]
fn a_note_just_before_a_claim_is_shown_when_it_fails() {
    let script =
        r#"game tictactoe; note "first"; expect over; expect draw; branch { note "inner" }; expect turn O"#;
    let help: Vec<_> =
        game(script, &[])["faults"].as_array().unwrap().iter().map(|it| it["help"].clone()).collect();
    assert_eq!(help, [json!("note: first"), Value::Null, Value::Null]);
}

#[test]
fn fmt_keeps_a_table_of_cases() {
    let table =
        "game reversi\ncase \"a}\" { f5; branch { f6 }; expect board { X a1; O b1 } } # why\ncase \"b\" {}\n";
    let untidy = "game reversi\nCASE \"a}\"{F5;branch{f6};expect board{X a1;O b1};} # why\ncase \"b\" { }\n";
    for text in [table, untidy] {
        assert_eq!(crate::support::pipe(&["fmt", "-"], text).exits(0).out, table);
    }
    let spread = crate::support::pipe(&["fmt", "-"], "game reversi\ncase \"a\" { f5\n}").out;
    assert_eq!(spread, "game reversi\ncase \"a\" {\n  f5\n}\n");
}

#[test]
fn json_has_the_line_of_each_game_and_the_ply_of_an_illegal_move() {
    let filler = "# A comment that takes some room.\n".repeat(100);
    let games =
        run(&["check", "--json", "-e", &format!("{filler}game reversi\n{filler}f5 a1\ngame reversi")])
            .games();
    let fault = &games[0]["faults"][0];
    assert_eq!(
        [&games[0]["line"], &games[1]["line"], &fault["line"], &fault["column"], &fault["ply"]],
        [101, 203, 202, 4, 2]
    );
}

#[test]
fn each_game_is_answered_as_it_arrives() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    // A script's game ends where the next one starts.
    for (opening, game) in [("", "f5d6\n"), ("# Cases\ngame reversi\n", "f5 d6\ngame reversi\n")] {
        for jobs in ["1", "2"] {
            let mut command = Command::new(crate::support::PLYSCRIPT);
            command.args(["check", "-", "--json", "-j", jobs]).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            let output = BufReader::new(child.stdout.take().unwrap());
            let (sender, answers) = std::sync::mpsc::channel();
            std::thread::spawn(move || output.lines().for_each(|line| drop(sender.send(line.unwrap()))));
            input.write_all(opening.as_bytes()).unwrap();
            for _ in 0..5 {
                input.write_all(game.as_bytes()).unwrap();
                let answer = answers.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
                assert!(answer.contains(r#""moves":["f5","d6"]"#), "{answer}");
            }
            drop(input);
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_likely_guess_gets_the_right_form() {
    for (guess, hint) in [
        ("// why", "a comment starts with `#`"),
        ("b2 // why", "a comment starts with `#`"),
        ("X (1,1)", "without brackets"),
        ("X 1 1", "as in `X 1,1`"),
        ("expect O wins", "`expect winner O`"),
    ] {
        run(&["check", "-e", &format!("game tictactoe\n{guess}")]).exits(2).says(hint);
    }
    run(&["foo.game"]).exits(2).says("plyscript run foo.game");
}
