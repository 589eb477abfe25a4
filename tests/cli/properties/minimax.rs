//! The value of a small position, from the rules alone.

use std::collections::HashMap;

use plyscript::{Move, Outcome, Player, Position, Value};

/// A line game that is won now. Each ply before that takes one off.
const WON: i32 = 1000;

pub struct Minimax {
    komi: f64,
    scores: HashMap<Position, i32>,
}

impl Minimax {
    pub fn new(komi: f64) -> Minimax {
        Minimax { komi, scores: HashMap::new() }
    }

    /// For the side to move, in a game that goes on.
    pub fn score(&mut self, position: &Position) -> i32 {
        if let Some(&score) = self.scores.get(position) {
            return score;
        }
        // Renju's pass is legal, but is not listed.
        let moves =
            position.legal_moves().into_iter().chain(position.play(Move::Pass).ok().map(|_| Move::Pass));
        let score = moves.map(|played| self.score_of(position, played)).max().unwrap();
        self.scores.insert(*position, score);
        score
    }

    pub fn score_of(&mut self, position: &Position, played: Move) -> i32 {
        let mover = position.turn().unwrap();
        let after = position.play(played).unwrap();
        let margin = after.score(Player::X).zip(after.score(Player::O)).map(|(x, o)| x.abs_diff(o) as i32);
        match (after.outcome(), margin) {
            (Some(Outcome::Draw), _) => 0,
            (Some(Outcome::Won(winner)), _) => {
                margin.unwrap_or(WON - 1) * if winner == mover { 1 } else { -1 }
            }
            (None, Some(_)) => -self.score(&after),
            (None, None) => {
                let reply = self.score(&after);
                reply.signum() - reply
            }
        }
    }

    /// 1, 0 or -1, as the side to move wins, draws or loses with this score.
    pub fn sign(&self, position: &Position, score: i32) -> i32 {
        let owed = if position.turn() == Some(Player::X) { self.komi } else { -self.komi };
        i32::from(f64::from(score) > owed) - i32::from(f64::from(score) < owed)
    }

    /// Whether `value` is true of the side to move, if it has this score.
    pub fn bears_out(&self, position: &Position, score: i32, value: Value) -> bool {
        let moves = ((WON - score.abs() + 1) / 2) as u32;
        match value {
            Value::Win => self.sign(position, score) == 1,
            Value::Draw => self.sign(position, score) == 0,
            Value::Loss => self.sign(position, score) == -1,
            Value::Margin(margin) => margin == score,
            Value::WinIn(length) => score > 0 && length == moves,
            // A foul loses before the winner has moved at all.
            Value::LossIn(length) => score < 0 && (length == moves || length == 0 && score == 1 - WON),
            other => panic!("{other} is a new kind of value"),
        }
    }

    pub fn winning_moves(&mut self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|&played| {
            let score = self.score_of(position, played);
            self.sign(position, score) == 1
        });
        moves
    }
}
