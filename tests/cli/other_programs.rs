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
fn an_event_may_end_with_the_year_of_its_date() {
    let converted = |events: [&str; 2]| {
        let game = |event| format!("game reversi; tag event \"{event}\"; tag date 2024; f5\n");
        run(&["convert", "-e", &events.map(game).concat(), "--unique", "--to", "pgn"]).exits(0)
    };
    converted(["Meijin - 2024", "Meijin"]).says("dropped 1 repeat");
    converted(["Meijin", "Meijin 2024"]).says("dropped 1 repeat");
    converted(["Meijin 2023", "Meijin"]).says("wrote 2 games");
}

#[test]
fn oversized_text_is_refused_or_cut_short() {
    pipe(&["fmt", "-"], format!("game reversi\n{}", "expect turn X\n".repeat(400_000)))
        .exits(2)
        .says("4 MiB");
    let shown = pipe(&["run", "-"], format!("game reversi \"{}\"; f5 a1", "x".repeat(900_000))).exits(1);
    assert!(shown.out.len() + shown.err.len() < 4000);
}

fn status_of(file: &str, content: &str, rules: &str) -> String {
    read(file, content, &["--rules", rules])[0]["status"].as_str().unwrap().to_owned()
}

#[test]
fn move_numbers_must_run_on() {
    let sound = [
        "1. h8 2. i9 3. j10 4. g7",
        "1. h8 i9 2. j10 g7 3. f9",
        "1. h8 1... i9 2. j10 2... g7",
        "1. h8 i9 j10\n4. g7 f9 k8\n7. a1",
        "h8 i9 2. j10 g7",
        "1. h8 2. i9 3. 4. 5.",
        "1. h8 i9 3. j10 g7 5. f9",
        "1. h8 1. i9 2. j10 2. g7",
    ];
    let faulty = [
        "1. h8 2. i9 4. g7",
        "1. h8 3. j10\n2. i9 4. g7",
        "1. h8 i9 2. j10 3. g7 f9",
        "1. h8 2. i9 3. 4. g7",
        "1. h8 2. i9 2. j10 3. g7",
        "3. h8 4. i9",
        "1. h8 i9 2. g7 f6 4. a1 a2 5. b1 b2",
        "1. h8 2. i9 2. g7",
    ];
    for (records, status) in [(sound, "ok"), (faulty, "invalid")] {
        for moves in records {
            assert_eq!(status_of("a.txt", moves, "gomoku"), status, "{moves}");
            assert_eq!(
                status_of("a.pgn", &format!("[Event \"a\"]\n{moves} *"), "gomoku"),
                status,
                "{moves} as PGN"
            );
        }
    }
    // After h6 X must pass, and a sheet may give that pass a number or none.
    let before_a_pass = "1. f5 2. f6 3. d3 4. g5 5. h5 6. h4 7. f7 8. h6";
    for (last, status) in [("9. c5", "ok"), ("10. c5", "ok"), ("11. c5", "invalid")] {
        assert_eq!(status_of("a.txt", &format!("{before_a_pass} {last}"), "reversi"), status, "{last}");
    }
    assert_eq!(status_of("a.txt", "1. f5 2. d6 4. c3", "reversi"), "invalid");
}

#[test]
fn a_pgn_has_the_moves_that_it_promises() {
    let with_a_pass = "f5 f6 d3 g5 h5 h4 f7 h6 c5";
    for (count, moves, status) in [
        (31, "", "invalid"),
        (3, "f5 d6", "invalid"),
        (2, "f5 d6", "ok"),
        (0, "", "ok"),
        (10, with_a_pass, "ok"),
    ] {
        let pgn = format!("[Result \"0-1\"]\n[PlyCount \"{count}\"]\n{moves} 0-1");
        assert_eq!(status_of("a.pgn", &pgn, "reversi"), status, "{pgn}");
    }
    let cut =
        pipe(&["convert", "-", "--ply", "1", "--to", "pgn"], "[PlyCount \"2\"]\n1. f5 d6 *").exits(0).out;
    pipe(&["check", "-"], cut).exits(0);
}

#[test]
fn json_is_never_a_game() {
    for json in
        [r#"["f5"]"#, r#"[ "f5", "d6" ]"#, r#"[1, "f5"]"#, r#"[["f5", "d6"]]"#, r#"[{"moves": "f5"}, "a"]"#]
    {
        pipe(&["check", "-"], json).exits(2);
    }
}

#[test]
fn a_zip_with_two_members_of_one_name_is_refused() {
    run(&["check", "tests/cases/truth/twice.zip"]).exits(2).says("two members of one name");
}

#[test]
fn only_a_whole_gomocup_name_gives_a_result_and_a_finished_board_wins_over_it() {
    let psq = |moves: &str| {
        format!("Piskvorky 15x15, 11:11, 0\n{}\nA\nB\n-1\n2,Renju", moves.replace(' ', ",0\n") + ",0")
    };
    let five = "1,1 1,3 2,1 2,3 3,1 3,3 4,1 4,3 5,1";
    for (name, moves, result) in [
        ("3_1_4_1.psq", "8,8", "x"),
        ("3_1_4_0.psq", "8,8", "draws"),
        ("3_1_4_1.psq", "8,8 8,8", "x"),
        ("3_1_4_2.psq", five, "x"),
        ("round_2.psq", "8,8", "unknown"),
        ("1_4_2.psq", "8,8", "unknown"),
    ] {
        let ran = Folder::with(name, psq(moves)).run(&["stats", name, "--json"]);
        assert_eq!(
            (&ran.games()[0][result], ran.code),
            (&json!(1), i32::from(moves == "8,8 8,8")),
            "{name}: {moves}"
        );
    }
}

#[test]
fn a_record_that_plays_on_after_a_foul_gets_no_repairs() {
    let ran =
        pipe(&["check", "-", "--json", "--rules", "renju"], "f8 a1 g8 a3 h9 a5 h10 a7 h8 a9 b2").exits(1);
    assert_eq!(ran.games()[0]["faults"][0].get("repairs"), None);
    ran.says("fouled with a double-three at h8").says("--ply 9");
}

#[test]
fn sgf_says_when_it_names_no_rule_and_keeps_an_opening_rule() {
    pipe(&["check", "-"], "(;GM[4];B[hh])").exits(0).says("--rules renju");
    assert_eq!(pipe(&["check", "-", "--rules", "gomoku"], "(;GM[4];B[hh])").exits(0).err, "");
    let own = run(&["convert", "-e", "game gomoku; h8", "--to", "sgf"]).out;
    assert_eq!(pipe(&["check", "-"], own).exits(0).err, "");
    assert_eq!(read("a.sgf", "(;GM[4]RU[4];B[hh])", &[])[0]["tags"], json!({}));
    let written = pipe(&["convert", "-", "--to", "sgf"], "(;GM[4]RU[Yamaguchi];B[hh])").exits(0).out;
    assert_eq!(
        (written.matches("RU[").count(), &read("a.sgf", &written, &[])[0]["rules"]),
        (1, &json!("renju 15"))
    );
    assert!(written.contains("Yamaguchi"));
}

#[test]
fn a_row_of_dashes_is_no_game() {
    let folder = Folder::with("a.csv", "moves,date,result\n,-,-\nf5d6,2005,\n");
    assert_eq!(folder.run(&["check", "a.csv", "--json"]).exits(0).games().len(), 1);
}
