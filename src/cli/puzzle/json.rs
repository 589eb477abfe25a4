//! What `puzzle --json` adds to a game's object.

use serde::Serialize;

use super::Judged;
use crate::cli::searching::names;
use crate::cli::session::json_game;
use crate::fault::{Fault, Status};
use crate::puzzle::{Try, exact_worth, obstacle_clause};
use crate::report::{JsonGame, findings, write_json};
use crate::runner::Game;
use crate::script::{goal_text, worth_text};
use crate::search::{Bounds, Reach};

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    game: JsonGame<'a>,
    #[serde(flatten)]
    puzzle: Option<JsonPuzzle>,
}

#[derive(Serialize)]
struct JsonPuzzle {
    verdict: &'static str,
    goal: Option<String>,
    value: Option<String>,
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

pub(super) fn write(
    out: &mut Vec<u8>,
    game: &Game,
    status: Status,
    faults: &[Fault],
    judged: Option<&Judged>,
) {
    let mut object = json_game(game);
    object.status = status.max(game.status()).as_str();
    object.faults.extend(findings(game, faults).map(|finding| finding.json()));
    write_json(out, &Json { game: object, puzzle: judged.map(JsonPuzzle::of) });
}

impl JsonPuzzle {
    fn of(Judged { goal, study, tries }: &Judged) -> JsonPuzzle {
        let rules = study.position.rules();
        let value = |bounds: Bounds| bounds.exact().map(|score| worth_text(exact_worth(rules, score)));
        let (reachable, proof, reason) = match &study.reach {
            Some(Reach::Proved(game)) => (Some(true), Some(names(rules, game)), None),
            Some(Reach::Disproved(why)) => (Some(false), None, Some(obstacle_clause(&study.position, *why))),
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
            verdict: study.verdict.name(),
            goal: goal.map(goal_text),
            value: study.bounds.and_then(value),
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
