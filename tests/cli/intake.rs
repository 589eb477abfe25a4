//! Games as people type them, and the rarer formats, beyond the fixed cases.

use serde_json::{Value, json};

use crate::support::{Folder, Random, SHORTEST, pipe, placements, random_games, run};

fn read(text: impl AsRef<[u8]>, options: &[&str]) -> Vec<Value> {
    pipe(&[&["run", "--json", "-"], options].concat(), text).exits(0).games()
}

fn seed(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/mutation/seeds/{name}")).unwrap()
}

#[test]
fn headings_give_the_players_and_the_result_however_they_are_typed() {
    for heading in [
        "Ada Roe 64-0 Bo",
        "Ada Roe - Bo 64 – 0",
        "Ada Roe vs Bo\nScore: 64:0",
        "Black: Ada Roe, White: Bo\nResult: 64-0",
    ] {
        let games = read(format!("Round 2\n\n{heading}\n{SHORTEST}\n\nCy v Di\nf5d6\n"), &[]);
        assert_eq!(
            games[0]["tags"],
            json!({"black": "Ada Roe", "white": "Bo", "result": "64-0", "round": "2"}),
            "{heading}"
        );
        assert_eq!(games[1]["tags"], json!({"black": "Cy", "white": "Di", "round": "2"}), "{heading}");
    }
    pipe(&["check", "-"], "Ada 33-31 Bo\nCy 40-24 Di\nf5d6\n").exits(2).says("1:1");
}

#[test]
fn games_that_are_wrapped_at_any_width_read_as_they_do_unwrapped() {
    let games = read(random_games("reversi", 200), &[]);
    let moves: Vec<_> = games.iter().map(placements).collect();
    let mut random = Random(5);
    let wrap = |moves: &Vec<String>| {
        moves.chunks(12 + random.below(28)).map(|line| line.concat() + "\n").collect::<String>()
    };
    let wrapped: String = moves.iter().map(wrap).collect();
    assert_eq!(read(&wrapped, &[]).iter().map(placements).collect::<Vec<_>>(), moves);
    pipe(&["check", "-"], wrapped).says("lines are read as one game");
}

#[test]
fn a_tag_is_set_on_every_game_that_is_written() {
    let ran = pipe(&["convert", "-", "--to", "pgn", "--tag", "event=Club night"], "f5d6\nf5f6\n").exits(0);
    assert_eq!(ran.out.matches("[Event \"Club night\"]").count(), 2);
}

#[test]
fn forced_last_moves_are_checked_and_added() {
    let games = read(random_games("reversi", 12), &[]);
    let is_full = |game: &&Value| placements(game).len() == 60;
    let game = games.iter().find(is_full).unwrap();
    let (moves, [x, o]) = (placements(game), ["X", "O"].map(|side| game["score"][side].as_u64().unwrap()));
    let typed = |result: String| format!("Ada {result} Bo\n{}\n", moves[..59].concat());
    let mended =
        pipe(&["convert", "-", "--to", "transcript", "--apply-repairs"], typed(format!("{x}-{o}"))).exits(0);
    assert_eq!(mended.out.trim(), moves.concat());
    pipe(&["check", "-"], typed("63-1".to_owned())).exits(1).says("result-mismatch");
}

#[test]
fn the_letter_l_for_one_is_a_slip_that_is_mended() {
    pipe(&["check", "-"], "d3c3b3b2f5a3alc1\n").exits(2).says("a1");
    pipe(&["convert", "-", "--to", "transcript", "--apply-repairs"], "d3c3b3b2f5a3alc1\n")
        .exits(0)
        .says("d3c3b3b2f5a3a1c1");
}

#[test]
fn the_whole_file_decides_whether_a_second_number_is_a_score() {
    let moves = |text| {
        read(text, &["--rules", "connect4", "--skip", "search"])
            .iter()
            .map(|game| placements(game).len())
            .collect::<Vec<_>>()
    };
    assert_eq!(moves("4 3\n7 2\n"), [2, 2]);
    assert_eq!(moves("4453 2\n7 2\n"), [4, 1]);
}

#[test]
fn each_rarer_format_keeps_what_it_says() {
    let library = read(seed("renlib"), &[]).remove(0);
    assert_eq!(
        (&library["moves"], &library["notes"][0]["text"]),
        (&json!(["h8", "h9", "i10"]), &json!("Root\nmore"))
    );
    let quest = read(seed("quest"), &[]).remove(0);
    assert_eq!((&quest["moves"], &quest["tags"]["result"]), (&json!(["f5", "d6", "c3"]), &json!("B+R")));
    assert_eq!(read(seed("gam"), &[])[1]["tags"]["result"], "-4");
    assert_eq!(read(seed("ccgc"), &[])[0]["tags"]["site"], "重庆");
    assert_eq!([read(seed("tar"), &[]).len(), read(seed("bzip2"), &[]).len()], [3, 2]);
}

