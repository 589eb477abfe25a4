//! Whatever the command, its target and its inputs, each file that existed is unchanged, or still holds
//! its games, or was a plain output that the user named.

use std::collections::BTreeMap;

use serde_json::Value;

use super::cases;
use crate::support::{Folder, Random};

const ADAPTER: &str = r#"while read -r line; do echo '{"states": [{"turn": "O"}]}'; done"#;

/// Each game, with the files that can hold it beside the scripts that all have.
const GAMES: [(&str, &[&str]); 5] = [
    ("reversi", &["a.pgn", "a.ggf", "a.sgf", "a.csv", "a.txt", "arc/b.pgn", "year.wtb", "club.wtb"]),
    ("tictactoe", &["a.csv", "a.txt"]),
    ("connect4 4x4", &["a.csv", "a.txt"]),
    ("gomoku 4x3 line 3", &["a.csv"]),
    ("renju 5", &["a.sgf", "a.txt"]),
];

type Files = BTreeMap<String, Vec<u8>>;

fn files_in(folder: &Folder) -> Files {
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder.path("")).unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

fn games_in(folder: &Folder, name: &str, rules: &str) -> Vec<Value> {
    folder.run(&["check", name, "--json", "--rules", rules]).games()
}

/// A user's folder: its files, and the games that each holds.
struct Archive {
    rules: &'static str,
    files: Files,
    games: BTreeMap<String, Vec<Value>>,
}

impl Archive {
    fn new(rules: &'static str, records: &[&str]) -> Archive {
        let folder = Folder::new();
        for (index, name) in ["a.game", "arc/a.game", "arc/deep/c.game"].iter().chain(records).enumerate() {
            let game = |number| {
                let tags =
                    format!("tag black B{index}x{number}; tag white W{index}; tag date {}", 2000 + index);
                format!(
                    "# Comment {number}\ngame {rules}; {tags}; note \"Mine\"; auto random random seed {index}{number}\n"
                )
            };
            folder.write(name, "");
            folder
                .run(&["convert", "-e", &(0..3).map(game).collect::<String>(), "-o", name, "--rules", rules])
                .exits(0);
        }
        if records.contains(&"club.wtb") {
            // It goes on reading the names that are called after its set.
            std::fs::rename(folder.path("club.wtb"), folder.path("club_1977.wtb")).unwrap();
        }
        folder.write(
            "moves.dat",
            folder.run(&["convert", "a.game", "--to", "transcript", "--rules", rules]).out,
        );
        let names =
            files_in(&folder).into_keys().filter(|name| !name.ends_with(".jou") && !name.ends_with(".trn"));
        let games = names.map(|name| (name.clone(), games_in(&folder, &name, rules))).collect();
        folder.write("adapter.sh", ADAPTER);
        folder.write("report.xml", "<testsuites/>");
        Archive { rules, files: files_in(&folder), games }
    }
}

/// Whether `new` has the moves, tags and notes of `old`.
fn keeps(old: &Value, new: &Value) -> bool {
    let has_tag = |(name, value): (&String, &Value)| new["tags"][name] == *value;
    let has_note = |note: &Value| new["notes"].as_array().unwrap().contains(note);
    old["moves"] == new["moves"]
        && old["tags"].as_object().unwrap().iter().all(has_tag)
        && old["notes"].as_array().unwrap().iter().all(has_note)
}

struct Run<'a> {
    arguments: Vec<&'a str>,
    inputs: Vec<&'a str>,
    target: &'a str,
    /// A report, a picture and a hunt do not.
    writes_games: bool,
}

