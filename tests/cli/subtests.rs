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
                node.first_element_child().map_or("", |it| it.tag_name().name())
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
    assert!(text.contains(r#"tests="8" skipped="2" failures="1" errors="0""#), "{text}");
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
    let game = game(script, &["--against", "false"]);
    assert_eq!((codes(&game, "known").len(), codes(&game, "faults").len()), (1, 2));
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
