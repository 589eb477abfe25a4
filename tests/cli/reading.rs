use std::io::Write;

use crate::support::{Folder, latin1, pipe, random_games, run, utf16};

/// Two games in each text format, the second with an illegal `a1` on the given line.
const SAMPLES: [(&str, &str, u64); 6] = [
    ("a.game", "game reversi \"é\"\nf5 d6\ngame reversi\nf5\na1\n", 5),
    ("a.txt", "F5d6 René\n# note\n\n1. f5\n2. a1\n", 5),
    ("a.csv", "name;moves\n\"é;\nx\";f5d6\n;\nb;f5a1\n", 5),
    ("a.pgn", "[Event \"du \"é\"\"]\n1. f5 {a\nnote} d6\n[Event \"b\"]\n1. f5 a1 *\n", 5),
    ("a.ggf", "1 (;GM[Othello]PB[é]TY[8]B[f5//1]W[D6];)\n(;GM[Othello]TY[8]\nB[f5]W[a1];)\n", 3),
    ("a.sgf", "(;GM[2]PB[é\\]];B[f5];W[df])\n(;GM[2]\n;B[f5]\n;W[a1])\n", 4),
];

#[test]
fn every_text_format_reads_in_every_encoding_with_faults_in_place() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [|text| format!("\u{feff}{text}").into(), latin1, utf16];
    for (name, text, line) in SAMPLES {
        for (encode, line_end) in
            encodings.into_iter().flat_map(|encode| ["\n", "\r\n", "\r"].map(|end| (encode, end)))
        {
            let folder = Folder::with(name, encode(&text.replace('\n', line_end)));
            // A byte order mark wins over the option.
            let games = folder.run(&["run", name, "--json", "--encoding", "windows-1252"]).exits(1).games();
            assert_eq!(games[0]["moves"], serde_json::json!(["f5", "d6"]), "{name}");
            assert!(games[0].to_string().contains('é'), "{name}");
            assert_eq!(
                (games.len(), games[1]["faults"][0]["line"].as_u64()),
                (2, Some(line)),
                "{name} {line_end:?}"
            );
        }
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_reported_and_never_crashes() {
    for (name, text, _) in SAMPLES {
        let folder = Folder::new();
        (0..text.len())
            .for_each(|length| folder.write(&format!("{length}{name}"), &text.as_bytes()[..length]));
        folder.run(&["check", "."]).exits(2).says(&format!("in {} files", text.len()));
    }
}

#[test]
fn output_is_in_order_on_any_number_of_threads() {
    let archive = run(&["convert", "-e", &random_games("reversi", 50), "--to", "pgn"]).out.repeat(60);
    let [one, four] =
        ["1", "4"].map(|jobs| pipe(&["check", "-", "--json", "--jobs", jobs], &archive).exits(0).out);
    assert_eq!(one.lines().count(), 3000);
    assert!(one == four);
}

#[test]
fn a_cut_off_wthor_file_yields_its_whole_games_then_an_invalid_one() {
    let folder = Folder::with("in.game", random_games("reversi", 3));
    folder.run(&["convert", "in.game", "-o", "a.wtb"]).exits(0);
    folder.write("a.wtb", &folder.bytes("a.wtb")[..16 + 2 * 68 + 30]);
    folder.run(&["check", "a.wtb"]).exits(2).says("2 ok, 0 failed, 1 invalid").says("cut off");
}

#[test]
fn a_wthor_file_that_starts_like_a_byte_order_mark_is_not_decoded() {
    let folder = Folder::with("in.game", random_games("reversi", 3));
    folder.run(&["convert", "in.game", "-o", "a.wtb"]).exits(0);
    folder.write("a.wtb", [&[0xfe, 0xff], &folder.bytes("a.wtb")[2..]].concat());
    folder.run(&["check", "a.wtb"]).exits(0).says("3 ok");
}

#[test]
fn a_zip_is_read_with_the_name_files_in_it() {
    let folder = Folder::with("in.game", "game reversi; tag black Ada; f5; O resigns");
    folder.run(&["convert", "in.game", "-o", "a.wtb"]).exits(0);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("all.zip")).unwrap());
    for name in ["a.wtb", "a.jou", "a.trn"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&folder.bytes(name)).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(folder.run(&["run", "all.zip", "--json"]).exits(0).games()[0]["tags"]["black"], "Ada");
}

