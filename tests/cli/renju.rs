//! Renju from the command line: its claims, its goals and its files.

use crate::support::{Folder, corpus, pipe, run};

const DOUBLE_THREE: &str = "game renju; f8 a1 g8 a3 h9 a5 h10 a7";
const BLOCK_IS_A_FOUL: &str = "game renju; position { X f8 g8 h9 h10 m3; O j6 k5 l4 a1 } turn O";
const RIF: &str = include_str!("../mutation/seeds/rif");

#[test]
fn boards_mark_fouls_and_show_the_one_that_ends_a_game() {
    pipe(&["run", "-"], DOUBLE_THREE).exits(0).says(" 8 . . . . . X X ! . ");
    let lost = format!("{DOUBLE_THREE} h8");
    pipe(&["run", "-"], &lost).says("X fouled with a double-three at h8").says("[X|X|X]");
    assert_eq!(pipe(&["check", "-", "--json"], &lost).games()[0]["foul"], "double-three");
    pipe(&["render", "-"], &lost).says("Black fouls with a double-three at h8. White wins.");
    pipe(&["render", "-"], DOUBLE_THREE).says("href=\"#foul\"");
}

#[test]
fn false_claims_say_what_is_so_and_can_be_updated() {
    let script = format!("{BLOCK_IS_A_FOUL}\nexpect fouls none\nexpect foul h8 overline\nexpect vcf in 3\n");
    let folder = Folder::with("a.game", &script);
    let ran = folder.run(&["check", "a.game"]).exits(1);
    ran.says("X's only foul is h8").says("h8 is a double-three").says("O wins by fours in 2");
    folder.run(&["check", "a.game", "--update"]);
    assert!(folder.text("a.game").ends_with("fouls h8\nexpect foul h8 double-three\nexpect vcf in 2\n"));
    pipe(&["check", "-"], format!("{DOUBLE_THREE}; expect vcf")).exits(1).says("X has no win by fours");
}

#[test]
fn other_games_refuse_its_words() {
    for script in
        ["game gomoku; expect fouls none", "game connect4; expect vcf", "game reversi; expect sound vcf"]
    {
        assert_eq!(pipe(&["check", "-", "--json"], script).games()[0]["faults"][0]["code"], "bad-claim");
    }
    pipe(&["puzzle", "-", "--goal", "vcf"], "game tictactoe").exits(2).says("has no `vcf`");
}

#[test]
fn a_win_by_fours_is_never_given_as_the_value() {
    let puzzle =
        pipe(&["puzzle", "-", "--goal", "vcf", "--json"], BLOCK_IS_A_FOUL).exits(0).games().remove(0);
    assert_eq!((&puzzle["value"], &puzzle["reachable"]), (&"vcf in 2".into(), &true.into()));
    let text = pipe(&["puzzle", "-", "--goal", "vcf"], BLOCK_IS_A_FOUL).says("O has no win by fours").out;
    assert!(!text.contains("draw"), "{text}");
}

#[test]
fn passes_make_any_counts_reachable_but_no_overline() {
    let claims = "game renju; position { X a1 c3 h8; O o15 } turn X; expect reachable
        game renju; position { X f8 g8 h8 h9 h10 } turn O; expect reachable
        game renju; position { X a1 b1 c1 d1 e1 f1; O h8 } turn X; expect not reachable";
    pipe(&["check", "-"], claims).exits(0);
}

#[test]
fn chosen_passes_survive_every_format() {
    let folder = Folder::with("a.game", "game renju; pass h8 i9 pass h10 pass pass");
    let moves = |file| {
        folder.run(&["check", file, "--rules", "renju", "--json"]).exits(0).games()[0]["moves"].clone()
    };
    for file in ["b.sgf", "b.txt", "b.csv"] {
        folder.run(&["convert", "a.game", "--rules", "renju", "-o", file]).exits(0);
        folder.run(&["convert", file, "--rules", "renju", "-o", "c.game"]).exits(0);
        assert_eq!((moves(file), moves("c.game")), (moves("a.game"), moves("a.game")), "{file}");
    }
}

