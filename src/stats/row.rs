//! The results of some games, which are one row of a table.

use crate::language::GameResult;
use crate::rules::{Outcome, Player};

/// The results of some games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StatsRow {
    /// `None` for the games that end at the position, or have no such opening or tag.
    pub key: Option<String>,
    /// How many there are.
    pub games: u64,
    /// Won by X.
    pub x: u64,
    /// Drawn.
    pub draws: u64,
    /// Won by O.
    pub o: u64,
    /// With no result.
    pub unknown: u64,
    /// Won by the row's player in standings, or else by the selection's player, if it has one.
    pub won: u64,
    /// Lost by that player.
    pub lost: u64,
    /// How many games have a margin, and its sum for X and for the player.
    margins: (u64, f64, f64),
}

impl StatsRow {
    /// X's mean margin, over the games that have one.
    pub fn margin(&self) -> Option<f64> {
        (self.margins.0 > 0).then(|| self.margins.1 / self.margins.0 as f64)
    }

    /// The same for the player.
    pub fn player_margin(&self) -> Option<f64> {
        (self.margins.0 > 0).then(|| self.margins.2 / self.margins.0 as f64)
    }

    pub(super) fn player_margin_sum(&self) -> f64 {
        self.margins.2 + 0.0
    }

    /// That player's points: one for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        self.won as f64 + self.draws as f64 / 2.0
    }

    pub(super) fn add(&mut self, other: &StatsRow) {
        self.games += other.games;
        self.x += other.x;
        self.draws += other.draws;
        self.o += other.o;
        self.unknown += other.unknown;
        self.won += other.won;
        self.lost += other.lost;
        self.margins = (
            self.margins.0 + other.margins.0,
            self.margins.1 + other.margins.1,
            self.margins.2 + other.margins.2,
        );
    }

    /// `side` is the player's.
    pub(super) fn of_game(result: Option<GameResult>, side: Option<Player>) -> StatsRow {
        let outcome = result.map(|result| result.outcome);
        let margin = result.and_then(|result| result.margin);
        let won_by = |side: Option<Player>| u64::from(side.is_some() && outcome == side.map(Outcome::Won));
        let sign = if side == Some(Player::O) { -1.0 } else { 1.0 };
        StatsRow {
            key: None,
            games: 1,
            x: won_by(Some(Player::X)),
            draws: (outcome == Some(Outcome::Draw)).into(),
            o: won_by(Some(Player::O)),
            unknown: outcome.is_none().into(),
            won: won_by(side),
            lost: won_by(side.map(Player::opponent)),
            margins: margin.map_or((0, 0.0, 0.0), |margin| (1, margin, sign * margin)),
        }
    }
}
