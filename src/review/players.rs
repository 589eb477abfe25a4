//! What each player gave away, in one game or in many.

use super::{GameReview, Review};
use crate::language::{Name, NameIndex, PLAYER_LETTERS, words_of};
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

/// Each player's losses over many reviews. It displays as a table.
#[derive(Clone, Debug, Default, derive_more::Display)]
#[display("{}", players_table(players.iter()))]
pub struct ReviewSummary {
    /// Each under the first spelling of the name.
    players: Vec<(String, PlayerLosses)>,
    names: NameIndex,
}

impl ReviewSummary {
    /// Names that [`Selection::player`](crate::Selection::player) takes for the same are one player's. A side
    /// with no name counts as `X` or `O`.
    pub fn add(&mut self, review: &Review) {
        for side in Player::BOTH {
            let written = review.replay.program().player(side).filter(|name| !words_of(name).is_empty());
            let written = written.unwrap_or(side.letter());
            let place = self.names.find_or_insert(&Name::new(written, PLAYER_LETTERS), self.players.len());
            if place == self.players.len() {
                self.players.push((written.to_owned(), PlayerLosses::default()));
            }
            self.players[place].1.add(PlayerLosses::of(&review.plies, side));
        }
    }
}

/// The players of many games, those with the most games first.
pub(crate) fn players_table<'a>(players: impl Iterator<Item = &'a (String, PlayerLosses)>) -> String {
    let mut players: Vec<_> = players.collect();
    players.sort_by_cached_key(|(name, losses)| (std::cmp::Reverse(losses.games), words_of(name)));
    let row = |(name, losses): &&(String, PlayerLosses)| {
        let a_game = |discs: u64| format!("{:.1}", discs as f64 / losses.games as f64);
        vec![
            printable(&cut_after(32, name)).into_owned(),
            grouped(losses.games),
            grouped(losses.results),
            losses.exact.map(grouped).unwrap_or_default(),
            losses.exact.map(a_game).unwrap_or_default(),
            losses.estimated.map(|discs| format!("~{}", a_game(discs))).unwrap_or_default(),
        ]
    };
    let mut rows: Vec<Vec<String>> = players.iter().map(row).collect();
    let headings = ["Player", "Games", "Results lost", "Discs lost", "A game", "Before, estimated"]
        .into_iter()
        .enumerate();
    let head = headings
        .map(|(column, heading)| if rows.iter().any(|row| !row[column].is_empty()) { heading } else { "" });
    rows.insert(0, head.map(String::from).collect());
    table("<>>>>>", &rows)
}