impl<'a> Run<'a> {
    fn new(archive: &'a Archive, random: &mut Random) -> Run<'a> {
        let sources: Vec<&str> =
            archive.games.keys().map(String::as_str).chain(["arc", "arc", "."]).collect();
        let mut inputs: Vec<&str> = (0..=random.below(2)).map(|_| random.pick(&sources)).collect();
        let targets: Vec<&str> =
            archive.files.keys().map(String::as_str).chain(["club.wtb", "new.game"]).collect();
        let target = if random.below(3) == 0 { random.pick(&inputs) } else { random.pick(&targets) };
        // Searches are kept short, as it is the writing that is tried.
        let commands: [&[&str]; 14] = [
            &["convert", "-o"],
            &["convert", "-o"],
            &["convert", "--unique", "-o"],
            &["convert", "--apply-repairs", "--skip-invalid", "-o"],
            &["convert", "--to", "transcript", "-o"],
            &["review", "--exact-from", "0", "--ply", "2", "-o"],
            &["mine", "--any", "--top", "1", "--range", "1-9", "-o"],
            &["render", "--to", "svg", "--game", "1", "-o"],
            &["test", "--junit"],
            &["test", "--against", "sh adapter.sh", "--junit"],
            &["test", "--update", "--junit"],
            &["hunt", "--games", "1", "--against", "sh adapter.sh", "-o"],
            &["play", "--save"],
            &["fmt"],
        ];
        let mut arguments = random.pick(&commands).to_vec();
        arguments.push(target);
        match arguments[0] {
            "hunt" => {
                inputs.clear();
                arguments.extend(["--rules", "tictactoe"]);
            }
            "fmt" => arguments.extend(&inputs),
            "play" => {
                inputs.truncate(1);
                arguments.extend([inputs[0], "--game", "2", "--rules", archive.rules]);
            }
            command => {
                if command == "review" && archive.rules != "reversi" {
                    arguments.drain(1..5);
                }
                let options: [&[&str]; 6] =
                    [&[], &[], &[], &["--where", "black=x1"], &["--empties", "7"], &["--expect", "winner X"]];
                arguments
                    .extend(random.pick(&options).iter().chain(&inputs).chain(&["--rules", archive.rules]));
            }
        }
        Run { writes_games: ["convert", "review", "mine"].contains(&arguments[0]), arguments, inputs, target }
    }

    fn uses(&self, name: &str) -> bool {
        let is_in = |input: &&str| {
            *input == name
                || name.starts_with(&format!("{input}/"))
                || *input == "." && !name.ends_with(".dat")
        };
        let is_read = self.inputs.iter().any(is_in) && name != "adapter.sh" && name != "report.xml";
        is_read || name == "adapter.sh" && self.arguments.contains(&"sh adapter.sh")
    }
}

#[test]
fn no_command_loses_a_file() {
    let mut random = Random(1);
    let mut refusals = 0;
    let mut rewritten_inputs = 0;
    for (rules, records) in GAMES {
        let archive = Archive::new(rules, records);
        for _ in 0..cases(if rules == "reversi" { 400 } else { 80 }) {
            let folder = Folder::new();
            archive.files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
            let run = Run::new(&archive, &mut random);
            let ran = folder.run(&run.arguments);
            let case = format!("{:?}\n{}", run.arguments, ran.err);
            let after = files_in(&folder);
            if ran.err.contains("--force") {
                refusals += 1;
                assert!(ran.code == 2 && after == archive.files, "a refusal touched something: {case}");
            }
            let names_changed = archive
                .files
                .iter()
                .any(|(name, bytes)| !archive.games.contains_key(name) && after[name] != *bytes);
            for (name, bytes) in &archive.files {
                let is_plain_output = name == run.target && !run.uses(name);
                let Some(old_games) = archive.games.get(name) else {
                    // A name file is judged by the archives that read it.
                    let is_names = name.ends_with(".jou") || name.ends_with(".trn");
                    assert!(
                        after[name] == *bytes || is_plain_output || is_names,
                        "{name} was replaced: {case}"
                    );
                    continue;
                };
                if after[name] == *bytes && !(names_changed && name.ends_with(".wtb"))
                    || is_plain_output && run.writes_games
                {
                    continue;
                }
                let new_games = games_in(&folder, name, rules);
                let is_kept = |old: &Value| new_games.iter().any(|new| keeps(old, new));
                assert!(old_games.iter().all(is_kept), "{name} lost something: {case}");
                let comments = |bytes: &[u8]| String::from_utf8_lossy(bytes).matches("# Comment").count();
                assert!(comments(&after[name]) >= comments(bytes), "{name} lost a comment: {case}");
                rewritten_inputs += 1;
            }
        }
    }
    assert!(
        refusals > 100 && rewritten_inputs > 30,
        "too little was tried: {refusals} and {rewritten_inputs}"
    );
}
