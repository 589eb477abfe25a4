//! What `review --json` adds to a game's object.

use serde::{Serialize, Serializer};

use super::reviewed_ply::{ReviewedPly, best_known_value};
use super::{GameReview, Review};
use crate::rules::State;

#[derive(Serialize)]
struct JsonReview {
    review: Vec<JsonPly>,
    turning_point: Option<usize>,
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

impl JsonReview {
    fn of(review: &GameReview) -> JsonReview {
        let rules = review.end.0.rules();
        let value = |worth| best_known_value(rules, worth).map(|value| value.to_string());
        let entry = |(ply, number): (&ReviewedPly, usize)| JsonPly {
            ply: number,
            player: ply.position.mover().letter(),
            r#move: rules.name(ply.played).to_string(),
            best: ply.best.map(|best| rules.name(best).to_string()),
            value: value(ply.value),
            played: value(ply.worth),
            loss: ply.loss(),
            exact: ply.is_exact(),
        };
        JsonReview {
            review: review.plies.iter().zip(1..).map(entry).collect(),
            turning_point: review.turning_point(),
        }
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        JsonReview::of(&self.plies).serialize(out)
    }
}
