//! WTHOR archives and their name files.

use serde_json::Value;

use crate::support::{Folder, SHORTEST};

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
