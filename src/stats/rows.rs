//! The rows of a table, found by their keys and then put in order.

use std::cmp::{Ordering, Reverse};
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use super::StatsRow;
use crate::archive::{Number, holds_dates};
use crate::language::{Name, NameIndex, PLAYER_LETTERS, WrittenDate, is_unknown};

/// There may be a row for every game, so each key is held only once, in its row.
#[derive(Debug, Default)]
pub(super) struct Rows {
    rows: Vec<StatsRow>,
    places: HashTable<usize>,
    hasher: RandomState,
}

impl Rows {
    pub fn add(&mut self, key: Option<&str>, results: &StatsRow) {
        let Rows { rows, places, hasher } = self;
        let key_at = |&place: &usize| rows[place].key.as_deref();
        let entry = places.entry(
            hasher.hash_one(key),
            |place| key_at(place) == key,
            |place| hasher.hash_one(key_at(place)),
        );
        let place = *entry.or_insert(rows.len()).get();
        if place == rows.len() {
            let mut row = StatsRow::default();
            row.key = key.map(str::to_owned);
            rows.push(row);
        }
        rows[place].add(results);
    }

    pub fn iter(&self) -> impl Iterator<Item = &StatsRow> {
        self.rows.iter()
    }

    /// The most played first.
    pub fn sorted(self) -> Vec<StatsRow> {
        let mut rows = self.rows;
        rows.sort_unstable_by(most_played_first);
        rows
    }
}

fn most_played_first(one: &StatsRow, other: &StatsRow) -> Ordering {
    let rank = |row: &StatsRow| (Reverse(row.games), row.key.is_none());
    rank(one).cmp(&rank(other)).then_with(|| one.key.cmp(&other.key))
}

/// Counts all the spellings of one player's name under the commonest, which must come first among the `rows`.
pub(super) fn join_spellings(rows: &mut Vec<StatsRow>) {
    let mut players = NameIndex::default();
    for index in 0..rows.len() {
        let Some(spelling) = &rows[index].key else { continue };
        let commonest = players.find_or_insert(&Name::new(spelling, PLAYER_LETTERS), index);
        if commonest != index {
            let rarer = std::mem::take(&mut rows[index]);
            rows[commonest].add(&rarer);
        }
    }
    rows.retain(|row| row.games > 0);
    rows.sort_unstable_by(most_played_first);
}

/// By points, and then by the sum of the margins.
pub(super) fn sort_as_standings(rows: &mut [StatsRow]) {
    let margin = |row: &StatsRow| row.player_margin_sum();
    rows.sort_unstable_by(|one, other| {
        let named_first = one.key.is_none().cmp(&other.key.is_none());
        let by_points = other.points().total_cmp(&one.points()).then(margin(other).total_cmp(&margin(one)));
        named_first.then(by_points).then_with(|| one.key.cmp(&other.key))
    });
}

/// If the values of `tag` are all numbers or all dates, puts them in that order, with the unknown ones last.
pub(super) fn sort_numbers_and_dates(rows: &mut [StatsRow], tag: &str) {
    let number = |key: &str| Number::parse(key).filter(|_| !holds_dates(tag)).map(Number::rank);
    if !sort_by_meaning(rows, number) {
        sort_by_meaning(rows, |key| WrittenDate::read(key).map(|date| date.readings[0]));
    }
}

/// Tells whether every known value has a `meaning`. If not, the rows stay as they are.
fn sort_by_meaning<T: Ord>(rows: &mut [StatsRow], meaning: impl Fn(&str) -> Option<T>) -> bool {
    let has_meaning = |key: &str| meaning(key).is_some() || is_unknown(key);
    let all_have_one = rows.iter().filter_map(|row| row.key.as_deref()).all(has_meaning);
    if all_have_one {
        rows.sort_by_cached_key(|row| {
            let meaning = row.key.as_deref().and_then(&meaning);
            (meaning.is_none(), meaning)
        });
    }
    all_have_one
}
