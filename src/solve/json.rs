//! What `solve --json` adds to a game's object.

use serde::{Serialize, Serializer};

use super::Solution;
use crate::game::names;
use crate::rules::Move;
use crate::search::{Bounds, Valuation, exact_value};

#[derive(Serialize)]
struct JsonSolution {
    outcome: Option<String>,
    value: Option<String>,
    bounds: [String; 2],
    best: Option<String>,
    line: Vec<String>,
    winning_move: Option<String>,
    winning_line: Vec<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<MoveValues>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<JsonEstimate>,
}

#[derive(Serialize)]
struct JsonEstimate {
    value: Option<String>,
    r#move: String,
}

impl JsonSolution {
    fn of(valuation: &Valuation) -> JsonSolution {
        let Valuation { position, bounds, line, moves, guess, nodes, time, .. } = valuation;
        let rules = position.rules();
        let value = |score| exact_value(rules, score).to_string();
        let named =
            |(&played, bounds): (&Move, &Bounds)| (rules.name(played).to_string(), bounds.exact().map(value));
        let line = names(rules, line);
        let winning_line = names(rules, &valuation.winning_line());
        JsonSolution {
            outcome: valuation.outcome().map(|outcome| outcome.to_string()),
            value: bounds.exact().map(value),
            bounds: [bounds.lower, bounds.upper].map(value),
            best: line.first().cloned(),
            line,
            winning_move: winning_line.first().cloned(),
            winning_line,
            nodes: *nodes,
            estimate: guess.map(|guess| JsonEstimate {
                value: guess.margin.map(value),
                r#move: rules.name(guess.likely_move).to_string(),
            }),
            seconds: time.as_secs_f64(),
            values: moves.as_ref().map(|moves| MoveValues(moves.iter().map(named).collect())),
        }
    }
}

/// An object whose keys keep the board's reading order.
struct MoveValues(Vec<(String, Option<String>)>);

impl Serialize for MoveValues {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        JsonSolution::of(&self.0).serialize(out)
    }
}
