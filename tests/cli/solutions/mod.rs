//! Solutions as they are shown and written, mends, and labels.

mod plain;
mod proofs;

use serde_json::json;

use crate::support::{Folder, pipe, random_games, run};

const FORK: &str = "game tictactoe; a3 b2 c1 a1";
const BY_THREATS: &str = "game renju; position { X h8 i8 h9 i9; O a1 c1 e1 o15 } turn X";
/// e3 and e6 make a four each, in either order, and then e5 makes an open four.
const TWO_ORDERS: &str =
    "game gomoku; position { X b3 c3 d3 b6 c6 d6 e4; O a3 a6 d5 c15 e15 g15 i15 } turn X";

#[test]
fn the_outcome_alone_is_proved_and_a_win_has_its_move_and_line() {
    let draw = &pipe(&["solve", "-", "--outcome", "--json"], "game tictactoe").exits(0).games()[0];
    assert_eq!((&draw["outcome"], &draw["winning_move"]), (&json!("draw"), &json!(null)));
    for rules in ["reversi 6", "connect4 5x4", "tictactoe 4 line 3"] {
        let scripts = random_games(rules, 20);
        let solve = |more: &[&str]| {
            pipe(&[&["solve", "-", "--json", "--empties", "12"], more].concat(), &scripts).exits(0).games()
        };
        for (quick, exact) in solve(&["--outcome"]).iter().zip(solve(&[])) {
            assert_eq!(quick["outcome"], exact["outcome"], "{quick}");
            if quick["outcome"] == "win" && !quick["turn"].is_null() {
                assert_eq!(quick["winning_move"], quick["winning_line"][0]);
                let [played, line] = ["moves", "winning_line"]
                    .map(|key| serde_json::from_value::<Vec<String>>(quick[key].clone()).unwrap().join(" "));
                let script = format!(
                    "game {rules}\n{played} {line}\nexpect winner {}",
                    quick["turn"].as_str().unwrap()
                );
                pipe(&["check", "-"], script).exits(0);
            }
        }
    }
    pipe(&["solve", "-", "--outcome"], BY_THREATS).exits(0).says("Value: win").says("Main line:");
}

#[test]
fn a_solution_is_written_in_each_format_and_reads_back() {
    let folder = Folder::with("in.game", BY_THREATS);
    for name in ["a.game", "a.sgf"] {
        folder.run(&["solve", "in.game", "--rules", "renju", "-o", name]).exits(0);
        folder.run(&["check", name, "--rules", "renju", "--expect", "winner X"]).exits(0);
    }
    folder.run(&["solve", "-e", "game reversi; auto random random for 52 seed 31", "-o", "a.pgn"]).exits(0);
    folder.run(&["check", "a.pgn", "--expect", "winner X"]).exits(0);
    folder.run(&["solve", "in.game", "-o", "a.html"]).exits(0);
    assert!(folder.text("a.html").contains("Proved: X wins"));
    pipe(&["puzzle", "-", "-o", "-"], FORK).exits(0).says("Every defence is shown").says("branch { a2 b3 }");
}

#[test]
fn a_tree_that_is_too_large_says_where_it_is_cut() {
    let written = pipe(&["solve", "-", "-o", "-"], "game connect4 5x4 line 3; 3 3").exits(0);
    written.says("Every defence is shown");
    let script = "game reversi; auto random random for 42 seed 48";
    pipe(&["solve", "-", "-o", "-"], script)
        .exits(0)
        .says("This is not the whole proof")
        .says("The solution is cut here");
}

/// O wins by a double three, which X can put off with the fours of so many rows, in any order.
fn with_spare_fours(rows: usize) -> String {
    let threes = [1, 15, 4, 12].map(|row| [format!("a{row} b{row} c{row}"), format!("m{row} n{row} o{row}")]);
    format!("game gomoku\nposition {{ X {}; O g8 h8 i6 i7 }} turn O\n", threes.concat()[..rows].join(" "))
}

#[test]
fn a_proof_that_no_file_could_hold_is_written_cut() {
    let folder = Folder::with("long.game", with_spare_fours(8));
    for file in ["cut.game", "cut.sgf"] {
        folder.run(&["solve", "long.game", "--outcome", "-o", file]).exits(0);
        assert!(folder.text(file).contains("This is not the whole proof"));
        folder.run(&["check", file, "--skip", "search"]).exits(0);
    }
}

#[test]
fn a_proof_says_if_a_page_cannot_show_all_of_it() {
    for rows in 2..=5 {
        let page = Folder::with("win.game", with_spare_fours(rows));
        page.run(&["solve", "win.game", "--outcome", "-o", "win.html"]).exits(0);
        let html = page.text("win.html");
        assert_eq!(html.contains("may show only a part"), html.contains("\"lacksBranches\":true"), "{rows}");
        assert_eq!(html.contains("may show only a part"), rows == 5, "{rows}");
    }
}

#[test]
fn solutions_that_cannot_all_be_written_get_advice_that_solve_can_take() {
    let game = "game tictactoe; a3 b2 c1 a1\n";
    let nearly_too_large = format!("{game}note \"{}\"\n", "x".repeat((4 << 20) - 60));
    let folder = Folder::with("two.game", nearly_too_large + game);
    folder.run(&["solve", "two.game", "-o", "two.sgf"]).exits(2).says("write a `.game` file");
    let ran = folder.run(&["solve", "two.game", "-o", "solved.game"]).exits(2).says("select the other games");
    assert!(!ran.err.contains("--skip-invalid"), "{}", ran.err);
}