#[test]
fn a_missing_name_file_is_noted_once() {
    let folder = Folder::new();
    for archive in ["a.wtb", "b.wtb"] {
        folder.run(&["convert", "-e", "game reversi; tag black Ada; f5; O resigns", "-o", archive]).exits(0);
    }
    assert_eq!(folder.run(&["check", "."]).exits(0).err, "");
    for names in ["a.jou", "b.jou"] {
        std::fs::remove_file(folder.path(names)).unwrap();
    }
    let ran = folder.run(&["check", "."]).exits(0).says("a.wtb: with no WTHOR.JOU beside it");
    assert_eq!(ran.says("1 more note").err.lines().count(), 2);
    folder.run(&["run", "a.wtb", "--where", "black=Ada"]).exits(2).says("its games name no players");
}

#[test]
fn old_names_in_another_letter_case_do_not_hide_new_ones() {
    let folder = Folder::new();
    folder.run(&["convert", "-e", "game reversi; tag black Old; O resigns", "-o", "a.wtb"]).exits(0);
    std::fs::rename(folder.path("a.jou"), folder.path("a.JOU")).unwrap();
    folder.run(&["convert", "-e", "game reversi; tag black New; O resigns", "-o", "a.wtb"]).exits(0);
    assert_eq!(folder.run(&["run", "a.wtb", "--json"]).games()[0]["tags"]["black"], "New");
}

#[test]
fn a_mistyped_move_is_never_taken_for_a_title() {
    for line in ["f5d6c", "f5 d6 cc3 d3", "Tiger f5"] {
        pipe(&["check", "-"], line).exits(2).says("syntax");
    }
}

#[test]
fn chess_is_refused_once() {
    let ran = pipe(&["check", "-", "--one-line"], "[Event \"a\"]\n1. e4 e5 2. Nf3 Nc6 1-0\n".repeat(3))
        .exits(2)
        .says("chess");
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn a_piskvork_game_is_gomoku() {
    let folder = Folder::with("a.psq", "Piskvorky 20x20, 11:11, 0\n10,10,5\n11,10,7\n");
    assert_eq!(
        folder.run(&["run", "a.psq", "--json"]).exits(0).games()[0]["moves"],
        serde_json::json!(["j11", "k11"])
    );
    for slip in ["11,1o,7", "l1,10,7", "11,"] {
        folder.write("a.psq", format!("Piskvorky 20x20, 11:11, 0\n10,10,5\n{slip}\n"));
        folder.run(&["check", "a.psq"]).exits(2).says("is not a move");
    }
}

#[test]
fn a_closing_result_must_name_the_winner_of_the_tag() {
    let check =
        |closing| pipe(&["check", "-"], format!("[Result \"64-0\"]\n{} {closing}", crate::support::SHORTEST));
    check("1-0").exits(0);
    check("0-64").exits(1).says("result-mismatch");
    let two = "[Black \"Ada\"][Result \"1-0\"]\nf5 0-1\n[Black \"Bea\"]\nf5";
    assert_eq!(pipe(&["check", "-", "--json"], two).exits(1).games()[0]["moves"][0], "f5");
    pipe(&["check", "-", "--where", "black=Bea"], two).exits(0);
}

#[test]
fn columns_of_one_name_are_both_kept() {
    let games = pipe(&["run", "-", "--from", "csv", "--json"], "name,name,moves\nAda,Bea,f5d6").games();
    assert_eq!(games[0]["tags"], serde_json::json!({"name": "Ada", "name_2": "Bea"}));
}

#[test]
fn connect_four_columns_may_have_any_comment() {
    let games = pipe(&["run", "-", "--rules", "connect4", "--json"], "44 # no. 1\n1. d1 d2").exits(0).games();
    assert_eq!([&games[0]["moves"], &games[1]["moves"]], [&serde_json::json!(["d1", "d2"]); 2]);
}