#[test]
fn a_file_that_is_cut_off_is_never_read_as_whole() {
    for (name, kept) in [("renlib", 36), ("quest", 200), ("ccgc", 70), ("tar", 1030), ("bzip2", 30)] {
        pipe(&["check", "-"], &seed(name)[..kept]).exits(2);
    }
}

#[test]
fn a_library_that_nests_too_deep_is_refused() {
    // Each level has a leaf, and then a sibling that goes on.
    let levels = (1..=70u8).flat_map(|level| [0xef, 0xc0, level / 14 * 16 + level % 14 + 1, 0]);
    let library: Vec<u8> = seed("renlib")[..20].iter().copied().chain(levels).chain([0xee, 0x40]).collect();
    pipe(&["check", "-"], library).exits(2).says("64");
}

#[test]
fn other_files_are_told_what_they_seem_to_be() {
    let files: [(&[u8], &str); 5] = [
        (b"{\"games\": []}", "JSON"),
        (b"<?xml version=\"1.0\"?><games/>", "XML"),
        (b"<!DOCTYPE html><p>", "a web page"),
        (b"\xfd7zXZ\0\0\x04", "xz"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel"),
    ];
    for (bytes, kind) in files {
        Folder::with("games", bytes).run(&["check", "games"]).exits(2).says(kind);
    }
    run(&["check", "Cargo.lock"]).exits(2);
}

/// Types 40 random games with `type_with_slip`, which is told at which move to slip. Gives the games, and the
/// transcripts that repairs make of the typing.
fn repaired_after_typing(
    seed: u64,
    type_with_slip: impl Fn(Vec<String>, usize) -> String,
) -> (Vec<Vec<String>>, String) {
    let games: Vec<_> = read(random_games("reversi", 40), &[]).iter().map(placements).collect();
    let mut random = Random(seed);
    let typed: String =
        games.iter().map(|moves| type_with_slip(moves.clone(), random.below(moves.len()))).collect();
    let mended =
        pipe(&["convert", "-", "--to", "transcript", "--apply-repairs", "--skip-invalid"], typed).out;
    (games, mended)
}

#[test]
fn a_slip_in_a_wrapped_game_spoils_only_that_game_and_is_repaired() {
    let (games, mended) = repaired_after_typing(6, |mut moves, at| {
        moves.insert(at, moves[at].clone());
        moves.chunks(22).map(|line| line.concat() + "\n").collect()
    });
    let whole = games.iter().filter(|moves| mended.lines().any(|line| line == moves.concat())).count();
    assert!(whole >= 36, "{whole}");
}

#[test]
fn a_square_typed_backwards_does_not_cut_a_wrapped_game_in_two() {
    let (games, mended) = repaired_after_typing(7, |mut moves, at| {
        moves[at] = moves[at].chars().rev().collect();
        moves.chunks(30).map(|line| line.join(" ") + "\n").collect()
    });
    // At the end of a line the slip stays as the game's title.
    let is_whole = |line: &str| games.iter().any(|moves| line.split(' ').next() == Some(&moves.concat()));
    assert!(mended.lines().all(is_whole), "{mended}");
    assert!(mended.lines().count() >= 38, "{mended}");
}

#[test]
fn a_resignation_in_words_is_said_not_to_be_a_result() {
    pipe(&["check", "-"], "f5d6c3 White resigns").exits(0).says("is not checked as a result");
}

#[test]
fn a_missing_file_is_not_taken_for_a_game() {
    assert_eq!(run(&["check", "missing.pgn", "--list"]).exits(2).out, "");
    let ran = run(&["check", "missing.pgn", "--one-line"]).exits(2).says("cannot read this file");
    assert!(!ran.out.contains("(game 1)") && !ran.err.contains("(game 1)"));
}

#[test]
fn a_caption_may_have_the_spaces_and_the_apostrophe_of_a_word_processor() {
    for caption in ["White\u{a0}to\u{a0}play", "White’s move"] {
        let diagram = format!("{caption}\nXOO-\n-XO-\n-OX-\n----\n");
        assert_eq!(read(diagram, &["--rules", "reversi 4"])[0]["turn"], "O");
    }
}

#[test]
fn a_heading_never_makes_a_name_of_what_is_none() {
    let tags = |heading: &str| read(format!("{heading}\n{SHORTEST}\n"), &[])[0]["tags"].clone();
    for heading in [
        "Ada Roe vs Bo Lee (64-0)",
        "Ada Roe v Bo Lee 64-0.",
        "Round 1 Ada Roe 64-0 Bo Lee",
        "Round: 1 Ada Roe 64-0 Bo Lee",
        "Game 1 - Ada Roe 64-0 Bo Lee",
        "1. Ada Roe 64-0 Bo Lee",
        "Black: Ada Roe - White: Bo Lee 64-0",
        "Black: Ada Roe vs White: Bo Lee\nScore: 64-0",
        "Bo Lee (white) v Ada Roe (black)\nScore: 64-0",
        "Ada Roe (1850) 64-0 Bo Lee (on time) // nice",
        "Ada Roe\t64\t0\tBo Lee",
    ] {
        let tags = tags(heading);
        assert_eq!(
            [&tags["black"], &tags["white"], &tags["result"]],
            ["Ada Roe", "Bo Lee", "64-0"],
            "{heading}"
        );
    }
    assert_eq!(tags("Roe, Ada 64-0 Jan van der Berg")["white"], "Jan van der Berg");
    for heading in [
        "Ada Roe vs Bo Lee 64-0 on time",
        "Ada Roe 64-0 Bo Lee, great game",
        "Bo lost 0-64 to Ada",
        "Bo Lee (white) 0-64 Ada Roe",
        "Black: Ada Roe 64\nWhite: Bo Lee 0",
        "Ada Roe (64) vs Bo Lee (0)",
        "Ada Roe 64 Bo Lee 0",
        "Ada Roe - Bo Lee",
    ] {
        pipe(&["check", "-"], format!("{heading}\n{SHORTEST}\n")).exits(2).says("heading").says("1 game:");
    }
}

#[test]
fn a_score_by_itself_belongs_to_the_game_above_unless_it_opens_a_paragraph() {
    let results =
        |text: &str| read(text, &[]).iter().map(|game| game["tags"]["result"].clone()).collect::<Value>();
    assert_eq!(results("Ada v Bo\nf5d6\n\nScore: 64-0\n\nCy v Di\nf5f6\n"), json!(["64-0", null]));
    assert_eq!(results("Ada v Bo\nf5d6\nScore: 64-0\nCy v Di\nf5f6\nScore: 1-63"), json!(["64-0", "1-63"]));
    assert_eq!(results("Ada v Bo\nf5d6\n\nScore: 64-0\nCy v Di\nf5f6\n"), json!([null, "64-0"]));
}

#[test]
fn a_round_and_a_paragraph_about_the_event_hold_for_the_games_below() {
    let text =
        "Event: Cup\nDate: 2024\n\nRound 1\nf5d6\nRound: 2 Table: 1\nf5f6\n\nDate: 2025\nf5f4\n\nf5d6c3\n";
    let tags: Vec<String> = read(text, &[])
        .iter()
        .map(|game| ["event", "date", "round"].map(|tag| game["tags"][tag].as_str().unwrap()).join(" "))
        .collect();
    assert_eq!(tags, ["Cup 2024 1", "Cup 2024 2", "Cup 2025 2", "Cup 2024 2"]);
}

#[test]
fn a_game_may_be_typed_one_or_two_moves_a_line() {
    let games: Vec<_> = read(random_games("reversi", 50), &[]).iter().map(placements).collect();
    for (heading, width) in [("", 1), ("Ada v Bo\n", 1), ("Ada v Bo\n", 2)] {
        let typed = |moves: &Vec<String>| {
            moves.chunks(width).fold(heading.to_owned(), |text, line| text + &line.join(" ") + "\n")
        };
        let text = games.iter().map(typed).collect::<Vec<_>>().join("\n");
        assert_eq!(read(text, &[]).iter().map(placements).collect::<Vec<_>>(), games, "{heading} {width}");
    }
}

#[test]
fn a_tar_file_is_read_to_its_very_end() {
    assert_eq!(read([seed("tar"), seed("tar")].concat(), &[]).len(), 6);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut packer, &[seed("tar"), vec![0; 204_800]].concat()).unwrap();
    let mut packed = packer.finish().unwrap();
    assert_eq!(read(&packed, &[]).len(), 3);
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    pipe(&["check", "-"], packed).exits(2);
}