#[test]
fn a_line_plays_the_block_that_is_a_foul_and_says_why_it_loses() {
    let script = "game renju; position { X f8 g8 h9 h10 m3; O j6 k5 l4 a1 } turn O";
    pipe(&["puzzle", "-", "--goal", "vcf", "-o", "-"], script)
        .exits(0)
        .says("i7 h8")
        .says("a double-three at h8");
}

#[test]
fn a_wrong_stated_solution_fails() {
    pipe(&["puzzle", "-"], format!("{FORK}; expect solution c3")).exits(0);
    pipe(&["puzzle", "-"], format!("{FORK}; expect solution b3")).exits(1);
}

#[test]
fn another_order_of_the_fours_is_a_dual_only_under_strict() {
    let judged = |more: &[&str]| {
        pipe(&[&["puzzle", "-", "--goal", "vcf", "--json"], more].concat(), TWO_ORDERS).games().remove(0)
    };
    let sound = judged(&[]);
    assert_eq!((&sound["verdict"], sound["solutions"].as_array().unwrap().len()), (&json!("sound"), 2));
    assert_eq!(judged(&["--strict"])["verdict"], "dual");
    pipe(&["check", "-"], format!("{TWO_ORDERS}; expect sound vcf")).exits(0);
}

#[test]
fn each_mend_changes_one_piece_and_is_sound() {
    let cooked =
        &run(&["puzzle", "games/puzzles/faulty.game", "--game", "4", "--mend", "--json"]).exits(1).games()[0];
    let cells = |game: &serde_json::Value| {
        serde_json::from_value::<Vec<String>>(game["board"].clone()).unwrap().concat()
    };
    let mends = cooked["mends"].as_array().unwrap();
    assert!(mends.len() > 10);
    for mend in mends {
        let changed = cells(mend).chars().zip(cells(cooked).chars()).filter(|(new, old)| new != old).count();
        assert!((1..=2).contains(&changed), "{mend}");
        let position = format!("{} X", cells(mend));
        let mended = run(&["puzzle", "--position", &position, "--composed", "--json"]).exits(0);
        assert_eq!(mended.games()[0]["solutions"], mend["solutions"]);
    }
}

#[test]
fn a_mend_says_when_it_changes_the_length_of_the_win() {
    let draft = "game connect4; position { O a1 b1 g1 a3 c3; X c1 f1 a2 c2 a4 } turn X";
    let text = run(&["puzzle", "-e", draft, "--mend", "--verbose"]).exits(1).says("X wins in 3").out;
    let cooked = &run(&["puzzle", "-e", draft, "--mend", "--json"]).games()[0];
    assert!(text.contains("(now X wins in 2)"), "{text}");
    for mend in cooked["mends"].as_array().unwrap() {
        let rows = serde_json::from_value::<Vec<String>>(mend["board"].clone()).unwrap().join("\n");
        let script = format!("game connect4; position {{\n{rows}\n}} turn X");
        let mended = &run(&["puzzle", "-e", &script, "--json"]).exits(0).games()[0];
        let change = format!("{}, and", mend["change"].as_str().unwrap());
        let line = text.lines().find(|line| line.contains(&change)).unwrap();
        assert_eq!(line.contains("(now "), mended["value"] != cooked["value"], "{line}");
    }
}

#[test]
fn labels_are_drawn_as_text_and_go_to_sgf_and_back() {
    let script = "game gomoku 9\ne5\nlabel d4 \"<a>\"\nlabel e5 \"△\"\n";
    pipe(&["render", "-"], script).exits(0).says("&lt;a&gt;");
    let sgf = pipe(&["convert", "-", "--to", "sgf"], script).exits(0).says("LB[df:<a>]TR[ee]").out;
    assert_eq!(pipe(&["convert", "-", "--to", "script"], sgf).exits(0).out, script);
    pipe(&["check", "-"], "game gomoku 9; label k1 \"a\"").exits(2);
}

#[test]
fn a_sheet_states_unusual_rules_and_gives_nothing_away() {
    let sheet = |game| run(&["render", "games/puzzles/sound.game", "--game", game, "--sheet"]).exits(0).out;
    assert!(sheet("4").contains("fewe") && !sheet("3").contains("fewe"));
    let fouls = |more: &[&str]| {
        let command = ["render", "games/puzzles/renju.game", "--game", "1", "--sheet"];
        run(&[&command[..], more].concat()).exits(0).out.matches("href=\"#d1-foul\"").count()
    };
    assert!(fouls(&["--fouls"]) > fouls(&[]));
}

#[test]
fn a_point_keeps_both_its_letter_and_its_shape() {
    let record = "(;GM[4]RU[0]SZ[15];B[hh]LB[aa:A]CR[aa];W[ii])";
    pipe(&["convert", "-", "--to", "sgf"], record).exits(0).says("CR[aa]LB[aa:A]");
    pipe(&["render", "-"], "game tictactoe; label a1 \"10000\"").exits(0).says(">100…<");
}

#[test]
fn a_pass_that_does_not_win_is_no_solution() {
    for goal in ["win in 2", "vcf in 3"] {
        pipe(&["check", "-"], format!("game renju; h8 a1; expect solution {goal} pass"))
            .exits(1)
            .says("pass does not");
    }
    pipe(&["check", "-"], format!("{TWO_ORDERS}; expect not sound vcf"))
        .exits(1)
        .says("all by the same stones");
}

#[test]
fn a_four_that_stands_already_wins_after_any_move() {
    let script = "game gomoku; position { X e8 f8 g8 h8; O a1 a15 o1 o15 } turn X";
    let judged = |goal| pipe(&["puzzle", "-", "--goal", goal, "--json"], script).games().remove(0);
    assert_eq!(judged("vcf in 2")["solutions"].as_array().unwrap().len(), 217);
    assert_eq!(judged("vcf")["verdict"], "sound");
}
