//! `review`, and the estimates that it shares with `solve`.

use serde_json::{Value, json};

use crate::support::{Folder, corpus, pipe, placements, run};

/// A game's last plies, so that few are estimated.
fn ending(seed: u32) -> String {
    let end = run(&[
        "convert",
        "--to",
        "obf",
        "-e",
        &format!("game reversi; auto random random for 46 seed {seed}"),
    ])
    .out;
    format!(
        "game reversi; position {{ {} }} turn {}; auto random random seed {seed}",
        &end[..64],
        &end[65..66]
    )
}

fn plies(game: &Value) -> &[Value] {
    game["review"].as_array().unwrap()
}

#[test]
fn exact_values_agree_with_solve_ply_by_ply() {
    let games = ["reversi 4", "reversi 4 anti", "tictactoe", "connect4 4x4", "gomoku 4x3 line 3 exact"];
    for script in games
        .iter()
        .map(|rules| format!("game {rules}; auto random random seed 3"))
        .chain([ending(1), ending(2)])
    {
        let game = run(&["review", "--json", "--exact-from", "16", "-e", &script]).exits(0).games().remove(0);
        let (mut turning_point, outcome) =
            (Value::Null, |value: &Value| value.as_str().unwrap().chars().next());
        for (index, ply) in plies(&game).iter().enumerate() {
            let solved = run(&["solve", "--all", "--json", "-e", &script, "--ply", &index.to_string()])
                .games()
                .remove(0);
            let worth = |key: &str| &solved["values"][ply[key].as_str().unwrap()];
            assert_eq!((&ply["exact"], &ply["player"]), (&true.into(), &solved["turn"]), "{script}: {ply}");
            assert_eq!(
                [&ply["value"], &ply["value"], &ply["played"]],
                [&solved["value"], worth("best"), worth("move")],
                "{script}: {ply}"
            );
            let discs = |key: &str| ply[key].as_str().unwrap().parse::<i64>().ok();
            assert_eq!(
                ply["loss"].as_i64(),
                discs("value").zip(discs("played")).map(|(value, played)| value - played)
            );
            if outcome(&ply["value"]) != outcome(&ply["played"]) {
                turning_point = ply["ply"].clone();
            }
        }
        assert_eq!(game["turning_point"], turning_point, "{script}");
    }
}

#[test]
fn an_estimate_is_never_shown_as_a_proof() {
    let (folder, script) = (Folder::new(), ending(1));
    let review = |options: &[&str]| {
        folder.run(&[&["review", "--exact-from", "0", "-e", &script], options].concat()).exits(0)
    };
    let game = review(&["--json"]).games().remove(0);
    assert!(
        game["turning_point"].is_null()
            && plies(&game).iter().all(|ply| ply["exact"] == false && ply["loss"].is_u64())
    );
    let text = review(&[]).says("~ marks an estimate").says("Where the result turned is not proved").out;
    assert!(
        text.lines()
            .skip(2)
            .take(plies(&game).len())
            .all(|line| line.contains('~') && !line.replace("?!", "").contains('?')),
        "{text}"
    );
    review(&["-o", "a.game"]);
    let notes =
        folder.run(&["run", "--json", "a.game"]).exits(0).games()[0]["notes"].as_array().unwrap().clone();
    assert!(
        !notes.is_empty()
            && notes.iter().all(|note| note["mark"] == "?!"
                && note["text"].as_str().unwrap().starts_with("Estimate, not proved"))
    );
}

#[test]
fn a_line_game_has_only_what_is_proved() {
    let script = "game gomoku; h8 a1 i8 a15 j8 o1 o15 g8";
    let game = run(&["review", "--json", "-e", script]).exits(0).games().remove(0);
    assert!(plies(&game)[0]["value"].is_null() && plies(&game).iter().all(|ply| ply["loss"].is_null()));
    assert_eq!(
        (&plies(&game)[5]["played"], &plies(&game)[6]["value"]),
        (&"loss in 2".into(), &"win in 2".into())
    );
    run(&["review", "-e", script]).says("misses a proved win");
}

