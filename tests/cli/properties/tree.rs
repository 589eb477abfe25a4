//! Each row of an opening tree is what `stats --through` gives for the moves before it.

use std::collections::BTreeMap;

use plyscript::{Grouping, Input, Interpreter, Move, Position, Rules, Selection, StatsRow, TreeOptions};

use super::{SMALL_GAMES, cases};
use crate::support::Random;

/// Games that stop anywhere. Some pass, and some end with an illegal move.
fn games(rules: &str, random: &mut Random) -> String {
    let mut script = String::new();
    for _ in 0..60 {
        let [black, white] = random.pick(&[["Ada", "Bo"], ["Bo", "Ada"], ["Bo", "Cy"]]);
        let result = random.pick(&["*", "*", "B+R", "W+T"]);
        script += &format!("game {rules}; tag black {black}; tag white {white}; tag result \"{result}\"\n");
        for _ in 0..2 {
            script += &format!("auto random random for {} seed {}\n", 1 + random.below(10), random.below(40));
            script += if rules.starts_with("renju") { random.pick(&["", "", "pass\n"]) } else { "" };
        }
        script += random.pick(&["", "", "", "a1 a1\n"]);
    }
    script
}

#[test]
fn each_row_is_what_stats_gives_through_its_line() {
    let mut random = Random(29);
    let (mut rows_compared, mut transposed, mut passes) = (0, 0, 0);
    for case in 0..cases(21) {
        let name = SMALL_GAMES[case as usize % SMALL_GAMES.len()];
        let (rules, script): (Rules, _) = (name.parse().unwrap(), games(name, &mut random));
        let input = || Input::bytes("a.game", &script);
        let mut root = rules.start();
        let first_game = plyscript::Script::parse(&script).unwrap().games()[0].clone();
        for &played in Interpreter::new().replay(&first_game).moves().iter().take(random.below(3)) {
            root = root.play(played).unwrap();
        }
        let root = root.transformed(random.pick(rules.symmetries())).unwrap();
        let selection = if random.below(3) == 0 { Selection::new().player("Ada") } else { Selection::new() };
        let through = |position: Position| Interpreter::new().select(selection.clone().through(position));
        let mut options = TreeOptions::to_depth(4 + random.below(9));
        options.min_games = random.pick(&[1, 1, 2]);
        let Ok(tree) = through(root).opening_tree(input(), options, drop) else { continue };

        let mut tables: BTreeMap<Vec<Move>, Vec<StatsRow>> = BTreeMap::from([(Vec::new(), Vec::new())]);
        for row in tree.rows() {
            let before = &row.line[..row.line.len() - usize::from(row.results.key.is_some())];
            tables.get_mut(before).unwrap().push(row.results.clone());
            if row.results.key.is_some() && row.line.len() < options.depth {
                tables.insert(row.line, Vec::new());
            }
        }
        for (line, rows) in &tables {
            let position = line.iter().fold(root, |position, &played| position.play(played).unwrap());
            if !position.is_over() {
                let stats = through(position).stats(input(), &Grouping::Reply, drop).unwrap();
                assert_eq!(
                    rows,
                    stats.with_at_least(options.min_games).rows(),
                    "{line:?} from {root:?} in\n{script}"
                );
                rows_compared += rows.len();
                passes += usize::from(line.last() == Some(&Move::Pass));
            }
            if let Some((&last, before)) = line.split_last() {
                let way_in =
                    tables[before].iter().find(|row| row.key == Some(rules.name(last).to_string())).unwrap();
                transposed += usize::from(rows.iter().map(|row| row.games).sum::<u64>() > way_in.games);
            }
        }
    }
    assert!(rows_compared > 1000 && transposed > 20 && passes > 5, "{rows_compared} {transposed} {passes}");
}
