use crate::support::{Folder, SHORTEST, run};

fn suite() -> Folder {
    let folder = Folder::with("suite/a.game", "game reversi \"Opening\"; f5; expect turn O\n");
    folder.write("suite/b/c.game", "# Wrong.\ngame reversi \"Ending\"\nexpect over\ngame tictactoe; b2 b2\n");
    folder.write("suite/notes.md", "not a game");
    folder
}

#[test]
fn the_bundled_games_hold_and_are_formatted() {
    run(&["test", "games/examples", "games/scenarios", "--skip", "engine"]).exits(0);
    run(&["fmt", "--check", "games"]).exits(0);
}

#[test]
fn a_folder_is_summed_up_in_order() {
    let ran = suite().run(&["test", "suite", "--verbose"]).exits(1);
    let verdicts: Vec<_> = ran.out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(verdicts, ["ok", "failed", "failed", "3"]);
    ran.says("3 games in 2 files: 1 ok, 2 failed").says("2 claims judged");
}

#[test]
fn list_runs_nothing() {
    let ran = suite().run(&["test", "suite", "--list"]).exits(0).says("c.game:2: game 1 \"Ending\"");
    assert_eq!(ran.out.lines().count(), 3);
}

#[test]
fn matching_nothing_is_an_error() {
    let folder = suite();
    folder.run(&["test", "suite", "--filter", "OPEN"]).exits(0).says("1 ok");
    folder.run(&["test", "suite", "--filter", "middle"]).exits(2);
    folder.write("empty/notes.md", "");
    folder.run(&["test", "empty"]).exits(2);
}

#[test]
fn fail_fast_stops_at_the_same_game_on_any_number_of_threads() {
    let folder = Folder::with("a.txt", format!("{}a1\n", format!("{SHORTEST}\n").repeat(700)).repeat(5));
    for jobs in ["1", "4"] {
        folder.run(&["test", "a.txt", "--fail-fast", "--jobs", jobs]).exits(1).says("700 ok, 1 failed");
    }
}

#[test]
fn one_line_faults_start_with_their_place() {
    suite()
        .run(&["test", "suite", "--one-line"])
        .says("c.game:3:1: expect-failed: ")
        .says("c.game:4:20: occupied: ");
}

#[test]
fn a_junit_report_is_xml_whatever_the_titles() {
    let title = "<b> & ]]> \u{1}\u{1b}[31m \u{ffff} 'é'";
    let folder =
        Folder::with("a.game", format!("game reversi \"{title}\"; expect over\ngame reversi\ngame chess"));
    folder.run(&["test", "a.game", "--junit", "report.xml"]).exits(2);
    let xml = folder.text("report.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = report.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    assert_eq!(cases[0].attribute("name"), Some("<b> & ]]> \\u{1}\\u{1b}[31m \u{fffd} 'é'"));
    let outcomes: Vec<_> =
        cases.iter().map(|case| case.first_element_child().map(|it| it.tag_name().name())).collect();
    assert_eq!(outcomes, [Some("failure"), Some("system-out"), Some("error")]);
    assert!(cases[0].first_element_child().unwrap().text().unwrap().contains("expect over"));
}

#[test]
fn junit_names_are_unique() {
    let folder = Folder::with("a.game", "game reversi \"same\"\n".repeat(2));
    folder.run(&["test", "a.game", "a.game", "--junit", "report.xml"]).exits(0);
    let report = folder.text("report.xml");
    let names: std::collections::BTreeSet<_> =
        report.lines().filter(|line| line.contains("<testcase")).collect();
    assert!(names.len() == 4 && report.contains("\"same (game 2)\""), "{report}");
}

#[test]
fn a_move_generator_can_be_followed_move_by_move() {
    run(&["check", "-e", "game reversi; expect perft 3 1"])
        .exits(1)
        .says("by first move: d3 14, c4 14, f5 14, e6 14");
    let game = run(&["run", "--steps", "--json", "-e", "game tictactoe 2; a1"]).exits(0).games().remove(0);
    let last = serde_json::json!({"ply": 1, "move": "a1", "board": ["..", "X."], "turn": "O", "moves": ["a2", "b2", "b1"], "winner": null});
    assert_eq!((&game["steps"][0]["ply"], &game["steps"][1]), (&0.into(), &last));
}