#[test]
fn annotations_reach_every_format_and_keep_the_games_own() {
    let folder =
        Folder::with("a.game", "game reversi 4; auto random random seed 3".to_owned() + "; note \"Mine\"");
    let notes = |file: &str| {
        folder.run(&["review", "a.game", "-o", file, "--rules", "reversi 4"]).exits(0);
        folder.run(&["run", "--json", file, "--rules", "reversi 4"]).exits(0).games()[0]["notes"].clone()
    };
    let in_script = notes("b.game");
    assert!(
        ["??", "The result turned here", "Mine"].iter().all(|text| in_script.to_string().contains(text)),
        "{in_script}"
    );
    assert_eq!([notes("b.pgn"), notes("b.sgf")], [in_script.clone(), in_script]);
    assert!(folder.text("b.game").contains("branch {"));
    folder.run(&["review", "a.game", "-o", "a.game", "--ply", "3"]).exits(2).says("it is an input");
    folder.run(&["review", "a.game", "-o", "b.wtb"]).exits(2).says(".pgn");
}

#[test]
fn a_review_keeps_comments_and_says_what_it_cannot_keep() {
    let script =
        "# Above\ngame tictactoe # Beside\nb2 b1 # A slip\nbranch {\n  # Inside\n  c3\n}\na1\n# Below\n";
    let folder = Folder::with("a.game", script);
    folder.run(&["review", "a.game", "-o", "a.game"]).exits(0);
    let reviewed = folder.text("a.game");
    let comments: Vec<&str> = reviewed.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect();
    assert_eq!(comments, ["Above", "Beside", "A slip", "Inside", "Below"], "{reviewed}");
    assert!(reviewed.contains("b1??"), "{reviewed}");
    folder.run(&["review", "-e", script]).exits(0).says("In 1 branch the review finds fault with no move");
    for (file, record) in [("a.sgf", "(;GM[2]SZ[4];B[b1]AR[aa:bb])"), ("a.pgn", "[Event \"a\"]\n1. b1 $14 *")]
    {
        folder.write(file, record);
        let review = |to| folder.run(&["review", file, "--rules", "reversi 4", "-o", to]);
        review("b.game").exits(0).says("dropped");
        review(file).exits(2).says("would lose");
        assert_eq!(folder.text(file), record);
    }
}

#[test]
fn a_second_review_changes_nothing() {
    for seed in 0..12 {
        let script = format!(
            "game reversi 4; auto random random for 3 seed {seed}; note \"This loses 2 discs, I think.\"; auto random random seed {seed}"
        );
        let folder = Folder::with("in.game", script);
        for extension in ["game", "pgn", "sgf"] {
            let [first, second, copy] = ["a", "b", "c"].map(|name| format!("{name}.{extension}"));
            for (command, from, to) in
                [("review", "in.game", &first), ("review", &first, &second), ("convert", &first, &copy)]
            {
                folder.run(&[command, from, "-o", to, "--rules", "reversi 4"]).exits(0);
            }
            // A PGN or an SGF that is read and written again spells out a forced pass before a variation.
            assert_eq!(folder.text(&second), folder.text(if extension == "game" { &first } else { &copy }));
            assert!(folder.text(&second).contains("I think"));
        }
    }
}

#[test]
fn the_notes_of_the_last_release_are_replaced_and_not_repeated() {
    let file = "tests/cases/release-2/reviewed.game";
    let reviewed = |empties| run(&["review", file, "--exact-from", empties, "-o", "-"]).exits(0).out;
    let moves = run(&["convert", file, "--to", "transcript"]).out;
    let afresh = pipe(&["review", "-", "--exact-from", "10", "-o", "-"], moves).exits(0).out;
    // Its branches stay, and may show other lines that are as good.
    let notes = |script: &str| -> Vec<String> {
        script.lines().filter(|line| line.starts_with("note")).map(str::to_owned).collect()
    };
    assert_eq!(notes(&reviewed("10")), notes(&afresh));
    let deeper = reviewed("11");
    assert!(
        deeper.contains("g6?\nnote \"This loses 10 discs")
            && !deeper.contains("c5 may be about 10 discs better.\"\nbranch"),
        "{deeper}"
    );
}

