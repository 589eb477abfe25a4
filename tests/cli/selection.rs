//! `--through`, `--player` and comparisons in `--where`.

use crate::support::{Folder, Ran, pipe, run};

const CLUB: &str = "black,white,date,round,moves
Ada Roe,Bo,1999-12-31,9,f5f6e6f4
Bo,\"ROE, ada\",2000-06-15,10,f5f4e3f6d3
Ada Roe Jr,Émile Ü,2001,?,d3c3c4e3
Cy,Bo,,1,f5d6
";

fn select(options: &[&str]) -> Ran {
    pipe(&[&["check", "-", "--json"], options].concat(), CLUB)
}

#[test]
fn each_option_selects_its_games() {
    for (option, value, games) in [
        ("--player", "roe ada", "12"),
        ("--player", "ü ÉMILE", "3"),
        ("--where", "date>=2000", "23"),
        ("--where", "date<=2000", "12"),
        ("--where", "date > 2000.06.14", "23"),
        ("--where", "date!=2000", "134"),
        ("--where", "round<10", "14"),
        ("--where", "round!=1", "123"),
        ("--where", "round=1", "4"),
        ("--where", "black!=ada", "24"),
        ("--where", "black<b", "13"),
        ("--through", "e6 f6 f5 d6", "13"),
        ("--through", "---------------------------OX------XXX-------------------------- O", "1234"),
    ] {
        let selected: String =
            select(&[option, value]).exits(0).games().iter().map(|game| game["game"].to_string()).collect();
        assert_eq!(selected, games, "{option} {value}");
    }
}

#[test]
fn through_sees_transpositions_and_selects_whole_games() {
    let folder = Folder::with(
        "a.game",
        "game connect4; 1 2 3 4 5\ngame connect4; 5 4 7 6\ngame connect4; branch { 1 2 3 4 }; 2 1 4 3",
    );
    let through = ["a.game", "--rules", "connect4", "--through", "3214"];
    folder.run(&[&["convert", "--to", "transcript"], &through[..]].concat()).says("12345 5476 wrote 2 games");
    assert_eq!(folder.run(&[&["run", "--json", "--ply", "1"], &through[..]].concat()).games().len(), 2);
    folder.pipe(&[&["play", "--game", "2-"], &through[..]].concat(), "").exits(0).says(". . . O X O X");
}

#[test]
fn an_option_that_matches_nothing_is_named_with_what_is_close() {
    for (options, words) in [
        (&["--player", "Emile"][..], "--player `Emile` matches nothing (did you mean `Émile Ü`?)"),
        (
            &["--where", "rond=1", "--player", "Bo"],
            "selected: --where `rond=1` matches nothing, as no game has the tag `rond` (did you mean `round`?)",
        ),
        (&["--where", "black=Adda"], "did you mean `Ada Roe`"),
        (&["--player", "Cy", "--through", "f5 f6"], "each of --player `Cy` and --through matches some"),
        (&["--through", "f5 d6 c3"], "--through matches nothing"),
        (&["--game", "5"], "--game matches nothing"),
        (&["--where", "date>1/2/2000"], "year first"),
    ] {
        select(options).exits(2).says(words);
    }
    run(&["stats", "-e", "game gomoku; c4", "--through", "c4"]).exits(2).says("--rules 'gomoku 15'");
}

#[test]
fn a_bad_line_is_a_located_fault() {
    select(&["--through", "f5 f5"]).exits(2).says("--through:1:4").says("already occupied");
    select(&["--through", "f5 d6 tiger"]).exits(2).says("--through:1:7");
    run(&["check", "-e", "game reversi; f5 f5\ngame reversi; f5 d6 c3", "--through", "f5 d6 c3"])
        .exits(0)
        .says("game 1: it has an illegal move before");
}

