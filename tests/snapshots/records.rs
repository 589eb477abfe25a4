//! Faults in the other formats, and in files as a whole.

use crate::{Folder, pin};

const CELLS: &str = "---------------------------OX------XO---------------------------";

/// The file's name is also the snapshot's, and its extension gives the format.
fn pin_files(options: &str, files: &[(&str, &[u8])]) {
    for (file, bytes) in files {
        let command = format!("check {file} -j 1{options}");
        pin("record", &file.replace('.', "-"), &Folder::with(file, bytes), &command, "");
    }
}

fn wthor(games: u8, size: u8, solitaire: u8, records: &[&[u8]]) -> Vec<u8> {
    let header = [20, 5, 1, 1, games, 0, 0, 0, 0, 0, 213, 7, size, solitaire, 22, 0];
    let padded = records.iter().flat_map(|record| record.iter().copied().chain([0; 68]).take(68));
    header.into_iter().chain(padded).collect()
}

#[test]
fn transcripts_and_tables() {
    pin_files(
        "",
        &[
            ("empty.txt", b""),
            ("slip.txt", b"f5d6cc3d3"),
            ("words.txt", b"Tiger f5"),
            ("columns.txt", b"4453"),
            ("wrapped.txt", b"f5d6c3\na1a2a3"),
            ("lookalike.txt", "f5d6с3".as_bytes()),
            ("binary.txt", &[1, 2, 3, 4, 5, 6, 7]),
            ("utf16.txt", b"f\x005\x00d\x006\x00c\x003\x00"),
            ("changed-move.txt", b"e6f4e3f6g5d6e7f5a1"),
            ("doubled-move.txt", b"e6f4e3f6f6g5d6e7f5c5"),
            ("missing-move.txt", b"e6f4e3g5d6e7f5c5"),
            ("earlier-move.pgn", b"[Result \"64-0\"]\ne6 f4 e3 f6 g4 d6 e7 f5 c5 g5"),
            ("no-moves.csv", b"name,age\nAda,36"),
            ("short-row.csv", b"name,moves\nAda,f5\nBea"),
        ],
    );
    pin_files(
        " --rules connect4",
        &[
            ("not-a-column.txt", b"44x3"),
            ("not-a-score.txt", b"4453 x"),
            ("extra-word.txt", b"4453 -1 2"),
            ("impossible-score.txt", b"4453 99"),
        ],
    );
}

#[test]
fn pgn() {
    pin_files(
        "",
        &[
            ("chess.pgn", b"[Event \"a\"]\n1. e4 e5 2. Nf3 Nc6 1-0"),
            ("bad-tag.pgn", b"[Event a]\nf5"),
            ("bad-move.pgn", b"[Event \"a\"]\n1. f5 dd6"),
            ("open-comment.pgn", b"[Event \"a\"]\n1. f5 {oh"),
            ("open-variation.pgn", b"[Event \"a\"]\n1. f5 (e6"),
            ("early-variation.pgn", b"[Event \"a\"]\n(e6)"),
            ("stray-bracket.pgn", b"[Event \"a\"]\n1. f5 )"),
            ("two-results.pgn", b"[Result \"1-0\"]\n1. f5 0-1"),
        ],
    );
}

#[test]
fn ggf_and_sgf() {
    pin_files(
        "",
        &[
            ("other-game.ggf", b"(;GM[Amazons];)"),
            ("octagon.ggf", b"(;GM[Othello]TY[88];)"),
            ("size.ggf", b"(;GM[Othello]TY[3];)"),
            ("no-side.ggf", b"(;GM[Othello]BO[4 ---- -O*- -*O- ----];)"),
            ("short-board.ggf", b"(;GM[Othello]BO[4 ---- -O*- -*O- *];)"),
            ("bad-move.ggf", b"(;GM[Othello]B[xx/1/2];)"),
            ("go.sgf", b"(;GM[1];B[aa])"),
            ("unknown-game.sgf", b"(;GM[40];B[aa])"),
            ("no-game.sgf", b"(;FF[4];B[aa])"),
            ("size.sgf", b"(;GM[2]SZ[3])"),
            ("bad-square.sgf", b"(;GM[4];B[hhh])"),
            ("off-the-board.sgf", b"(;GM[4]AB[zz])"),
            ("late-set-up.sgf", b"(;GM[4];B[hh];AB[aa])"),
            ("late-move.sgf", b"(;GM[4](;B[hh]);W[aa])"),
            ("cut-off.sgf", b"(;GM[4];B[hh]"),
            ("open-value.sgf", b"(;GM[4];B[hh"),
            ("stray-inside.sgf", b"(;GM[4]C[a]b];B[hh])"),
            ("stray-outside.sgf", b"(;GM[4];B[hh]) hello"),
        ],
    );
}

#[test]
fn positions_and_piskvork() {
    let [no_side, no_value, off_board] = ["", " X; f5:x", " X; j9:+2"].map(|rest| format!("{CELLS}{rest}"));
    pin_files(
        "",
        &[
            ("no-side.obf", no_side.as_bytes()),
            ("no-value.obf", no_value.as_bytes()),
            ("off-the-board.obf", off_board.as_bytes()),
            ("short.obf", b"XO-- X"),
            ("header.psq", b"Gomoku\n1,1,0"),
            ("size.psq", b"Piskvorky 40x40, 11:11, 0"),
            ("bad-move.psq", b"Piskvorky 15x15, 11:11, 0\n1,1,0\n1,l,0"),
        ],
    );
    pin("record", "position-size", &Folder::new(), "check --position 'XO-- X'", "");
}