#[test]
fn a_move_is_never_both_marked_and_recommended_nor_a_turn_named_before_an_unproved_ply() {
    let review =
        |moves: &str| run(&["review", "--json", "-e", &format!("game connect4; {moves}")]).games().remove(0);
    let eighth = &review("4 4 4 4 3 5 2 1 3 3 5 5 2 2 6")["review"][7];
    assert_eq!((&eighth["best"], &eighth["played"].as_str().unwrap()[..3]), (&eighth["move"], "win"));
    let turn = &review("14433572")["turning_point"];
    assert!(turn.is_null() || turn == 5, "{turn}");
}

#[test]
fn a_format_that_cannot_hold_a_game_is_refused_before_any_is_reviewed() {
    let folder = Folder::with("a.game", "game reversi; f5\ngame renju; h8");
    let ran = folder.run(&["review", "a.game", "-o", "b.pgn", "--json"]).exits(2).says("a.game:2:1");
    assert_eq!((ran.out.as_str(), folder.file_count()), ("", 1));
}

#[test]
#[ignore = "needs the corpus"]
fn a_review_finds_the_wins_by_threats_of_the_books() {
    let puzzles =
        std::fs::read_to_string(corpus("renju/threats.game")).unwrap().replace("expect value win", "pass");
    let games =
        Folder::with("a.game", puzzles).run(&["review", "a.game", "--json", "--game", "1-40"]).games();
    let wins = games
        .iter()
        .filter(|game| plies(game)[0]["value"].as_str().is_some_and(|value| value.starts_with("win")));
    assert!(wins.count() >= 35);
}

#[test]
fn many_games_sum_up_each_players_losses() {
    let script = "game tictactoe; tag black Ada; tag white \"Bo Roe\"; b2 b1 a1 c3 a2\ngame tictactoe; tag white \"roe, bo\"; a1 a2\ngame tictactoe; a1 a1";
    run(&["review", "-e", script])
        .exits(1)
        .says("Bo Roe 2 2 Ada 1 0")
        .says("occupied")
        .says("2 ok, 1 failed");
}

#[test]
fn a_limit_leaves_an_estimate_beside_undecided() {
    let solved = run(&["solve", "--json", "--time-limit", "0.01", "-e", "game reversi; f5 d6"])
        .exits(3)
        .games()
        .remove(0);
    assert!(solved["value"].is_null() && solved["best"].is_null(), "{solved}");
    assert!(solved["estimate"]["value"].is_string() && solved["estimate"]["move"].is_string(), "{solved}");
    run(&["solve", "--time-limit", "0.01", "-e", "game reversi 10"])
        .exits(3)
        .says("is a likely move (not proved)");
    run(&["review", "--exact-from", "60", "--time-limit", "0.01", "-e", "game reversi; f5"])
        .exits(3)
        .says("cut the exact search short");
}

#[test]
#[ignore = "needs the corpus"]
fn estimates_at_24_empties_are_within_4_discs_of_the_theoretical_scores() {
    let file = corpus("wthor/WTH_2015.wtb");
    let games =
        run(&["solve", &file, "--game", "1-100", "--empties", "24", "--time-limit", "0.0001", "--json"])
            .games();
    let error = |game: &Value| {
        assert_eq!(game["tags"]["theoretical_depth"], "24");
        let for_x = 2 * game["tags"]["theoretical"].as_str()?.parse::<i64>().ok()? - 64;
        let estimate: i64 = game["estimate"]["value"].as_str()?.parse().ok()?;
        Some(for_x.abs_diff(if game["turn"] == "X" { estimate } else { -estimate }))
    };
    let errors: Vec<u64> = games.iter().filter_map(error).collect();
    println!("{} discs in {} games", errors.iter().sum::<u64>(), errors.len());
    assert!(errors.len() > 90 && errors.iter().sum::<u64>() < 4 * errors.len() as u64, "{errors:?}");
}

const REPERTOIRE: &str = "game tictactoe; b2; branch \"Side\" { b1 a1; branch { c1 }; c3 a3 }; a1 c3 c1";

