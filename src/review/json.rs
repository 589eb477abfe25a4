//! What `review --json` adds to a game's object.

use serde::{Serialize, Serializer};

use super::Review;
use super::reviewed_line::ReviewedLine;
use super::reviewed_ply::best_known_value;
use crate::game::names;
use crate::rules::State;

#[derive(Serialize)]
struct JsonReview<'a> {
    review: Vec<JsonPly>,
    turning_point: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<JsonVariation<'a>>,
}

#[derive(Serialize)]
struct JsonVariation<'a> {
    /// The titles of the branches around it, and its own.
    branches: Vec<&'a str>,
    /// The moves before it.
    after: Vec<String>,
    review: Vec<JsonPly>,
}

#[derive(Serialize)]
struct JsonPly {
    ply: usize,
    player: &'static str,
    r#move: String,
    best: Option<String>,
    value: Option<String>,
    played: Option<String>,
    loss: Option<u32>,
    exact: bool,
}

fn plies_of(line: &ReviewedLine) -> Vec<JsonPly> {
    let rules = line.review.end.0.rules();
    let value = |worth| best_known_value(rules, worth).map(|value| value.to_string());
    let numbered = line.review.plies.iter().zip(line.before.len() + 1..);
    let entries = numbered.map(|(ply, number)| JsonPly {
        ply: number,
        player: ply.position.mover().letter(),
        r#move: rules.name(ply.played).to_string(),
        best: ply.best.map(|best| rules.name(best).to_string()),
        value: value(ply.value),
        played: value(ply.worth),
        loss: ply.loss(),
        exact: ply.is_exact(),
    });
    entries.collect()
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let program = self.replay.program();
        let variations = self.variations().iter().map(|line| JsonVariation {
            branches: program.titles_around(line.branch),
            after: names(program.rules, &line.before),
            review: plies_of(line),
        });
        let review = plies_of(&self.lines[0]);
        JsonReview { review, turning_point: self.turning_point(), variations: variations.collect() }
            .serialize(out)
    }
}
