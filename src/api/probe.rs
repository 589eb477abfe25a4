//! The bare solvers, with no main line, for `benches/` and `tests/`. Not part of the public API.

use crate::rules::{Grid, Move, Player, Position, Rules, Variant};
use crate::search::{Answer, SearchBudget, Searcher, Window, moves_to_win, perft, solve};

/// A searcher with the default memory and no time limit.
#[derive(Debug)]
pub struct Probe(Searcher);

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The score for the side to move.
    pub score: i32,
    /// A move that is worth the score.
    pub best: Option<Move>,
    /// Positions visited.
    pub nodes: u64,
}

impl Probe {
    /// Each search may use so many threads.
    pub fn new(threads: usize) -> Probe {
        Probe(Searcher::new(Searcher::DEFAULT_MEMORY).with_spare_threads(threads.saturating_sub(1)))
    }

    /// The start of the game with this name.
    pub fn start(name: &str) -> Option<Position> {
        Some(Rules::usual(Variant::named(name)?).start())
    }

    /// A Reversi position from X's and O's discs, with a1 in the lowest bit.
    pub fn reversi(discs: [u64; 2], mover: Player) -> Position {
        Position::arranged(Rules::REVERSI, discs.map(Grid::from_bits), mover)
    }

    /// The exact score: Reversi's margin, or in a line game the winner's moves to go, negative for a loss.
    pub fn value(&self, position: &Position) -> Finding {
        let Answer { bounds, best, nodes } =
            solve(&self.0, position, Window::EXACT, &mut SearchBudget::unlimited());
        let score = match bounds.exact().expect("nothing cuts the search off") {
            score if score == 0 || position.rules().has_score() => score.into(),
            score => i32::from(score.signum()) * i32::from(moves_to_win(score)),
        };
        Finding { score, best, nodes }
    }

    /// Win, draw or loss, as a score of 1, 0 or -1.
    pub fn outcome(&self, position: &Position) -> Finding {
        let Answer { bounds, best, nodes } =
            solve(&self.0, position, Window::around(0), &mut SearchBudget::unlimited());
        Finding { score: i32::from(bounds.lower > 0) - i32::from(bounds.upper < 0), best, nodes }
    }

    /// How many sequences of `depth` plies start here.
    pub fn perft(&self, position: &Position, depth: u32) -> u64 {
        perft(position, depth, &mut SearchBudget::unlimited()).expect("nothing cuts the count off")
    }
}
