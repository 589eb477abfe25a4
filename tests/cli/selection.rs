//! `--through`, `--player` and comparisons in `--where`.

use crate::support::{Folder, Ran, pipe, run};

const CLUB: &str = "black,white,date,round,moves
Ada Roe,Bo,1999-12-31,9,f5f6e6f4
Bo,\"ROE, ada\",2000-06-15,10,f5f4e3f6d3
Ada Roe Jr,Émile Ü,2001,final,d3c3c4e3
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
        ("--where", "round=1", "24"),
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
