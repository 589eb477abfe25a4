use serde_json::Value;

use crate::support::{Folder, SHORTEST, pipe, random_games, run};

fn fields(folder: &Folder, file: &str, rules: &str, names: &[&str]) -> Vec<Vec<Value>> {
    let games = folder.run(&["run", file, "--json", "--rules", rules]).exits(0).games();
    games
        .iter()
        .map(|game| {
            names
                .iter()
                .map(|name| game.pointer(name).unwrap_or_else(|| panic!("no {name} in {game}")).clone())
                .collect()
        })
        .collect()
}

#[test]
fn whole_games_survive_every_format_that_holds_them() {
    let cases = [
        ("reversi", "game txt csv tsv wtb pgn ggf sgf pgn.gz"),
        ("reversi 5 anti", "game txt csv pgn ggf"),
        ("reversi 12x4", "game txt csv pgn sgf"),
        ("gomoku 7", "game txt csv sgf"),
        ("connect4", "game txt csv"),
    ];
    for (rules, extensions) in cases {
        let folder = Folder::with("in.game", random_games(rules, 40));
        let kept = ["/moves", "/board", "/winner"];
        for extension in extensions.split(' ') {
            let file = format!("out.{extension}");
            folder.run(&["convert", "in.game", "-o", &file, "--rules", rules]).exits(0);
            assert_eq!(
                fields(&folder, &file, rules, &kept),
                fields(&folder, "in.game", rules, &kept),
                "{rules} as {file}"
            );
        }
    }
}