/// The values that a test selects, and those that it reports as faults.
fn sorted_by(test: &str, values: &[&'static str]) -> (Vec<&'static str>, Vec<&'static str>) {
    let tag = test.split(['=', '!', '<', '>']).next().unwrap();
    let script: String =
        values.iter().map(|value| format!("game reversi; tag {tag} \"{value}\"\n")).collect();
    let games = run(&["check", "--json", "-e", &script, "--where", test]).games();
    let with = |status: &str| {
        let games = games.iter().filter(|game| game["status"] == status);
        games.map(|game| values[game["game"].as_u64().unwrap() as usize - 1]).collect()
    };
    (with("ok"), with("invalid"))
}

#[test]
fn numbers_compare_as_numbers() {
    let values = ["1", "-1", "+1.0", "10", "final", "1,000", "?", "-"];
    assert_eq!(sorted_by("round=1", &values[..5]), (vec!["1", "+1.0"], vec![]));
    assert_eq!(sorted_by("round<2", &values), (vec!["1", "-1", "+1.0"], vec!["final", "1,000"]));
    assert_eq!(sorted_by("round=1", &["R1", "R10", "R21"]).0, ["R1"]);
    assert_eq!(sorted_by("elo>=2,000", &["900", "2100"]), (vec![], vec!["900", "2100"]));
    for slip in ["elo<>900", "elo==900", "elo=>900"] {
        run(&["check", "-e", "game reversi", "--where", slip]).exits(2).says("the signs are");
    }
    assert_eq!(sorted_by("event=2024", &["Cup 2024", "2024", "20245"]).0, ["Cup 2024", "2024"]);
    assert_eq!(
        sorted_by("id=9007199254740993", &["9007199254740992", "9007199254740993"]).0,
        ["9007199254740993"]
    );
}

#[test]
fn no_date_is_left_out_in_silence() {
    let values =
        ["2024.03.05", "5 March 2024", "05/03/2024", "13/03/2024", "2024-03-05,06", "05/03/24", "????.??.??"];
    assert_eq!(sorted_by("date>=2000", &values), (values[..5].to_vec(), vec!["05/03/24"]));
    assert_eq!(sorted_by("date<2024-04", &values).1, ["05/03/2024", "05/03/24"]);
    assert_eq!(
        sorted_by("date=2024-03-05", &values),
        (vec!["2024.03.05", "5 March 2024", "2024-03-05,06"], vec!["05/03/2024", "05/03/24"])
    );
    assert_eq!(
        sorted_by("date=2024-03", &["2024", "2024.03.??", "2024-03-05"]).0,
        ["2024.03.??", "2024-03-05"]
    );
    let undated = "game reversi; tag date 2005\ngame reversi\ngame reversi; tag date \"?\"";
    let ran = run(&["check", "-e", undated, "--where", "date>2000"])
        .exits(0)
        .says("left out 2 games with no `date`");
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn a_value_is_no_fault_in_a_game_that_is_not_wanted_anyway() {
    let script = "game reversi; tag black Ada; tag date soon\ngame reversi; tag black Bo; tag date 2005";
    run(&["check", "-e", script, "--where", "date>2000", "--player", "Bo"]).exits(0);
    run(&["check", "-e", script, "--where", "date>2000"]).exits(2).says("bad-tag").says("-e:1:");
}

#[test]
fn a_players_puzzles_are_her_own() {
    let games: String = (0..30)
        .map(|seed| format!("game reversi; tag black Ada; auto random random seed {seed}\n"))
        .collect();
    let turns = |options: &[&str]| {
        let mined = pipe(&[&["mine", "-", "--top", "6"], options].concat(), &games).exits(0).out;
        let puzzles = pipe(&["run", "-", "--json"], mined).exits(0).games();
        puzzles.iter().map(|game| game["turn"].as_str().unwrap().to_owned()).collect::<String>()
    };
    assert!(turns(&[]).contains('O'));
    assert_eq!(turns(&["--player", "ada"]), "X".repeat(6));
}

#[test]
fn one_note_counts_the_files_that_a_folder_does_not_stand_for() {
    let folder = Folder::with("arc/a.txt", "f5");
    for name in ["arc/b.doc", "arc/deep/c.odt", "arc/.hidden", "arc/WTH.JOU"] {
        folder.write(name, "x");
    }
    let ran = folder.run(&["check", "arc"]).exits(0).says("passed over 2 files");
    assert_eq!(ran.err.lines().count(), 1);
}
