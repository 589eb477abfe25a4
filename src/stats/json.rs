//! A line of `stats --json`.

use serde::Serialize;

use super::words::{Columns, tenths};
use super::{OpeningTree, Stats, StatsRow};
use crate::game::names;

#[derive(Serialize)]
struct JsonRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    key: Option<String>,
    games: u64,
    x: u64,
    draws: u64,
    o: u64,
    unknown: u64,
    margin: Option<f64>,
    #[serde(flatten)]
    for_player: Option<PlayerResults>,
}

#[derive(Serialize)]
struct PlayerResults {
    won: u64,
    lost: u64,
    points: f64,
    player_margin: Option<f64>,
}

impl JsonRow {
    fn of(row: &StatsRow, columns: &Columns) -> JsonRow {
        let StatsRow { games, x, draws, o, unknown, won, lost, .. } = *row;
        let for_player =
            PlayerResults { won, lost, points: row.points(), player_margin: row.player_margin().map(tenths) };
        let margin = row.margin().map(tenths);
        let for_player = columns.has_player.then_some(for_player);
        JsonRow { line: None, key: row.key.clone(), games, x, draws, o, unknown, margin, for_player }
    }
}

impl Stats {
    /// Its rows, as `--json` prints them.
    pub fn json_rows(&self) -> impl Iterator<Item = impl Serialize> {
        self.rows().iter().map(|row| JsonRow::of(row, &self.columns))
    }
}

impl OpeningTree {
    /// Its rows, as `--json` prints them.
    pub fn json_rows(&self) -> impl Iterator<Item = impl Serialize> {
        self.rows().map(|row| JsonRow {
            line: Some(names(self.root().rules(), &row.line)),
            ..JsonRow::of(row.results, &self.columns)
        })
    }
}
