use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{Folder, latin1, pipe, utf16};

const UNTIDY: &str = "\n# é\nGAME  Reversi 4 \"A  Title\";tag  Black Ada;x 0 ,1#first\n\n\n\
branch{a1;EXPECT not over}\nexpect board{#top\n.x..\n\n.xx. #mid\n.xo./....}\n#next\ngame tictactoe";
const TIDY: &str = "# é\ngame reversi 4 \"A  Title\"\ntag Black Ada\nX 0,1 #first\n\n\
branch {\n  a1\n  expect not over\n}\nexpect board { #top\n  . X . .\n  . X X . #mid\n  . X O . / . . . .\n}\n\n#next\ngame tictactoe\n";

#[test]
fn the_layout_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 4] =
        [|text| text.into(), |text| text.replace('\n', "\r\n").into(), latin1, utf16];
    assert_eq!(pipe(&["fmt", "-"], UNTIDY).out, TIDY);
    for (encode, label) in encodings.into_iter().zip(["utf-8", "utf-8", "windows-1252", "utf-8"]) {
        let folder = Folder::with("a.game", encode(UNTIDY));
        folder.run(&["fmt", "--check", ".", "--encoding", label]).exits(1).says("+tag Black Ada");
        assert_eq!(folder.bytes("a.game"), encode(UNTIDY));
        folder.run(&["fmt", ".", "--encoding", label]).exits(0);
        assert_eq!(folder.bytes("a.game"), encode(TIDY));
        folder.run(&["fmt", "--check", ".", "--encoding", label]).exits(0);
    }
}

#[test]
fn a_file_with_a_syntax_fault_is_left_as_it_is() {
    let broken = "game reversi;f5\ngame reversi; expct over";
    let folder = Folder::with("a.game", broken);
    folder.write("b.game", "game reversi;f5");
    folder.run(&["fmt", "."]).exits(2).says("a.game:2:15");
    assert_eq!([folder.text("a.game"), folder.text("b.game")], [broken, "game reversi\nf5\n"]);
}

#[test]
fn a_file_in_two_encodings_is_left_as_it_is() {
    let joined = ["game reversi # voilà\n".into(), latin1("game reversi \"é\"")].concat();
    let folder = Folder::with("a.game", &joined);
    folder.run(&["fmt", "a.game"]).exits(2).says("a.game:2:15").says("--encoding");
    assert_eq!(folder.bytes("a.game"), joined);
}

/// `_` is any spacing, `~` any or none, and `¶` a line end that may have a comment.
const STATEMENTS: [&str; 18] = [
    "A1",
    "b2_c3!",
    "x_1~,~1",
    "1._b1~,_a3?",
    "o_RESIGNS",
    "Show",
    "tag_Event_\"#; }  x\"",
    "tag_k_Word",
    "auto_Random_random_for_1_seed_2",
    "expect_NOT_over",
    "expect_count_1~-~0",
    "expect_illegal_w_a1_Wrong-Turn",
    "expect_board~{~x~.~?~/~...~/~-~-~*~}",
    "expect_board~{¶x..¶.~o~.¶...~}",
    "expect_board~{~....x...o~}",
    "expect_board~{~x_a1~;~o_b2¶}",
    "branch~\"{ #\"~{~c1~;~branch~{¶}~}",
    "branch\n{¶c2¶}",
];

fn script() -> impl Strategy<Value = String> {
    let statement = (select(&STATEMENTS[..]), select(&["~;~", "¶", "¶¶", ";;¶"][..]));
    let start = select(&["", "position~{~X../.O./...~}~TURN_x¶", "position\n{¶x_a3¶}¶"][..]);
    let game = (start, prop::collection::vec(statement, 0..10)).prop_map(|(start, statements)| {
        let body: String = statements.into_iter().flat_map(|(text, end)| [text, end]).collect();
        format!("~GAME_tictactoe_\"T\"¶{start}{body}")
    });
    (prop::collection::vec(game, 1..4), prop::collection::vec(0..3usize, 64)).prop_map(|(games, choices)| {
        let fill = |(index, (mark, choice)): (usize, (char, &usize))| match mark {
            '_' => [" ", "\t ", "\u{a0}"][*choice].to_owned(),
            '~' => ["", " ", "  "][*choice].to_owned(),
            '¶' => ["\n".to_owned(), " \r\n".to_owned(), format!("#note {index}: }} \"\n")][*choice].clone(),
            mark => mark.to_string(),
        };
        games.concat().chars().zip(choices.iter().cycle()).enumerate().map(fill).collect()
    })
}

/// All that running the script shows, but for where things are written.
fn meaning(script: &str) -> Vec<serde_json::Value> {
    let mut games = pipe(&["run", "-", "--from", "script", "--json"], script).games();
    for game in &mut games {
        game["line"].take();
        for fault in game["faults"].as_array_mut().unwrap() {
            *fault = serde_json::json!([fault["code"], fault["message"]]);
        }
    }
    games
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn formatting_is_idempotent_and_keeps_meaning_and_comments(script in script()) {
        let tidy = pipe(&["fmt", "-"], &script).exits(0).out;
        prop_assert_eq!(&pipe(&["fmt", "-"], &tidy).out, &tidy);
        prop_assert_eq!(meaning(&tidy), meaning(&script));
        let notes = |text: &str| text.lines().filter_map(|line| Some(line[line.find("#note")?..].to_owned())).collect::<Vec<_>>();
        prop_assert_eq!(notes(&tidy), notes(&script));
    }
}
