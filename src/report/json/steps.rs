//! Every position of a main line, for `run --steps --json`.

use serde::Serialize;

use super::winner_of;
use crate::interpret::GameRun;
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
    pub fn of(run: &GameRun) -> Option<JsonSteps> {
        let (program, replay) = run.played()?;
        let name = |played: Move| program.rules.name(played).to_string();
        let step = |ply, played: Option<Move>, position: &Position| JsonStep {
            ply,
            r#move: played.map(name),
            board: position.rows().collect(),
            turn: position.turn().map(Player::letter),
            moves: position.legal_moves().into_iter().map(name).collect(),
            winner: winner_of(position),
        };
        let mut position = program.start();
        let mut steps = vec![step(0, None, &position)];
        for played in replay.moves() {
            position = position.play(played).ok()?;
            steps.push(step(steps.len(), Some(played), &position));
        }
        Some(JsonSteps { steps })
    }
}
