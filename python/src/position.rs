//! One position, and the names of its sides and moves.

use plyscript::{DiagramOptions, Outcome, Player, Replay, Rules, Script};
use pyo3::prelude::*;

use crate::errors::Failure;
use crate::settings::{rules_named, shared_interpreter, side_named};

/// A board and the side to move.
#[pyclass(frozen, eq, hash, module = "plyscript._native")]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub plyscript::Position);

#[pymethods]
impl Position {
    #[staticmethod]
    fn start(rules: &str) -> Result<Position, Failure> {
        Ok(Position(rules_named(rules)?.start()))
    }

    #[staticmethod]
    fn from_cells(rules: &str, cells: &str, turn: Option<&str>) -> Result<Position, Failure> {
        let position =
            plyscript::Position::from_cells(rules_named(rules)?, cells, turn.map(side_named).transpose()?);
        position.map(Position).map_err(Failure::of_argument)
    }

    /// The inverse of `to_script`.
    #[staticmethod]
    fn from_script(text: &str) -> Result<Position, Failure> {
        let script = Script::parse(text)?;
        let game = script.games().first().ok_or_else(|| Failure::of_usage("the script has no game"))?;
        Ok(Position(shared_interpreter().skip_search().replay(game).position()))
    }

    fn to_script(&self) -> String {
        self.0.to_script()
    }

    fn play(&self, written: &str) -> Result<Position, Failure> {
        self.0.play_written(written).map(Position).map_err(Failure::of_argument)
    }

    /// The name of the move that arrays write as `number`.
    fn name_of(&self, number: i16) -> Option<String> {
        let rules = self.0.rules();
        Some(rules.name(rules.numbered_move(number)?).to_string())
    }

    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    fn shape(&self) -> (u8, u8) {
        shape_of(self.0.rules())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|played| self.0.rules().name(played).to_string()).collect()
    }

    fn turn(&self) -> Option<String> {
        self.0.turn().map(|side| side.to_string())
    }

    fn winner(&self) -> Option<String> {
        self.0.outcome().map(winner_name)
    }

    fn rows(&self) -> String {
        self.0.to_string()
    }

    fn counts(&self) -> (u32, u32) {
        (self.0.count(Player::X), self.0.count(Player::O))
    }

    fn scores(&self) -> Option<(u32, u32)> {
        self.0.score(Player::X).zip(self.0.score(Player::O))
    }

    fn key(&self) -> u128 {
        self.0.key()
    }

    fn canonical(&self) -> Position {
        Position(self.0.canonical().0)
    }

    fn svg(&self, legal: bool) -> String {
        svg(&self.replay(), false, legal)
    }
}

impl Position {
    /// A game that stands here, for the calls that take a game.
    pub fn replay(&self) -> Replay {
        shared_interpreter().replay(&self.0.into())
    }
}

pub fn shape_of(rules: Rules) -> (u8, u8) {
    (rules.rows(), rules.columns())
}

pub fn winner_name(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) => side.to_string(),
        Outcome::Draw => "draw".to_owned(),
    }
}

pub fn svg(replay: &Replay, numbers: bool, legal: bool) -> String {
    let mut options = DiagramOptions::default();
    options.numbers = numbers;
    options.legal_moves = legal;
    replay.svg(options)
}
