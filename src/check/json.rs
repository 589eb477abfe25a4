//! What `run --json` adds to a game's object: every position of its main line, and its opening.

use serde::Serialize;

use crate::archive::Openings;
use crate::game::{GameRun, JsonGame, winner_of, write_json};
use crate::interpret::Timeline;
use crate::interpreter::Visit;
use crate::rules::{Komi, Move, Player, Position};

#[derive(Serialize)]
struct JsonRun<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<JsonStep>>,
    /// It is null if one was looked for in vain.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Option<&'a str>>,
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

impl JsonStep {
    fn all_of(timeline: &Timeline, komi: Komi) -> Vec<JsonStep> {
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
        timeline.positions().enumerate().map(step).collect()
    }
}

impl Visit<'_, '_> {
    /// Runs the game, and adds its line of JSON to `out`. With `steps` that has every position of its main line.
    pub fn run_as_json(&mut self, out: &mut Vec<u8>, steps: bool) -> GameRun<'_> {
        let openings = self.interpreter.plan.openings.as_deref();
        let mut observers = (steps.then(Timeline::default), openings.map(Openings::watch));
        let run = self.run_watched(&mut observers);
        let (timeline, opening) = observers;
        let more = run.program().map(|program| JsonRun {
            steps: timeline.map(|timeline| JsonStep::all_of(&timeline, program.komi())),
            opening: opening.map(|watch| watch.observer.name),
        });
        write_json(out, &JsonGame::of(&run).with(run.outcome(), more));
        run
    }
}
