//! From games to print: `mine`, and the sheet and the page that `render` makes of its puzzles.

use std::collections::HashSet;

use serde_json::Value;

use crate::support::{Folder, corpus, pipe, random_games, run};

const FORK: &str = "game tictactoe; a3 b2 c1 a1";

/// The puzzles as `puzzle` judges them, once they have passed `check`.
fn judged(script: &str) -> Vec<Value> {
    pipe(&["check", "-"], script).exits(0);
    pipe(&["puzzle", "-", "--json"], script).exits(0).games()
}

#[test]
fn mined_puzzles_are_sound_missed_graded_and_different() {
    for (games, goal) in [
        (random_games("reversi", 40), "win"),
        (random_games("connect4", 40), "win in"),
        (random_games("renju 9", 60), "vcf in"),
    ] {
        let script = pipe(&["mine", "-", "--top", "5"], games.repeat(2)).exits(0).out;
        let puzzles = judged(&script);
        assert_eq!(puzzles.len(), 5, "{goal}");
        assert_eq!(puzzles.iter().map(|puzzle| puzzle["board"].to_string()).collect::<HashSet<_>>().len(), 5);
        for puzzle in puzzles {
            assert!(
                puzzle["goal"].as_str().unwrap().starts_with(goal) && puzzle["choices"].as_u64() >= Some(3)
            );
            assert!(
                puzzle["tags"]["played"].is_string() && puzzle["tags"]["played"] != puzzle["solutions"][0]
            );
            assert!(("1"..="5").contains(&puzzle["tags"]["grade"].as_str().unwrap()));
        }
    }
}

#[test]
fn the_set_follows_its_options_and_not_the_threads() {
    let games = random_games("reversi", 60);
    let mine = |jobs| {
        pipe(
            &["mine", "-", "--top", "4", "--range", "9-10", "--grade", "2-3", "--goal", "best", "-j", jobs],
            &games,
        )
        .out
    };
    assert_eq!(mine("1"), mine("3"));
    let puzzles = judged(&mine("1"));
    assert_eq!(
        puzzles.iter().map(|puzzle| puzzle["tags"]["grade"].as_str().unwrap()).collect::<String>(),
        "2233"
    );
    assert!(
        puzzles.iter().all(|puzzle| (9..=10).contains(&puzzle["board"].to_string().matches('.').count()))
    );
}

#[test]
fn too_few_puzzles_are_said_plainly() {
    pipe(&["mine", "-"], random_games("reversi", 6)).exits(0).says("of the 20 asked for");
    let folder = Folder::with("a.txt", "f5d6\nf5a1\n");
    folder.run(&["mine", "a.txt", "-o", "set.game"]).exits(1).says("no puzzle in 2 games");
    assert_eq!(folder.file_count(), 1);
    folder.run(&["mine", "a.txt", "--range", "9-3"]).exits(2);
    folder.run(&["mine", "a.txt", "--grade", "0-6"]).exits(2).says("grades run from 1 to 5");
    pipe(&["mine", "-", "--goal", "vcf"], "f5").exits(2).says("has no `vcf`");
}

#[test]
fn an_undecided_position_is_neither_mined_nor_published() {
    let opening = "game reversi; auto random random for 12 seed 1";
    let ran = pipe(&["mine", "-", "--range", "50", "--time-limit", "0.01"], opening)
        .says("1 position could not be decided");
    assert_eq!(ran.out, "");
    for kind in ["--sheet", "--puzzle"] {
        let ran =
            pipe(&["render", kind, "-", "--time-limit", "0.01"], format!("{opening}; expect sound")).exits(3);
        assert_eq!(ran.says("is left out: undecided").out, "");
    }
}