#[test]
fn variations_are_reviewed_as_the_main_line_is() {
    let game = run(&["review", "--json", "-e", REPERTOIRE]).exits(0).games().remove(0);
    let side = &game["variations"][0];
    assert_eq!((&side["branches"], &side["after"]), (&json!(["Side"]), &json!(["b2"])));
    let alone = run(&["review", "--json", "-e", "game tictactoe; b2 b1 a1 c3 a3"]).games().remove(0);
    assert_eq!(plies(side), &plies(&alone)[1..]);
    assert_eq!(game["variations"][1]["review"][0]["ply"], 4);
    run(&["review", "-e", REPERTOIRE]).says("In 2 branches").says("2 O b1??");
    let script = run(&["review", "-e", REPERTOIRE, "-o", "-"]).exits(0).out;
    assert!(script.contains("  b1??\n  note \"This turns a draw into a loss"), "{script}");
}

#[test]
fn a_second_review_neither_repeats_nor_reviews_the_first_ones_branches() {
    for seed in 0..8 {
        let moves = |seed: u32| {
            let script = format!("game reversi 4; b1; auto random random seed {seed}");
            placements(&run(&["run", "--json", "-e", &script]).games()[0])[1..].join(" ")
        };
        let script = format!("game reversi 4; b1; branch {{ {} }}; {}", moves(seed), moves(seed + 100));
        let first = run(&["review", "-e", &script, "-o", "-"]).exits(0).out;
        assert_eq!(run(&["review", "-e", &first, "-o", "-"]).exits(0).out, first);
        assert_eq!(
            run(&["review", "--json", "-e", &first]).games()[0]["variations"].as_array().unwrap().len(),
            1,
            "{first}"
        );
    }
}

#[test]
fn a_persons_own_better_line_is_kept_and_an_earlier_reviews_is_replaced() {
    let reviewed = |script: &str| run(&["review", "-e", script, "-o", "-"]).exits(0).out;
    let first = reviewed("game tictactoe; b2 b1");
    let best = first.split_once("branch {\n  ").unwrap().1.lines().next().unwrap();
    let own = reviewed(&format!("game tictactoe; b2; branch {{ {best} }}; b1"));
    assert!(own.contains("See the variation.") && own.matches("branch").count() == 1, "{own}");
    assert_eq!(reviewed(&own), own);
    let earlier = "game tictactoe; b2; branch { c1 a1 c3 c2 a2 b3 a3 b1 }; b1??; \
        note \"This turns a draw into a loss (loss in 3). Best was c1 (draw).\"";
    assert_eq!(reviewed(earlier), first);
}

#[test]
fn a_season_has_its_phases_its_worst_moves_and_its_recurring_mistakes() {
    let games =
        ["Bo; tag white Ada; b2 b1 a1 c3", "Ada; tag white Bo; b2 a1 c3 b1", "Cy; tag white Ada; b2 c2 c1"];
    let script = games.map(|game| format!("game tictactoe; tag black {game}\n")).concat();
    let ran = run(&["review", "-e", &script, "--player", "Ada"]).exits(0);
    assert!(!ran.out.contains("\nBo") && !ran.out.contains("The result turned"), "{}", ran.out);
    ran.says("Ada 3 2").says("Opening 2 1 1").says("game 3, Cy v Ada").says("2 b1").says("1, 3 b2");
    run(&["review", "-e", &script, "--verbose"]).says("The result turned at move 2").says("The worst moves");
}

#[test]
fn a_table_numbers_moves_as_a_score_sheet_does() {
    let ran = run(&["review", "--exact-from", "0", "-e", "game reversi; d3c3b3b2f5a3a1c1 pass e3"]).exits(0);
    let firsts: Vec<_> =
        ran.out.lines().skip(9).take(3).map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(firsts, ["8", "X", "9"], "{}", ran.out);
}

#[test]
fn every_move_of_connect_four_gets_its_outcome() {
    let game =
        run(&["review", "--json", "-e", "game connect4; 4 4 4 4 4 3 3 3 5 5 2"]).exits(0).games().remove(0);
    assert!(plies(&game).iter().all(|ply| ply["value"].is_string() && ply["played"].is_string()), "{game}");
}
