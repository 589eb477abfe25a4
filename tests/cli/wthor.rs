//! WTHOR archives and their name files.

use serde_json::Value;

use crate::support::{Folder, SHORTEST, random_games};

fn game(black: &str, white: &str, date: &str) -> String {
    format!("game reversi; tag black {black}; tag white {white}; tag event Cup; {date}\n{SHORTEST}\n")
}

fn year() -> Folder {
    let folder =
        Folder::with("in.game", game("Ada", "Bo", "tag date 2005") + &game("Cy", "Ada", "tag date 2005"));
    folder.run(&["convert", "in.game", "-o", "year.wtb"]).exits(0);
    folder
}

fn tags(folder: &Folder, file: &str, name: &str) -> Vec<Value> {
    folder
        .run(&["check", file, "--json"])
        .exits(0)
        .games()
        .iter()
        .map(|game| game["tags"][name].clone())
        .collect()
}

#[test]
fn adding_games_keeps_the_numbers_and_the_year() {
    let folder = year();
    folder.write("new.game", game("Di", "Cy", ""));
    folder
        .run(&["convert", "new.game", "year.wtb", "-o", "more.wtb"])
        .exits(0)
        .says("added to the .jou file: Di");
    assert_eq!(folder.bytes("more.wtb")[16 + 68..], folder.bytes("year.wtb")[16..]);
    assert!(folder.bytes("more.jou")[16..].starts_with(&folder.bytes("year.jou")[16..]));
    assert_eq!(tags(&folder, "more.wtb", "black"), ["Di", "Ada", "Cy"]);
    assert_eq!(tags(&folder, "more.wtb", "date"), ["2005"; 3]);
}

#[test]
fn a_stray_name_file_is_not_used_and_that_of_a_set_is() {
    let folder = year();
    folder.write("other/CLUB_2005.wtb", folder.bytes("year.wtb"));
    folder.write("other/mine.jou", folder.bytes("year.jou"));
    assert_eq!(tags(&folder, "other/CLUB_2005.wtb", "black"), [Value::Null, Value::Null]);
    folder.write("other/CLUB.JOU", folder.bytes("year.jou"));
    assert_eq!(tags(&folder, "other/CLUB_2005.wtb", "black"), ["Ada", "Cy"]);
}

#[test]
fn names_that_were_written_for_other_games_are_said_to_be() {
    let folder = year();
    let old_games = folder.bytes("year.wtb");
    folder.run(&["convert", "-e", &game("Di", "Ed", ""), "-o", "year.wtb"]).exits(0);
    folder.write("year.wtb", old_games);
    folder.run(&["check", "year.wtb"]).says("was written for other games");
}

#[test]
fn a_made_up_score_is_said_and_keeps_the_winner() {
    let folder = Folder::with("in.game", "game reversi; tag result 20-10; f5 d6");
    folder.run(&["convert", "in.game", "-o", "a.wtb"]).exits(0).says("made up");
    assert_eq!(tags(&folder, "a.wtb", "result"), ["37-27"]);
}

#[test]
fn a_game_of_another_year_is_refused_by_name_but_may_go_to_a_new_file() {
    let folder = year();
    let before = folder.bytes("year.wtb");
    folder.write("new.game", game("Di", "Cy", "tag date \"5 March 2004\""));
    let merge = ["convert", "year.wtb", "new.game", "-o"];
    folder
        .run(&[&merge[..], &["year.wtb"]].concat())
        .exits(2)
        .says("Di v Cy")
        .says("holds the games of 2005");
    assert_eq!(folder.bytes("year.wtb"), before);
    folder.run(&[&merge[..], &["all.wtb"]].concat()).exits(0).says("not all of one year");
    // Nor does one dated game give its year to an archive that has none.
    for target in ["more.wtb", "all.wtb"] {
        folder.run(&["convert", "all.wtb", "new.game", "-o", target]).exits(0);
        assert_eq!(tags(&folder, target, "date"), [const { Value::Null }; 4]);
    }
}

#[test]
fn names_that_another_archive_reads_are_only_added_to() {
    let folder = year();
    for (from, to) in [("year.wtb", "club_1977.wtb"), ("year.jou", "CLUB.JOU"), ("year.trn", "club.trn")] {
        std::fs::rename(folder.path(from), folder.path(to)).unwrap();
    }
    for (black, white) in [("Di", "Bo"), ("Ed", "Flo")] {
        let before = folder.bytes("CLUB.JOU");
        folder.run(&["convert", "-e", &game(black, white, ""), "-o", "club.wtb"]).exits(0);
        assert!(folder.bytes("CLUB.JOU")[16..].starts_with(&before[16..]));
        assert_eq!(tags(&folder, "club_1977.wtb", "black"), ["Ada", "Cy"]);
        assert_eq!(tags(&folder, "club.wtb", "white"), [white]);
    }
    assert_eq!(folder.run(&["check", "."]).exits(0).err, "");
    folder.run(&["convert", "in.game", "--to", "pgn", "-o", "CLUB.JOU"]).exits(2).says("name file");
}

