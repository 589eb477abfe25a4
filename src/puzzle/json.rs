//! What `puzzle --json` adds to a game's object.

use serde::{Serialize, Serializer};

use super::{Mend, Puzzle, Reachability};
use crate::game::names;
use crate::rules::State;
use crate::search::{Bounds, Goal, Try, Value, exact_value};

#[derive(Serialize)]
struct JsonPuzzle {
    verdict: &'static str,
    goal: Option<String>,
    value: Option<String>,
    choices: usize,
    solutions: Vec<String>,
    open: Vec<String>,
    line: Vec<String>,
    winning_move: Option<String>,
    winning_line: Vec<String>,
    duals: Vec<JsonDual>,
    reachable: Option<bool>,
    proof: Option<Vec<String>>,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tries: Option<Vec<JsonTry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mends: Option<Vec<JsonMend>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided_mends: Option<u64>,
}

#[derive(Serialize)]
struct JsonMend {
    change: String,
    board: Vec<String>,
    solutions: Vec<String>,
}

#[derive(Serialize)]
struct JsonDual {
    /// The place in `line`, from 1.
    ply: usize,
    #[serde(rename = "move")]
    played: String,
    others: Vec<String>,
}

#[derive(Serialize)]
struct JsonTry {
    #[serde(rename = "move")]
    played: String,
    value: Option<String>,
    refutation: Vec<String>,
}

impl JsonPuzzle {
    fn of(puzzle: &Puzzle) -> JsonPuzzle {
        let Puzzle { goal, study, tries, solution, mends, .. } = puzzle;
        let rules = study.position.rules();
        let value = |bounds: Bounds| match exact_value(rules, bounds.exact()?) {
            value if !goal.is_some_and(Goal::is_by_fours) => Some(value.to_string()),
            Value::WinIn(moves) => Some(Goal::VcfIn(moves).to_string()),
            _ => None,
        };
        let reach = puzzle.reachability();
        let duals = study.duals.iter().map(|dual| JsonDual {
            ply: dual.index + 1,
            played: rules.name(study.line[dual.index]).to_string(),
            others: names(rules, &dual.others),
        });
        let json_try = |tried: &Try| JsonTry {
            played: rules.name(tried.played).to_string(),
            value: value(tried.bounds),
            refutation: names(rules, &tried.refutation),
        };
        let is_a_win =
            study.bounds.is_some_and(|bounds| bounds.prove_a_win(study.position.mover(), study.komi));
        let win = solution.as_ref().filter(|_| is_a_win);
        let winning_line = win.map_or_else(Vec::new, |tree| names(rules, &tree.main_line()));
        let json_mend = |mend: &Mend| JsonMend {
            change: mend.to_string(),
            board: mend.position().rows().collect(),
            solutions: names(rules, mend.solutions()),
        };
        JsonPuzzle {
            winning_move: winning_line.first().cloned(),
            winning_line,
            mends: mends.as_ref().map(|mends| mends.found.iter().map(json_mend).collect()),
            undecided_mends: mends.as_ref().map(|mends| mends.undecided),
            verdict: study.verdict.as_str(),
            goal: goal.map(|goal| goal.to_string()),
            value: study.bounds.and_then(value),
            choices: study.position.legal_moves().len(),
            solutions: names(rules, &study.solutions),
            open: names(rules, &study.open),
            line: names(rules, &study.line),
            duals: duals.collect(),
            reachable: reach.as_ref().and_then(Reachability::is_reachable),
            proof: reach.as_ref().and_then(Reachability::proof).map(|game| names(rules, game)),
            reason: reach.as_ref().and_then(Reachability::reason),
            tries: tries.as_ref().map(|tries| tries.iter().map(json_try).collect()),
        }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        JsonPuzzle::of(self).serialize(out)
    }
}
