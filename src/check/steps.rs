//! Every position of a main line, for `run --steps --json`.

use serde::Serialize;

use crate::game::{GameRun, JsonGame, winner_of, write_json};
use crate::interpret::Timeline;
use crate::interpreter::Visit;
use crate::rules::{Komi, Move, Player, Position};

#[derive(Serialize)]
struct JsonSteps {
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

impl Visit<'_, '_> {
    /// Runs the game, and adds to `out` its line of JSON with every position of its main line.
    pub fn steps_as_json(&mut self, out: &mut Vec<u8>) -> GameRun<'_> {
        let mut timeline = Timeline::default();
        let run = self.run_watched(&mut timeline);
        let steps = run.program().map(|program| JsonSteps::of(&timeline, program.komi()));
        write_json(out, &JsonGame::of(&run).with(run.status(), steps));
        run
    }
}