#[test]
fn an_added_game_is_solved_at_the_archives_depth() {
    let solved = game("Ada", "Bo", "tag theoretical 60; tag theoretical_depth 10");
    let folder = Folder::with("new.game", random_games("reversi", 6) + &game("Cy", "Di", ""));
    folder.run(&["convert", "-e", &solved, "-o", "year.wtb"]).exits(0);
    let merge = ["convert", "year.wtb", "new.game", "-o", "year.wtb"];
    folder.run(&["convert", "-e", &solved.replace("depth 10", "depth 40"), "-o", "deep.wtb"]).exits(0);
    folder
        .run(&["convert", "deep.wtb", "new.game", "-o", "deep.wtb", "--time-limit", "0.01"])
        .exits(2)
        .says("was not solved at 40");
    folder.run(&merge).exits(0).says("solving 6 games at 10 empty squares").says("s left");
    let black_discs = |game: &Value| {
        let value: i64 = game["value"].as_str().unwrap().parse().unwrap();
        (32 + if game["turn"] == "X" { value / 2 } else { -value / 2 }).to_string()
    };
    let endings = folder.run(&["solve", "new.game", "--game", "1-6", "--empties", "10", "--json"]).games();
    let expected: Vec<String> = ["60".to_owned()]
        .into_iter()
        .chain(endings.iter().map(black_discs))
        .chain(["64".to_owned()])
        .collect();
    assert_eq!(tags(&folder, "year.wtb", "theoretical"), expected);
    assert_eq!(tags(&folder, "year.wtb", "theoretical_depth"), ["10"; 8]);

    assert!(!folder.run(&["convert", "new.game", "-o", "new.wtb"]).exits(0).err.contains("solving"));
    assert_eq!(tags(&folder, "new.wtb", "theoretical_depth"), ["1"; 7]);
}

#[test]
fn an_unfinished_game_with_no_result_gets_no_score() {
    Folder::new()
        .run(&["convert", "-e", "game reversi \"Adjourned\"; f5", "-o", "a.wtb"])
        .exits(2)
        .says("Adjourned")
        .says("no result");
}

#[test]
fn one_player_has_one_name_for_selecting_counting_merging_and_writing() {
    let folder = Folder::with("old.game", game("\"Tastet Marc\"", "\"Vandenberghe Christopher\"", ""));
    folder.write("new.game", game("\"Marc Tastet\"", "\"Christopher Vandenberghe\"", ""));
    folder.run(&["convert", "old.game", "-o", "a.wtb"]).exits(0);
    let names = folder.bytes("a.jou");
    folder.run(&["check", "a.wtb", "new.game", "--player", "christopher vandenberghe"]).says("2 games");
    let rows = folder.run(&["stats", "a.wtb", "new.game", "--by", "white", "--json"]).games();
    assert_eq!((rows.len(), &rows[0]["games"]), (1, &2.into()));
    folder
        .run(&["convert", "new.game", "a.wtb", "--unique", "-o", "a.wtb"])
        .exits(0)
        .says("dropped new.game");
    folder.run(&["convert", "new.game", "a.wtb", "-o", "a.wtb"]).exits(0).says("wrote 2 games");
    assert_eq!(folder.bytes("a.jou")[16..], names[16..]);
}

#[test]
fn a_number_beyond_the_name_file_is_said() {
    let folder = year();
    folder.write("year.jou", &folder.bytes("year.jou")[..16 + 20]);
    folder.run(&["check", "year.wtb"]).exits(0).says("beyond the name file");
}

#[test]
fn names_that_only_look_alike_stay_apart_and_each_merge_is_said() {
    let games = [
        ["Edax 4.5", "Zebra+"],
        ["Edax 5.4", "Zebra"],
        ["Li Wang", "Wang Li"],
        ["Ada Roe", "Bo"],
        ["Roe Ada", "Bo"],
    ];
    let script = games.map(|[black, white]| game(&format!("{black:?}"), &format!("{white:?}"), "")).concat();
    let folder = Folder::with("in.game", script);
    folder.run(&["convert", "in.game", "-o", "a.wtb"]).exits(0).says("Roe Ada is stored as Ada Roe");
    assert_eq!(tags(&folder, "a.wtb", "black"), ["Edax 4.5", "Edax 5.4", "Li Wang", "Ada Roe", "Ada Roe"]);
    assert_eq!(tags(&folder, "a.wtb", "white"), ["Zebra+", "Zebra", "Wang Li", "Bo", "Bo"]);
}

#[test]
fn an_archive_that_was_added_to_without_its_names_gets_them_back() {
    let folder = year();
    let names = ["jou", "trn"].map(|kind| (kind, folder.bytes(&format!("year.{kind}"))));
    for (kind, _) in &names {
        std::fs::remove_file(folder.path(&format!("year.{kind}"))).unwrap();
    }
    let add =
        |black| folder.run(&["convert", "year.wtb", "-e", &game(black, "Ed", ""), "-o", "year.wtb"]).exits(0);
    add("Di");
    for (kind, bytes) in names {
        folder.write(&format!("WTHOR.{kind}"), bytes);
    }
    assert_eq!(tags(&folder, "year.wtb", "black"), ["Ada", "Cy", "Di"]);
    add("Bo");
    assert_eq!(tags(&folder, "year.wtb", "black"), ["Ada", "Cy", "Di", "Bo"]);
}

#[cfg(unix)]
#[test]
fn an_archive_is_not_parted_from_its_names_by_a_link() {
    let folder = year();
    std::os::unix::fs::symlink("year.wtb", folder.path("latest.wtb")).unwrap();
    let add = ["convert", "year.wtb", "-e", &game("Di", "Ed", ""), "-o", "latest.wtb"];
    folder.run(&add).exits(2).says("it is a link to");
    assert_eq!(tags(&folder, "year.wtb", "black"), ["Ada", "Cy"]);
}