#[test]
fn wthor_archives() {
    let record = |moves: &[u8]| [&[0, 0, 0, 0, 0, 0, 10, 10], moves].concat();
    let names = [20, 5, 1, 1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0];
    pin_files(
        "",
        &[
            ("short.wtb", &[20, 5]),
            ("ten.wtb", &wthor(0, 10, 0, &[])),
            ("solitaire.wtb", &wthor(0, 8, 1, &[])),
            ("names.wtb", &names),
            ("other.wtb", &wthor(0, 7, 0, &[])),
            ("cut-in-a-game.wtb", &wthor(1, 8, 0, &[&record(&[56])])[..40]),
            ("cut-between-games.wtb", &wthor(2, 8, 0, &[&record(&[56])])),
            ("wrong-count.wtb", &wthor(1, 8, 0, &[&record(&[56]), &record(&[56])])),
            ("gap.wtb", &wthor(1, 8, 0, &[&record(&[56, 0, 64])])),
            ("illegal.wtb", &wthor(1, 8, 0, &[&record(&[56, 11, 99])])),
            ("result.wtb", &wthor(1, 8, 0, &[&record(&[65, 46, 35, 66, 57, 64, 75, 56, 53])])),
        ],
    );
}

#[test]
fn set_ups_boards_and_score_sheets() {
    let sheet = |last: &str| {
        format!(
            "{}. . . O X . . .\n. . . X O 1 . .\n{last}\n{}",
            ". . . . . . . .\n".repeat(3),
            ". . . . . . . .\n".repeat(2)
        )
    };
    pin_files(
        "",
        &[
            ("short-fen.pgn", b"[FEN \"8/8/8/3pP3 b - - 0 1\"]\n1. f5"),
            ("unknown-charset.sgf", b"(;GM[2]CA[klingon]PB[\xe9];B[f5])"),
            ("two-columns.csv", b"first,second\nf5d6,d3c5"),
            ("transposed.txt", b"e6f43ef6g5"),
            ("turned.txt", b"d6c4d3c6b5e6d7c5f5"),
            ("slip.rec", b"Ada\nBo\n7,7,0\n8,x,0\n9,9,0\n"),
        ],
    );
    pin_files(
        " --from grid",
        &[
            ("missing-number.txt", sheet(". . . 3 . . . .").as_bytes()),
            ("doubled-number.txt", sheet(". . . 2 . 2 . .").as_bytes()),
            ("short-grid-row.txt", sheet(". . . 2").as_bytes()),
        ],
    );
}

#[test]
fn what_would_pass_for_another_game() {
    pin_files(
        "",
        &[
            ("caro.sgf", b"(;GM[4]RU[8];B[hh])"),
            ("anti.pgn", b"[Variant \"Anti\"]\n1. f5 *"),
            ("ply-count.pgn", b"[PlyCount \"31\"]\n1. f5 *"),
            ("not-utf8.csv", b"ann\xe9e,moves\n2005,f5"),
        ],
    );
    pin_files(
        " --rules gomoku",
        &[("skipped-number.txt", b"1. h8 2. i9 4. g7"), ("short-pair.txt", b"1. h8 i9 2. j10 3. g7")],
    );
    pin_files(" --where 'date<2024-04'", &[("two-dates.csv", b"date,moves\n05/03/2024,f5\nsoon,f5")]);
}

#[test]
fn what_is_dropped_or_guessed_gets_a_note() {
    pin_files(
        "",
        &[
            ("title-like-a-move.txt", b"f5d6c3 gs"),
            ("title-like-a-score.txt", b"f5d6c3 31-33"),
            ("repeated-tag.pgn", b"[Black \"Ada\"]\n[Black \"Bo\"]\n1. f5 *"),
            ("unknown-rule.sgf", b"(;GM[4]RU[Japanese];B[hh])"),
            ("no-rule.sgf", b"(;GM[4];B[hh])"),
            ("odd-result.pgn", b"[Result \"64:O\"]\ne6 f4 e3 f6 g5 d6 e7 f5 c5"),
        ],
    );
}

#[cfg(unix)]
#[test]
fn unreadable_files() {
    pin_files("", &[("empty.zip", &[b"PK\x05\x06", &[0; 18][..]].concat()), ("cut.txt.gz", b"\x1f\x8b\x08")]);
    let folder = Folder::with("empty/notes.md", "");
    pin("record", "missing", &folder, "check missing.pgn", "");
    pin("record", "empty-folder", &folder, "check empty", "");
}

#[test]
fn games_that_a_format_cannot_hold() {
    let cases = [
        ("other-rules", "game gomoku", "transcript"),
        ("set-up", "game reversi; position { X a1; O b1 } turn X", "csv"),
        ("not-standard", "game reversi 6", "obf"),
        ("not-square", "game reversi 6x4", "ggf"),
        ("not-reversi", "game tictactoe", "pgn --rules tictactoe"),
        ("with-options", "game reversi anti", "sgf"),
        ("empty-board", "game reversi; position { } turn X", "sgf"),
        ("wide", "game connect4 10x6; 10", "transcript --rules 'connect4 10x6'"),
        ("no-moves", "game connect4", "transcript --rules connect4"),
    ];
    for (name, script, to) in cases {
        pin("unwritable", name, &Folder::with("a.game", script), &format!("convert a.game --to {to}"), "");
    }
}
