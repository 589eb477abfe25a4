//! Every position of a main line, for `run --steps --json`.

use serde::Serialize;

use super::winner_of;
use crate::interpret::Timeline;
use crate::program::Komi;
use crate::rules::{Move, Player, Position};

#[derive(Serialize)]
pub(crate) struct JsonSteps {
    steps: Vec<JsonStep>,
}

#[derive(Serialize)]
struct JsonStep {
    ply: usize,
    r#move: Option<String>,
    board: Vec<String>,
    turn: Option<&'static str>,
    moves: Vec<String>,
    winner: Option<String>,
}

impl JsonSteps {
    pub fn of(timeline: &Timeline, komi: Komi) -> JsonSteps {
        let step = |(ply, position): (usize, Position)| {
            let name = |played: Move| position.rules().name(played).to_string();
            JsonStep {
                ply,
                r#move: ply.checked_sub(1).map(|index| name(timeline.moves()[index])),
                board: position.rows().collect(),
                turn: position.turn().map(Player::letter),
                moves: position.legal_moves().into_iter().map(name).collect(),
                winner: winner_of(&position, komi),
            }
        };
        JsonSteps { steps: timeline.positions().enumerate().map(step).collect() }
    }
}
