//! No result depends on the number of threads.

use super::{SMALL_GAMES, cases};
use crate::support::{Folder, Random};

const COMMANDS: [&[&str]; 10] = [
    &["check", "--json", "--expect", "best a1"],
    &["run", "--json"],
    &["stats", "--json", "--by", "black"],
    &["convert", "--to", "script", "--unique"],
    &["solve", "--json", "--all"],
    &["puzzle", "--json", "--tries", "--strict", "--goal", "best"],
    &["review", "--json", "--exact-from", "12"],
    &["review", "-o", "-", "--exact-from", "12"],
    &["mine", "--any", "--goal", "best", "--range", "1-16"],
    &["render", "--puzzle", "--goal", "best"],
];

/// The output, without the fields that tell how much work was done.
fn results(folder: &Folder, command: &[&str], jobs: &str) -> (i32, Vec<String>) {
    let ran = folder.run(&[command, &["a.game", "--time-limit", "0", "--jobs", jobs]].concat());
    let steady = |line: &str| match serde_json::from_str::<serde_json::Map<_, _>>(line) {
        Ok(mut game) => {
            game.retain(|key, _| key != "nodes" && key != "seconds");
            serde_json::Value::from(game).to_string()
        }
        Err(_) => line.to_owned(),
    };
    (ran.code, ran.out.lines().map(steady).collect())
}

#[test]
fn no_result_depends_on_the_number_of_threads() {
    let mut random = Random(4);
    for _ in 0..cases(2) {
        let mut script = String::new();
        let plies_before_the_ending = [4, 4, 20, 3, 6, 4, 17];
        let games = SMALL_GAMES.into_iter().zip(plies_before_the_ending).chain([("reversi", 45); 3]);
        for (rules, plies) in games {
            // Neighbouring games share positions, so each finds in the tables what another has left there.
            let seed = random.below(1000);
            for more in 0..3 {
                let player = random.pick(&["Ada Roe", "roe ada", "Bo"]);
                script += &format!(
                    "game {rules}; tag black \"{player}\"; auto random random for {} seed {seed}\n",
                    plies + more
                );
            }
        }
        let folder = Folder::with("a.game", &script);
        for command in COMMANDS {
            // Estimates take long, and use no table and no thread.
            let command = [command, if command[0] == "review" { &["--game", "1-21"] } else { &[] }].concat();
            let (code, alone) = results(&folder, &command, "1");
            assert!(!alone.is_empty(), "{command:?} printed nothing");
            let (other_code, together) = results(&folder, &command, "4");
            assert_eq!(alone.iter().zip(&together).find(|(one, other)| one != other), None, "{command:?}");
            assert_eq!((code, alone.len()), (other_code, together.len()), "{command:?}");
        }
        // What the tables hold is what threads change, so a game alone must also give what it gives after others.
        let (_, all) = results(&folder, &["solve", "--json"], "1");
        for number in 22..=all.len() {
            let (_, alone) = results(&folder, &["solve", "--json", "--game", &number.to_string()], "2");
            assert_eq!(alone[0], all[number - 1]);
        }
    }
}

/// Threads share a search only when it is large, and then they may come upon different moves of equal worth.
#[test]
fn no_line_of_play_depends_on_the_number_of_threads() {
    let games = (0..cases(40)).map(|seed| {
        format!("game reversi; auto random random for 8 seed {seed}; auto greedy greedy for 33\n")
    });
    let folder = Folder::with("a.game", games.collect::<String>());
    let [alone, together] = ["1", "4"].map(|jobs| results(&folder, &["solve", "--json"], jobs).1);
    assert_eq!(alone.len() as u64, cases(40));
    assert_eq!(alone.iter().zip(&together).find(|(one, other)| one != other), None);
}
