//! Awkward games go through every format, and come back the same or with word of what was lost.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::{Folder, Random, placements, run};

const FILES: [&str; 8] = ["a.game", "a.txt", "a.csv", "a.tsv", "a.pgn", "a.ggf", "a.sgf", "a.wtb"];
const NAMES: [&str; 16] = [
    "black",
    "white",
    "event",
    "round",
    "site",
    "transcript",
    "moves",
    "game",
    "fen",
    "f5",
    "b",
    "sz",
    "start",
    "turn",
    "tournament",
    "whiteelo",
];
const PIECES: [&str; 30] = [
    "Ada",
    "Müller",
    "李",
    " ",
    "]",
    "[",
    "(;GM[",
    ";)",
    "\\\\",
    "\\\"",
    "\\n",
    "{",
    "}",
    ",",
    ";",
    "\t",
    "=1+1",
    "'",
    "f5d6",
    "#",
    "%",
    ":",
    "(",
    ")",
    "$1",
    "1-0",
    "*",
    "[Event \\\"x\\\"]",
    "--",
    "a long name of many letters",
];
const STARTS: [&str; 4] =
    ["", "", "position { X d4 e4; O d5 e5 } turn X\n", "position { X d4 e4 c3 a1; O d5 e5 f6 } turn O\n"];

fn text(random: &mut Random) -> String {
    (0..=random.below(3)).map(|_| random.pick(&PIECES)).collect()
}

/// Moves that follow `before`, with notes, marks and branches among them.
fn line(start: &str, before: &[String], depth: usize, random: &mut Random) -> String {
    let (length, seed) = (random.pick(&[1, 3, 6, if depth == 0 { 70 } else { 2 }]), random.below(1000));
    let script =
        format!("game reversi\n{start}{}\nauto random random for {length} seed {seed}", before.concat());
    let moves = placements(&run(&["run", "--json", "-e", &script]).games()[0]);
    let mut written = String::new();
    for (ply, name) in moves.iter().enumerate().skip(before.len()) {
        if depth < 2 && ply > before.len() && ply < 8 && random.below(5) == 0 {
            written += &format!("branch {{\n{}}}\n", line(start, &moves[..ply], depth + 1, random));
        }
        written += &format!(
            "{name}{}\n",
            if random.below(6) == 0 { random.pick(&["!", "?", "!!", "??", "!?", "?!"]) } else { "" }
        );
        if random.below(8) == 0 {
            written += &format!("note \"{}\"\n", text(random));
        }
    }
    written
}

fn awkward_game(random: &mut Random) -> String {
    let title = if random.below(3) == 0 { format!(" \"{}\"", text(random)) } else { String::new() };
    let mut script = format!("game reversi{title}\n");
    for _ in 0..random.below(4) {
        script += &format!("tag {} \"{}\"\n", random.pick(&NAMES), text(random));
    }
    let start = random.pick(&STARTS);
    let opening = if random.below(4) == 0 { format!("note \"{}\"\n", text(random)) } else { String::new() };
    // WTHOR holds no unfinished game without a result.
    let script = script + start + &opening + &line(start, &[], 0, random);
    let is_over = run(&["run", "--json", "-e", &script]).games()[0]["turn"].is_null();
    script + if is_over { "" } else { "tag result 34-30\n" }
}

/// Every line of play in a script with one statement on a line, and every note and mark by its line.
#[derive(Default)]
struct Tree {
    lines: BTreeSet<String>,
    notes: BTreeSet<(String, String)>,
}

impl Tree {
    fn of(script: &str) -> Tree {
        let (mut tree, mut line, mut forks) = (Tree::default(), String::new(), Vec::new());
        for statement in script.lines().map(str::trim_start) {
            match statement.split_once(' ').unwrap_or((statement, "")) {
                ("note", text) => {
                    // Blank space around a note is no part of it.
                    let text = text.replace(r"\\", "\0").replace(r"\n", "\n");
                    let text = text[1..text.len() - 1].trim();
                    tree.notes.extend((!text.is_empty()).then(|| (line.clone(), text.to_owned())));
                }
                ("branch", _) => forks.push(line.clone()),
                ("}", _) => line = forks.pop().unwrap_or(line),
                _ => {
                    let is_move = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]);
                    for word in statement.split(' ').filter(|&word| word != "pass").take_while(is_move) {
                        line += &word[..2];
                        tree.lines.insert(line.clone());
                        tree.notes.extend((word.len() > 2).then(|| (line.clone(), word[2..].to_owned())));
                    }
                }
            }
        }
        tree
    }

    /// The notes and marks, without what a format may have to change in them.
    fn words(&self) -> BTreeSet<(&str, String)> {
        let words = |text: &str| text.replace([' ', '\n', '{', '}', '(', ')'], "");
        self.notes.iter().map(|(line, text)| (line.as_str(), words(text))).collect()
    }
}

