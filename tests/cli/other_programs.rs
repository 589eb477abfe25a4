//! Files as other programs write them. `tests/cases/reading` has more.

use serde_json::{Value, json};

use crate::support::{Folder, SHORTEST, pipe, run};

fn read(file: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Vec<Value> {
    Folder::with(file, content).run(&[&["check", file, "--json"], options].concat()).games()
}

#[test]
fn a_result_is_checked_however_it_is_written() {
    let ggf = |result: &str| {
        let moves = SHORTEST.as_bytes().chunks(2).zip(["B", "W"].iter().cycle());
        let moves: String = moves.map(|(name, side)| format!("{side}[{}]", name.escape_ascii())).collect();
        read("a.ggf", format!("(;GM[Othello]TY[8]RE[{result}]{moves};)"), &[]).remove(0)
    };
    assert_eq!(["64", "12"].map(|result| ggf(result)["status"].clone()), ["ok", "failed"]);
    assert_eq!((&ggf("-127.000")["status"], ggf("-127.000")["tags"].get("result")), (&json!("ok"), None));

    let pgn = format!("[Date \"2005\"]\n[Result \"0-64\"]\n[Date \"2005\"]\n{SHORTEST}\n");
    let games = read("a.pgn", pgn, &[]);
    assert_eq!((games.len(), &games[0]["faults"][0]["code"]), (1, &json!("result-mismatch")));
}

#[test]
fn a_board_that_plyscript_printed_is_a_position() {
    for (rules, moves) in
        [("reversi", "f5 d6"), ("reversi 6", "b3 b2"), ("gomoku 9", "e5 a1"), ("connect4", "44")]
    {
        let script = format!("game {rules}; {moves}");
        let shown = run(&["run", "-e", &script]).exits(0).out;
        let diagram: Vec<&str> = shown.lines().skip(1).collect();
        let read = pipe(&["run", "-", "--json", "--rules", rules], diagram.join("\n")).exits(0).games();
        let played = run(&["run", "--json", "-e", &script]).games();
        assert_eq!(
            (&read[0]["board"], &read[0]["turn"]),
            (&played[0]["board"], &played[0]["turn"]),
            "{shown}"
        );
    }
}

#[test]
fn a_table_with_two_columns_of_moves_needs_one_named() {
    let folder = Folder::with("a.csv", "first,second\nf5d6,d3c5\n");
    folder.run(&["check", "a.csv"]).exits(2).says("--column");
    let games = folder.run(&["check", "a.csv", "--json", "--column", "second"]).exits(0).games();
    assert_eq!(games[0]["moves"], json!(["d3", "c5"]));
}

#[test]
fn a_title_above_a_table_of_boards_is_not_its_header() {
    let board = format!("{0}OX------XO{0} X", "-".repeat(27));
    for title in ["sep=,", "Hard positions,"] {
        let games = read("a.csv", format!("{title}\nboard,seen\n{board},3\n"), &[]);
        assert_eq!((games.len(), &games[0]["tags"]), (1, &json!({"seen": "3"})));
    }
}

#[test]
fn another_encoding_is_named() {
    let games = read("a.pgn", b"[Black \"\xc8\xe2\xe0\xed\"]\n1. f5 *", &["--encoding", "windows-1251"]);
    assert_eq!(games[0]["tags"]["black"], "Иван");
}

#[test]
fn rules_add_to_a_file_but_do_not_overrule_it_in_silence() {
    let sgf = "(;GM[4]SZ[15];B[hh])";
    assert_eq!(read("a.sgf", sgf, &["--rules", "gomoku exact"])[0]["rules"], "gomoku 15 exact");
    Folder::with("a.sgf", sgf)
        .run(&["check", "a.sgf", "--rules", "reversi"])
        .says("it is not read as reversi");
}

#[test]
fn repeats_are_found_whatever_the_order_and_case_of_a_name() {
    let script = "game reversi; tag black \"Ada King\"; tag date 2005-06-01; f5\n\
                  game reversi; tag black \"KING Ada\"; tag date 2005; f5\n\
                  game reversi; tag black \"Ada King\"; tag date 2006; f5";
    run(&["convert", "-e", script, "--unique", "--to", "pgn"]).says("wrote 2 games; dropped 1 repeat");
}

#[test]
fn oversized_text_is_refused_or_cut_short() {
    pipe(&["fmt", "-"], format!("game reversi\n{}", "expect turn X\n".repeat(400_000)))
        .exits(2)
        .says("4 MiB");
    let shown = pipe(&["run", "-"], format!("game reversi \"{}\"; f5 a1", "x".repeat(900_000))).exits(1);
    assert!(shown.out.len() + shown.err.len() < 4000);
}