#[test]
fn a_file_names_renju_or_is_told_to_be() {
    let rules = |text: &str, given: &[&str]| {
        pipe(&[&["check", "-", "--json"], given].concat(), text).games()[0]["rules"].clone()
    };
    let (psq, told) = ("Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n", ["--rules", "renju"]);
    assert_eq!(rules(&format!("{psq}2,Renju\n"), &[]), "renju 15");
    assert_eq!(rules(psq, &told), "renju 15");
    assert_eq!(rules(&format!("{psq}2,Standard1\n"), &told), "gomoku 15 exact");
    assert_eq!(rules("(;GM[1]SZ[15];B[hh])", &told), "renju 15");
    assert_eq!(rules("(;GM[4]RU[Yamaguchi];B[hh])", &[]), "renju 15");
}

#[test]
fn rif_games_take_their_names_from_their_own_database() {
    let games =
        pipe(&["check", "-", "--json"], format!("{RIF}{}", RIF.replace("First", "Third"))).exits(0).games();
    let field =
        |name: &str| games.iter().map(|game| game["tags"][name].as_str().unwrap_or("")).collect::<Vec<_>>();
    assert_eq!(field("black"), ["First Seat", "Second Seat", "Third Seat", "Second Seat"]);
    assert_eq!(
        [field("event")[0], field("date")[0], field("comment")[0]],
        ["Cup & Plate", "2001-02-03", "a <foul>"]
    );
    assert_eq!([&games[0]["rules"], &games[1]["rules"]], ["renju 15", "gomoku 15 exact"]);
}

#[test]
fn a_damaged_rif_file_is_never_ok() {
    let cut = &RIF[..RIF.find("<game id=\"2\"").unwrap()];
    pipe(&["check", "-"], cut).exits(2).says("`<database>` is never closed");
    pipe(&["check", "-"], &RIF[..RIF.find("h8 h9").unwrap()]).exits(2).says("this game is never closed");
    pipe(&["check", "-"], RIF.replace("h8 h9", "h8 9h")).exits(2).says("`9h` is not a move").says(":9:");
    pipe(&["check", "-"], RIF.replace("id=\"2\" tour", "id=2 tour")).exits(2).says("not well-formed XML");
    pipe(&["check", "-"], RIF.replace("rule=\"7\"", "rule=\"9\"")).exits(0).says("so this is read as renju");
}

#[test]
fn no_player_that_looks_ahead_fouls() {
    let games = (0..6)
        .map(|seed| format!("game renju 9; auto random random for 8 seed {seed}; auto strong greedy\n"));
    let more = (0..20).map(|seed| format!("game renju 7; auto greedy random seed {seed}\n"));
    let games = pipe(&["check", "-", "--json"], games.chain(more).collect::<String>()).exits(0).games();
    assert!(games.iter().all(|game| game["foul"].is_null() && !game["winner"].is_null()));
}

#[test]
#[ignore = "needs the corpus"]
fn the_books_and_the_tournament_agree() {
    for (file, count) in [("fouls", "64"), ("vcf", "200")] {
        run(&["check", &corpus(&format!("renju/{file}.game"))]).exits(0).says(&format!(": {count} ok"));
    }
    run(&["check", &corpus("renju/five-in-four.game")]).exits(0);
    let games = run(&["check", &corpus("gomocup/renju15.zip"), "--json"]).games();
    let count = |winner: Option<&str>| {
        games.iter().filter(|game| game["status"] == "ok" && game["winner"].as_str() == winner).count()
    };
    let repeats = games.iter().filter(|game| game["faults"][0]["code"] == "occupied").count();
    assert_eq!(
        [games.len(), count(Some("X")), count(Some("O")), count(None), repeats],
        [3984, 1944, 1559, 469, 12]
    );
}
