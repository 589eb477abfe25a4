//! `=` and `!=` split the games between them.

use std::collections::BTreeSet;

use super::{SMALL_GAMES, cases};
use crate::support::{Folder, Random};

const TAGS: [&str; 4] = ["round", "date", "black", "winner"];
const VALUES: [&str; 24] = [
    "1",
    "01",
    "-1",
    "10",
    "21",
    "1.0",
    "1.5",
    "0",
    "2024",
    "2024-03",
    "2024-03-05",
    "2024.03.05",
    "5 March 2024",
    "31.12.2021",
    "05/03/2024",
    "1996-05-06,07",
    "????.??.??",
    "?",
    "-",
    "",
    "Ada",
    "ada roe",
    "Cup 2024",
    "final",
];
const COMMANDS: [&str; 5] = ["check", "run", "solve", "puzzle", "review"];

#[test]
fn equal_and_unequal_split_the_games_between_them() {
    let mut random = Random(3);
    let mut splits = 0;
    for _ in 0..cases(150) {
        let tag = random.pick(&TAGS);
        let mut script = String::new();
        for _ in 0..12 {
            // A game that is over needs no search.
            script += &format!(
                "game {}; tag {} \"{}\"; X resigns\n",
                random.pick(&SMALL_GAMES[..6]),
                random.pick(&[tag, tag, "other"]),
                random.pick(&VALUES)
            );
        }
        let folder = Folder::with("a.game", &script);
        let command = random.pick(&COMMANDS);
        let wanted = random.pick(&VALUES);
        let [equal, unequal] = ["=", "!="].map(|sign| {
            let test = format!("{tag}{sign}{wanted}");
            let mut options = vec![command, "a.game", "--json", "--where", &test];
            options.extend(if command == "review" { &["--time-limit", "1e-9"][..] } else { &[] });
            let games = folder.run(&options).games();
            let numbers = |is_faulty: bool| {
                let games = games.iter().filter(|game| (game["status"] == "invalid") == is_faulty);
                games.map(|game| game["game"].as_u64().unwrap()).collect::<BTreeSet<_>>()
            };
            (numbers(false), numbers(true))
        });
        if equal == unequal && equal.0.is_empty() && equal.1.is_empty() {
            // The date that is asked for has two readings itself, so both are refused.
            assert!(tag == "date" && wanted.contains(['/', ',']), "{tag}={wanted}");
            continue;
        }
        let case =
            format!("{command} with {tag}={wanted} gives {equal:?}, and with != {unequal:?}, of\n{script}");
        assert!(equal.0.is_disjoint(&unequal.0) && equal.1 == unequal.1, "{case}");
        assert_eq!(equal.0.len() + unequal.0.len() + equal.1.len(), 12, "{case}");
        splits += u64::from(!equal.0.is_empty() && !unequal.0.is_empty());
    }
    assert!(splits > cases(40), "only {splits} cases had games on both sides");
}
