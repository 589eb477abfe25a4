//! Written proofs and the verdicts on wins by fours, set beside the plain checker.

use std::collections::BTreeSet;

use plyscript::{Interpreter, Move, Position, Script, Square};

use super::plain::{Tree, winning_orders};
use crate::support::{Random, corpus, pipe, run};

fn end_of(script: &str) -> Position {
    Interpreter::new().ignore_claims().replay(&Script::parse(script).unwrap().games()[0]).position()
}

/// X is to move. Each side's stones lie in a patch of the given width about the centre.
fn scattered(random: &mut Random, rules: &str, sides: [(usize, usize); 2]) -> String {
    let mut taken = BTreeSet::new();
    let [x, o] = sides.map(|(stones, width)| {
        let mut names = Vec::new();
        while names.len() < stones {
            let [column, row] = [0; 2].map(|_| 8 - width / 2 + random.below(width));
            let name = format!("{}{row}", char::from(b'a' + column as u8 - 1));
            names.extend(taken.insert(name.clone()).then_some(name));
        }
        names.join(" ")
    });
    format!("game {rules}\nposition {{ X {x}; O {o} }} turn X\n")
}

/// Gives whether the tree had a branch that could be taken out.
fn check_written_proof(script: &str) -> bool {
    let written = pipe(&["solve", "-", "-j", "1", "-o", "-"], script).exits(0).out;
    pipe(&["check", "-", "--skip", "search"], &written).exits(0);
    let start = end_of(script);
    let attacker = start.turn().unwrap();
    let tree = Tree::of_script(&written);
    assert!(tree.proves(&start, attacker), "{written}");
    tree.without_a_branch().inspect(|short| assert!(!short.proves(&start, attacker), "{written}")).is_some()
}

#[test]
fn a_written_win_holds_against_every_defence_and_needs_its_branches() {
    let mut random = Random(7);
    let mut with_branches = 0;
    for rules in ["renju", "gomoku", "gomoku 15 exact"].repeat(8) {
        let script = scattered(&mut random, rules, [(4, 4), (4, 11)]);
        with_branches += usize::from(check_written_proof(&script));
    }
    assert!(with_branches >= 3, "{with_branches}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_books_wins_by_threats_are_written_as_proofs() {
    let book = std::fs::read_to_string(corpus("renju/threats.game")).unwrap();
    let games: Vec<String> =
        book.split("\ngame ").map(|game| format!("game {}", game.trim_start_matches("game "))).collect();
    assert!(games[..20].iter().filter(|game| check_written_proof(game)).count() >= 15);
    // The first has a long search, which crowds its proof out of the table. The others need quiet moves.
    for number in [75, 58, 77, 85] {
        assert!(check_written_proof(&games[number - 1]), "{number}");
    }
}

/// Gives how many were sound with several first moves, and how many were cooked.
fn check_verdicts(scripts: &[String]) -> [usize; 2] {
    let judged = pipe(&["puzzle", "-", "--goal", "vcf", "--composed", "--json"], scripts.concat()).games();
    assert_eq!(judged.len(), scripts.len());
    let mut counts = [0; 2];
    for (script, puzzle) in scripts.iter().zip(judged) {
        let position = end_of(script);
        if position.is_over() || puzzle["value"] == "vcf in 1" {
            continue;
        }
        // The plain checker has no time for longer wins.
        let shortest =
            (2..=6).map(|moves| winning_orders(&position, moves)).find(|orders| !orders.is_empty());
        let Some(orders) = shortest else {
            let moves =
                puzzle["value"].as_str().map(|value| value["vcf in ".len()..].parse::<u32>().unwrap());
            assert!(moves.is_none_or(|moves| moves > 6), "{script}");
            continue;
        };
        let starters = |stones: &BTreeSet<&Square>| -> BTreeSet<Square> {
            let alike = orders.iter().filter(|order| order.iter().collect::<BTreeSet<_>>() == *stones);
            alike.map(|order| order[0]).collect()
        };
        let firsts: BTreeSet<Square> = orders.iter().map(|order| order[0]).collect();
        let verdict = match orders.iter().any(|order| starters(&order.iter().collect()) == firsts) {
            true => "sound",

            false => "cooked",
        };
        let names: BTreeSet<String> =
            firsts.iter().map(|&first| position.rules().name(Move::Place(first)).to_string()).collect();
        let listed: BTreeSet<String> = serde_json::from_value(puzzle["solutions"].clone()).unwrap();
        assert_eq!((puzzle["verdict"].as_str().unwrap(), listed), (verdict, names), "{script}");
        counts[0] += usize::from(verdict == "sound" && firsts.len() > 1);
        counts[1] += usize::from(verdict == "cooked");
    }
    counts
}

#[test]
fn wins_by_fours_are_one_solution_if_every_first_move_starts_the_same_stones() {
    let mut random = Random(1);
    let scripts: Vec<String> = ["renju", "gomoku"]
        .repeat(600)
        .iter()
        .map(|rules| scattered(&mut random, rules, [(10, 8); 2]))
        .collect();
    let [other_orders, cooked] = check_verdicts(&scripts);
    assert!(other_orders >= 3 && cooked >= 20, "{other_orders} {cooked}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_books_wins_by_fours_are_sound_and_a_tournaments_are_often_cooked() {
    let book = corpus("renju/vcf.game");
    run(&["puzzle", &book]).exits(0).says("200 puzzles: 200 sound");
    let sheet = |jobs| run(&["render", &book, "--sheet", "-j", jobs]).exits(0).says("200 puzzles").out;
    assert!(sheet("1") == sheet("8"));
    let games = run(&["check", &corpus("gomocup/renju15.zip"), "--json"]).games();
    let before_the_end = |game: &serde_json::Value| {
        let moves: Vec<String> = serde_json::from_value(game["moves"].clone()).unwrap();
        format!("game renju\n{}\n", moves[..moves.len().saturating_sub(7)].join(" "))
    };
    let [other_orders, cooked] =
        check_verdicts(&games.iter().step_by(20).map(before_the_end).collect::<Vec<_>>());
    assert!(other_orders >= 20 && cooked >= 3, "{other_orders} {cooked}");
}
