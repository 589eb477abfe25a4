//! What `puzzle --json` adds to a game's object.

use serde::{Serialize, Serializer};

use super::Puzzle;
use super::judge::JudgedPuzzle;
use crate::game::names;
use crate::rules::SideNames;
use crate::search::{Bounds, Goal, Reach, Try, Value, exact_value, obstacle_clause};

#[derive(Serialize)]
struct JsonPuzzle {
    verdict: &'static str,
    goal: Option<String>,
    value: Option<String>,
    choices: usize,
    solutions: Vec<String>,
    open: Vec<String>,
    line: Vec<String>,
    duals: Vec<JsonDual>,
    reachable: Option<bool>,
    proof: Option<Vec<String>>,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tries: Option<Vec<JsonTry>>,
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
    fn of(JudgedPuzzle { goal, study, tries, .. }: &JudgedPuzzle) -> JsonPuzzle {
        let rules = study.position.rules();
        let value = |bounds: Bounds| match exact_value(rules, bounds.exact()?) {
            value if !goal.is_some_and(Goal::is_by_fours) => Some(value.to_string()),
            Value::WinIn(moves) => Some(Goal::VcfIn(moves).to_string()),
            _ => None,
        };
        let (reachable, proof, reason) = match &study.reach {
            Some(Reach::Proved(game)) => (Some(true), Some(names(rules, game)), None),
            Some(Reach::Disproved(why)) => {
                (Some(false), None, Some(obstacle_clause(&study.position, *why, SideNames::LETTERS)))
            }
            Some(Reach::Unknown) | None => (None, None, None),
        };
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
        JsonPuzzle {
            verdict: study.verdict.as_str(),
            goal: goal.map(|goal| goal.to_string()),
            value: study.bounds.and_then(value),
            choices: study.position.legal_moves().len(),
            solutions: names(rules, &study.solutions),
            open: names(rules, &study.open),
            line: names(rules, &study.line),
            duals: duals.collect(),
            reachable,
            proof,
            reason,
            tries: tries.as_ref().map(|tries| tries.iter().map(json_try).collect()),
        }
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        JsonPuzzle::of(&self.0).serialize(out)
    }
}
