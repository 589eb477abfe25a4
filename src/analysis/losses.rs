//! What one player gave away, in one game or in many.

use super::GameReview;
use crate::rules::{Player, State};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlayerLosses {
    pub games: u64,
    /// Moves that are proved to have given away a win or a draw.
    pub results: u64,
    /// Discs, where any ply has such a figure.
    pub exact: Option<u64>,
    pub estimated: Option<u64>,
}

impl PlayerLosses {
    pub fn of(review: &GameReview, side: Player) -> PlayerLosses {
        let own = || review.plies.iter().filter(move |ply| ply.position.mover() == side);
        let discs = |is_exact| {
            sum(own().filter(|ply| ply.is_exact() == is_exact).map(|ply| ply.loss().map(u64::from)))
        };
        PlayerLosses {
            games: 1,
            results: own().filter(|ply| ply.changes_outcome()).count() as u64,
            exact: discs(true),
            estimated: discs(false),
        }
    }

    pub fn add(&mut self, other: PlayerLosses) {
        self.games += other.games;
        self.results += other.results;
        self.exact = sum([self.exact, other.exact]);
        self.estimated = sum([self.estimated, other.estimated]);
    }
}

fn sum(figures: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    figures.into_iter().flatten().reduce(|sum, figure| sum + figure)
}