#[test]
fn a_sheet_has_solutions_for_its_sound_puzzles_alone() {
    let games = format!(
        "{FORK}; tag black \"<b>\"; note \"<i>\"; tag played \"<u>\"\ngame tictactoe; b2 b1\ngame tictactoe; b2 b1; expect sound\n"
    );
    let ran = pipe(&["render", "--sheet", "--mono", "--title", "<s>", "-"], games).exits(1);
    let sheet = ran.says("gets no solution: cooked").says("1 puzzle, 1 plain diagram; 1 game left out").out;
    let (diagrams, solutions) = sheet.split_once("<h2>Solutions").unwrap();
    assert_eq!([diagrams.matches("<figure>").count(), solutions.matches("<li ").count()], [2, 1]);
    assert!(solutions.contains("c3!") && !diagrams.contains("c3"));
    assert!(["<b>", "<i>", "<s>", "<u>"].iter().all(|markup| !diagrams.contains(markup)
        && sheet.contains(&markup.replace('<', "&lt;").replace('>', "&gt;"))));
}

#[test]
fn mono_has_no_colour_and_names_the_sides_as_they_look() {
    for game in ["reversi; f5", "connect4; 4", "renju; h8", "tictactoe; b2"] {
        let svg = pipe(&["render", "--mono", "--numbers", "-"], format!("game {game}")).exits(0).out;
        let colours: HashSet<_> = svg.split("=\"#").filter_map(|rest| rest.split('"').next()).collect();
        let is_colour = |word: &&str| word.bytes().all(|byte| byte.is_ascii_hexdigit());
        assert_eq!(
            colours.into_iter().filter(is_colour).collect::<HashSet<_>>(),
            HashSet::from(["000", "fff"])
        );
        assert!(!svg.contains("Yellow"));
    }
}

#[test]
fn captions_give_the_result_that_the_board_does_not() {
    let caption = |script: &str| pipe(&["render", "-"], script);
    caption("game reversi; tag result \"20-44\"; f5").says("Recorded result: White won 44–20.");
    caption("game gomoku; tag result \"B+T\"; h8").says("Recorded result: Black won on time.");
    let level = "game reversi 4; position { XXXX / XXXX / OOOO / OOOO } turn X";
    assert!(
        !caption(&format!("{level}; tag komi \"2.5\""))
            .says("White wins with a komi of 2.5.")
            .out
            .contains("draw")
    );
    caption("(;GM[Othello]DT[951868799]RE[-3.5]B[f5];)").says(">2000-02-29<").says("White won by 3.5.");
}

#[test]
fn a_long_heading_is_wrapped_whole() {
    let title = "Mmmm Wwww ".repeat(12);
    let svg = pipe(&["render", "-"], format!("game reversi \"{title}\"")).out;
    let lines: Vec<_> = svg
        .lines()
        .filter(|line| line.contains("bold"))
        .filter_map(|line| line.split(['>', '<']).nth(2))
        .collect();
    assert!(lines.iter().all(|line| line.len() < 32) && lines.join(" ") == title.trim(), "{lines:?}");
}

#[test]
fn puzzle_remarks_on_a_forced_move_and_a_wrong_solution() {
    let forced = pipe(&["puzzle", "-", "--json"], "game tictactoe; a3 b3 c3 a2 b2 c1 c2 b1")
        .exits(0)
        .games()
        .remove(0);
    assert_eq!(
        (&forced["choices"], &forced["remarks"][0]),
        (&1.into(), &"a1 is the only legal move, so there is nothing to find".into())
    );
    pipe(&["puzzle", "-"], format!("{FORK}; expect solution b3"))
        .exits(1)
        .says("the stated solution is wrong");
    assert!(!pipe(&["puzzle", "-"], format!("{FORK}; expect solution c3")).out.contains("Remarks"));
}

/// docs/publishing.md gives these rates.
#[test]
#[ignore = "needs the corpus"]
fn players_find_low_grades_more_often() {
    let year = corpus("wthor/WTH_2015.wtb");
    let found = |grade: u8| {
        let script =
            run(&["mine", &year, "--any", "--top", "200", "--grade", &grade.to_string()]).exits(0).out;
        let puzzles = script.split("tag played \"").skip(1);
        puzzles.filter(|puzzle| puzzle.contains(&format!("solution win {}", &puzzle[..2]))).count()
    };
    let rates = [1, 3, 5].map(found);
    assert!(rates.is_sorted_by(|easier, harder| *easier > harder + 15), "{rates:?}");
}
