//! Every solver is held to plain minimax over the rules.

mod five;
mod players;
mod solvers;
mod study;

use std::collections::HashMap;

use super::{Score, Strategy, WIN};
use crate::rules::testing::random_game;
use crate::rules::{GameOption, Move, Outcome, Position, Rules, Size, State, Variant};

pub(crate) fn rules(variant: Variant, columns: u8, rows: u8) -> Rules {
    Rules::sized(variant, Size { columns, rows }).unwrap()
}

pub(crate) fn line_rules(variant: Variant, columns: u8, rows: u8, length: u8) -> Rules {
    rules(variant, columns, rows).with(GameOption::Line(length)).unwrap()
}

/// The position after some moves by name.
pub(crate) fn played(rules: Rules, moves: &str) -> Position {
    let place = |position: Position, name| position.play(Move::Place(rules.square(name).unwrap())).unwrap();
    moves.split_whitespace().fold(rules.start(), place)
}

/// A random game's first position with few enough empty squares, or its last. In a line game
/// nobody wins while there is another move, so that the game lasts.
pub(crate) fn ending(rules: Rules, seed: u64, empties: u32) -> Position {
    if rules.has_score() {
        let game = random_game(rules, seed);
        return *game
            .iter()
            .find(|position| position.empty_squares().len() <= empties)
            .or(game.last())
            .unwrap();
    }
    let mut position = rules.start();
    let mut rng = super::SeededRng::new(seed);
    while position.empty_squares().len() > empties && !position.is_over() {
        let mut try_one = || position.play(Strategy::Random.choose(&position, &mut rng).unwrap()).unwrap();
        position = (0..20).map(|_| try_one()).find(|next| !next.is_over()).unwrap_or_else(try_one);
    }
    position
}

#[derive(Default)]
pub(crate) struct Minimax(HashMap<Position, Score>);

impl Minimax {
    pub fn score(&mut self, position: &Position) -> Score {
        if let Some(&score) = self.0.get(position) {
            return score;
        }
        let pass = position.after_pass().map(|_| Move::Pass);
        let best = position
            .legal_moves()
            .into_iter()
            .chain(pass)
            .map(|played| self.score_of(position, played))
            .max();
        let score = best.unwrap_or_else(|| {
            let size = position.scores().map_or(WIN, |[x, o]| x.abs_diff(o) as Score);
            match position.outcome().unwrap() {
                Outcome::Draw => 0,
                Outcome::Won(winner) if winner == position.mover() => size,
                Outcome::Won(_) => -size,
            }
        });
        self.0.insert(*position, score);
        score
    }

    pub fn score_of(&mut self, position: &Position, played: Move) -> Score {
        let score = -self.score(&position.play(played).unwrap());
        if position.rules().has_score() || score == -WIN { score } else { score - score.signum() }
    }
}
