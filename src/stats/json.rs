//! A line of `stats --json`.

use serde::Serialize;

use super::words::tenths;
use super::{Stats, StatsRow};

#[derive(Serialize)]
struct JsonRow<'a> {
    key: Option<&'a str>,
    games: u64,
    x: u64,
    draws: u64,
    o: u64,
    unknown: u64,
    margin: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<u64>,
}

impl JsonRow<'_> {
    fn of(row: &StatsRow, has_player: bool) -> JsonRow<'_> {
        let StatsRow { games, x, draws, o, unknown, .. } = *row;
        let [won, lost] = [row.won, row.lost].map(|count| has_player.then_some(count));
        JsonRow {
            key: row.key.as_deref(),
            games,
            x,
            draws,
            o,
            unknown,
            margin: row.margin().map(tenths),
            won,
            lost,
        }
    }
}

impl Stats {
    /// Its rows, as `--json` prints them.
    pub fn json_rows(&self) -> impl Iterator<Item = impl Serialize> {
        self.rows().iter().map(|row| JsonRow::of(row, self.has_player))
    }
}
