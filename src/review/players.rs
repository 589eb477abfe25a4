//! What each player gave away, in one game or in many.

use super::reviewed_ply::ReviewedPly;
use super::search::GameReview;
use crate::language::words_of;
use crate::rules::{Player, State};
use crate::text::{cut_after, grouped, printable, table};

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
        let mut losses = PlayerLosses { games: 1, ..PlayerLosses::default() };
        for ply in review.plies.iter().filter(|ply| ply.position.mover() == side) {
            losses.add(PlayerLosses::of_move(ply));
        }
        losses
    }

    pub fn of_move(ply: &ReviewedPly) -> PlayerLosses {
        let discs = ply.loss().map(u64::from);
        let (exact, estimated) = if ply.is_exact() { (discs, None) } else { (None, discs) };
        PlayerLosses { games: 0, results: ply.changes_outcome().into(), exact, estimated }
    }

    pub fn add(&mut self, other: PlayerLosses) {
        self.games += other.games;
        self.results += other.results;
        self.exact = sum([self.exact, other.exact]);
        self.estimated = sum([self.estimated, other.estimated]);
    }

    /// The exact and the estimated discs for each of so many games, as cells of a table.
    pub fn discs_a_game(self, games: u64) -> [String; 2] {
        let exact = self.exact.map(|discs| format!("{:.1}", discs as f64 / games as f64));
        let estimated = self.estimated.map(|discs| format!("~{:.1}", discs as f64 / games as f64));
        [exact, estimated].map(Option::unwrap_or_default)
    }
}

fn sum(figures: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    figures.into_iter().flatten().reduce(|sum, figure| sum + figure)
}

/// The players of many games, those with the most games first.
pub(crate) fn players_table<'a>(players: impl Iterator<Item = &'a (String, PlayerLosses)>) -> String {
    let mut players: Vec<_> = players.collect();
    players.sort_by_cached_key(|(name, losses)| (std::cmp::Reverse(losses.games), words_of(name)));
    let row = |(name, losses): &&(String, PlayerLosses)| {
        let [exact_a_game, estimated_a_game] = losses.discs_a_game(losses.games);
        vec![
            printable(&cut_after(32, name)).into_owned(),
            grouped(losses.games),
            grouped(losses.results),
            losses.exact.map(grouped).unwrap_or_default(),
            exact_a_game,
            estimated_a_game,
        ]
    };
    let mut rows: Vec<Vec<String>> = players.iter().map(row).collect();
    let headings = ["Player", "Games", "Results lost", "Discs lost", "A game", "Estimated a game"]
        .into_iter()
        .enumerate();
    let head = headings
        .map(|(column, heading)| if rows.iter().any(|row| !row[column].is_empty()) { heading } else { "" });
    rows.insert(0, head.map(String::from).collect());
    table("<>>>>>", &rows)
}