fn read(folder: &Folder, file: &str) -> (Value, Tree) {
    let games = folder.run(&["run", file, "--json"]).exits(0).games();
    assert_eq!(games.len(), 1, "{}", String::from_utf8_lossy(&folder.bytes(file)));
    (games[0].clone(), Tree::of(&folder.run(&["convert", file, "--to", "script"]).exits(0).out))
}

#[test]
fn what_is_written_reads_back_or_was_said_to_be_lost() {
    let (mut random, mut faults, mut whole) = (Random(12), Vec::new(), BTreeMap::new());
    let games = std::env::var("GAMES").map_or(120, |count| count.parse().unwrap());
    for _ in 0..games {
        let script = awkward_game(&mut random);
        let folder = Folder::with("in.game", &script);
        let (game, tree) = read(&folder, "in.game");
        assert!(tree.lines.contains(&placements(&game).concat()), "{script}");
        for file in FILES {
            let written = folder.run(&["convert", "in.game", "-o", file]);
            if written.code != 0 {
                assert!(
                    script.contains("position") && !["a.game", "a.pgn", "a.ggf", "a.sgf"].contains(&file),
                    "{written:?}"
                );
                written.says("cannot hold this game");
                continue;
            }
            let (back, tree_back) = read(&folder, file);
            let mut same_or_said = |part: &str, is_same: bool, words: &[&str]| {
                if !is_same && !words.iter().any(|word| written.err.contains(word)) {
                    let copy = String::from_utf8_lossy(&folder.bytes(file)).into_owned();
                    faults.push(format!("{part} in {file}: {script:.400?} became {copy:.400?}"));
                }
            };
            same_or_said("moves", placements(&game) == placements(&back), &[]);
            same_or_said("board", game["board"] == back["board"], &[]);
            same_or_said("branches", tree.lines == tree_back.lines, &["branches"]);
            same_or_said("notes", tree.notes == tree_back.notes, &["notes"]);
            same_or_said("words of notes", tree.words() == tree_back.words(), &["notes and marks"]);
            same_or_said("title", game["title"] == back["title"], &["title", "in tags"]);
            for (name, value) in game["tags"].as_object().unwrap() {
                let words =
                    [&format!(" {name}"), "in tags", "empty tags", "long names", "Latin-1", "spellings"];
                // GGF and SGF give a result as a margin.
                let is_its_margin =
                    name == "result" && ["+4", "+4.00"].iter().any(|margin| back["tags"][name] == *margin);
                same_or_said(name, *value == back["tags"][name] || is_its_margin, &words);
            }
            *whole.entry(file).or_insert(0) += usize::from(!written.err.contains("dropped"));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(whole["a.pgn"].min(whole["a.sgf"]) > games / 6, "too few games came through whole: {whole:?}");
}

#[test]
fn dates_and_results_keep_their_meaning() {
    let folder = Folder::with("in.game", "game reversi; tag date 2005-06-01; tag result 20-10; f5 d6");
    for (file, date, result) in [
        ("a.pgn", "[Date \"2005.06.01\"]", "[Result \"20-10\"]"),
        ("a.sgf", "DT[2005-06-01]", "RE[B+10]"),
        ("a.ggf", "DT[2005", "RE[+10.00]"),
    ] {
        folder.run(&["convert", "in.game", "-o", file]).exits(0);
        assert!(
            folder.text(file).contains(date) && folder.text(file).contains(result),
            "{}",
            folder.text(file)
        );
    }
    run(&["convert", "-e", "game reversi; f5; X resigns", "--to", "sgf"]).says("RE[W+R]");
}