#[test]
fn any_text_in_a_tag_survives() {
    let values = ["Müller", r#"a \"b\" \\"#, "x] ;)(;[", "=1+1", "'=1", "a,b;c", "-2", "{#}", "f5d6"];
    let script: String =
        values.map(|value| format!("game reversi \"{value}\"; tag black \"{value}\"; d3\n")).concat();
    let folder = Folder::with("in.game", script);
    let kept = ["/tags/black", "/title", "/moves"];
    for file in ["out.csv", "out.tsv", "out.pgn", "out.sgf"] {
        folder.run(&["convert", "in.game", "-o", file]).exits(0);
        folder.run(&["convert", file, "-o", "back.game"]).exits(0);
        assert_eq!(
            fields(&folder, "back.game", "reversi", &kept),
            fields(&folder, "in.game", "reversi", &kept),
            "{file}"
        );
    }
    assert!(
        folder.text("out.csv").contains("d3,'=1+1,'=1+1\n") && folder.text("out.csv").contains("d3,-2,-2\n")
    );
}

#[test]
fn a_set_up_start_survives() {
    let folder = Folder::with("in.game", "game reversi; position { X b1 g8; O a1 h8 } turn O; c1");
    for file in ["out.ggf", "out.sgf"] {
        folder.run(&["convert", "in.game", "-o", file]).exits(0);
        folder.run(&["convert", file, "-o", "back.game"]).exits(0);
        let kept = ["/moves", "/board"];
        assert_eq!(
            fields(&folder, "back.game", "reversi", &kept),
            fields(&folder, "in.game", "reversi", &kept)
        );
    }
}

#[test]
fn variations_survive_pgn_and_sgf() {
    let pgn = "1. f5 d6 (1... f6 2. e6 (2. c4)) (1... f4) 2. c3 *\n";
    let sgf = pipe(&["convert", "-", "--from", "pgn", "--to", "sgf"], pgn).exits(0).out;
    let script = pipe(&["convert", "-", "--to", "script"], sgf).exits(0).out;
    assert!(pipe(&["convert", "-", "--from", "script", "--to", "pgn"], script).exits(0).out.ends_with(pgn));
}

#[test]
fn an_unfinished_game_keeps_its_result() {
    let folder = Folder::with("0.game", "game reversi; tag result 20-44; f5 d6");
    for [from, to] in [["0.game", "1.pgn"], ["1.pgn", "2.ggf"], ["2.ggf", "3.sgf"], ["3.sgf", "4.wtb"]] {
        folder.run(&["convert", from, "-o", to]).exits(0);
    }
    assert_eq!(fields(&folder, "4.wtb", "reversi", &["/tags/result"]), [["20-44"]]);
}

#[test]
fn positions_keep_their_values() {
    let line = format!("XO{} X; C1:+64;\n", "-".repeat(62));
    let script = pipe(&["convert", "-", "--from", "obf", "--to", "script"], &line)
        .exits(0)
        .says("expect value c1 +64")
        .out;
    assert_eq!(pipe(&["convert", "-", "--from", "script", "--to", "obf"], script).out, line);
}

#[test]
fn a_fault_leaves_the_target_untouched() {
    let folder = Folder::with("in.txt", "f5d6\nf5f5\n");
    folder.write("out.pgn", "precious");
    folder.run(&["convert", "in.txt", "-o", "out.pgn"]).exits(1).says("nothing was written");
    assert_eq!((folder.text("out.pgn").as_str(), folder.file_count()), ("precious", 2));
    folder.run(&["convert", "in.txt", "-o", "out.pgn", "--skip-invalid"]).exits(0).says("left out 1");
    folder.run(&["check", "out.pgn"]).exits(0).says("1 game: 1 ok");
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let folder = Folder::with("WTHOR.JOU", "shared");
    folder.run(&["convert", "-e", "game reversi 6", "-o", "a.wtb"]).exits(2).says("reversi 6");
    folder.run(&["convert", "-e", "game reversi", "-o", "WTHOR.wtb"]).exits(2).says("other years share");
    assert_eq!(folder.file_count(), 1);
    let ran =
        run(&["convert", "--to", "transcript", "-e", &"game reversi; tag a b; f5; expect over\n".repeat(3)]);
    assert_eq!(ran.exits(0).err.matches("the tag a; claims").count(), 1);
}

#[test]
fn unique_sees_through_symmetry() {
    let folder = Folder::with("in.csv", "black,moves\nAda,f5d6\nAda,d3c5\nBea,c4e3\nAda,f5f6\n");
    let kept = |flag| folder.run(&["convert", "in.csv", "--to", "transcript", flag]).exits(0);
    assert_eq!(kept("--unique").says("dropped in.csv, game 2").out, "f5d6\nc4e3\nf5f6\n");
    assert_eq!(kept("--unique=moves").out, "f5d6\nf5f6\n");
}

#[test]
fn a_repair_is_applied_only_on_request() {
    let game = run(&["convert", "-e", &random_games("reversi", 1), "--to", "transcript"]).out;
    let doubled = [&game[..40], &game[38..]].concat();
    pipe(&["convert", "-", "--to", "transcript"], &doubled).exits(1);
    assert_eq!(
        pipe(&["convert", "-", "--to", "transcript", "--apply-repairs"], &doubled)
            .exits(0)
            .says("is removed")
            .out,
        game
    );
    assert_eq!(pipe(&["convert", "-", "--to", "transcript", "--apply-repairs"], "f5a1").exits(1).out, "");
    pipe(&["convert", "-", "--to", "transcript", "--apply-repairs", "--expect", "not over"], &doubled)
        .exits(1)
        .says("nothing was written");
}

#[test]
fn with_claims_makes_a_scenario_that_can_fail() {
    let script = pipe(&["convert", "-", "--to", "script", "--with-claims"], SHORTEST)
        .exits(0)
        .says("expect score 64-0")
        .out;
    pipe(&["check", "-", "--from", "script"], &script).exits(0).says("13 claims");
    pipe(&["check", "-", "--from", "script"], script.replace("\nc5\n", "\nc4\n")).exits(1);
    pipe(&["fmt", "--check", "-"], &script).exits(0);
}

#[test]
fn a_slip_in_the_last_move_is_a_rival_to_an_earlier_repair() {
    let game = "f5f6e6f4e3c5c4d3f3e2g5c3c2d2g4h6b4f2d6d8";
    pipe(&["convert", "-", "--to", "transcript", "--apply-repairs"], game)
        .exits(1)
        .says("nothing was written");
}

#[test]
fn wthor_keeps_the_winner_of_a_forfeit() {
    for (result, stored) in [("+64.00:r", "64-0"), ("W+T", "0-64"), ("1/2-1/2", "32-32")] {
        let folder = Folder::with("in.game", format!("game reversi; tag result \"{result}\"; f5"));
        folder.run(&["convert", "in.game", "-o", "out.wtb"]).exits(0);
        assert_eq!(fields(&folder, "out.wtb", "reversi", &["/tags/result"]), [[stored]]);
    }
}

#[test]
fn skipping_does_not_hide_a_missing_file() {
    pipe(&["convert", "-", "missing.pgn", "--to", "pgn", "--skip-invalid"], "f5")
        .exits(2)
        .says("could not read all of 1 file");
    Folder::with("refused.csv", "name\nAda\nBea")
        .pipe(&["convert", "-", "refused.csv", "--to", "pgn", "--skip-invalid"], "f5")
        .exits(2)
        .says("could not read all of 1 file");
}

#[test]
fn expect_selects_and_a_cut_drops_what_follows() {
    let finished = pipe(
        &["convert", "-", "--to", "transcript", "--expect", "over", "--skip-invalid"],
        format!("f5\n{SHORTEST}"),
    );
    assert_eq!(finished.exits(0).out.trim(), SHORTEST);
    let cut = run(&["convert", "-e", "game reversi; f5 d6; expect over # c", "--ply", "2", "--to", "script"]);
    assert_eq!(cut.says("comments").out, "game reversi 8\nf5 d6\n");
}

#[test]
fn scripts_keep_their_comments_and_records_report_theirs() {
    let script = "# one\ngame reversi\nf5 # two\n\n# three\ngame reversi\n\ngame gomoku\n";
    assert_eq!(run(&["convert", "-e", script, "--to", "script"]).out, script);
    run(&["convert", "-e", "# above\ngame reversi; f5", "--to", "pgn"]).says("other comments");
    for record in [
        "f5d6 # sharp\n",
        "[Event \"a\"]\n1. f5 $14",
        "(;GM[2];B[f5]AR[aa:bb])",
        "(;GM[Othello]TY[8]B[f5/1.5/2];)",
    ] {
        pipe(&["convert", "-", "--to", "script"], record).exits(0).says("other comments");
    }
}
