//! A table of results, with a bar for each row.

use std::fmt;

use super::counts::Counts;
use super::{Grouping, StatsRow};
use crate::archive::{Tally, no_such_tag};
use crate::text::{counted, cut_after, grouped, listed, printable, write_table};

const BAR_WIDTH: u64 = 20;
const LONGEST_KEY: usize = 32;
pub(super) const ENDS_HERE: &str = "(ends here)";
/// Wins, draws and losses. They differ in shade, so they need no colour.
const SHADES: [&str; 3] = ["█", "▒", "░"];

/// What the first column is called, and its row for the games with no key.
pub(super) fn key_headings(grouping: &Grouping) -> (String, &'static str) {
    let (heading, no_key) = match grouping {
        Grouping::Reply => ("Reply", ENDS_HERE),
        Grouping::Opening(_) => ("Opening", "(no opening)"),
        Grouping::Colour => ("Colour", "(neither)"),
        Grouping::Player => ("Player", "(no name)"),
        Grouping::Opponent => ("Opponent", "(no name)"),
        Grouping::Tag(name) => (name.as_str(), "(no tag)"),
    };
    (printable(heading).into_owned(), no_key)
}

pub(super) fn short_key(key: &str) -> String {
    printable(&cut_after(LONGEST_KEY, key)).into_owned()
}

/// What a table shows of each row.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    /// Whether the results are told from a player's side, and not from X's.
    pub has_player: bool,
    pub is_standings: bool,
    /// A column is left out if it is empty even here.
    pub total: StatsRow,
}

impl Columns {
    /// `rows` gives each with the text of its first column.
    pub fn write<'a, R: Iterator<Item = (String, &'a StatsRow)>>(
        &self,
        out: &mut fmt::Formatter,
        heading: &str,
        rows: impl Fn() -> R,
    ) -> fmt::Result {
        let has_total =
            !self.is_standings && rows().next().is_none_or(|(_, row)| row.games < self.total.games);
        write_table(out, "<>>>>>>>><", || {
            let total = has_total.then(|| self.cells("(all)".to_owned(), &self.total));
            let body = rows().map(|(key, row)| self.cells(key, row));
            [self.head(heading)].into_iter().chain(body).chain(total)
        })
    }

    /// The wins, draws and losses, and the mean margin.
    pub fn results(&self, row: &StatsRow) -> ([u64; 3], Option<f64>) {
        match self.has_player {
            true => ([row.won, row.draws, row.lost], row.player_margin()),
            false => ([row.x, row.draws, row.o], row.margin()),
        }
    }

    /// The share of the points and the mean margin, each empty if no game has one.
    pub fn score_and_margin(&self, row: &StatsRow) -> [String; 2] {
        let ([won, drawn, _], margin) = self.results(row);
        let known = row.games - row.unknown;
        let score = (100 * won + 50 * drawn) as f64 / known as f64;
        [
            if known > 0 { format!("{score:.0}%") } else { String::new() },
            margin.map_or_else(String::new, |margin| format!("{:+.1}", tenths(margin))),
        ]
    }

    /// A row as a sentence, for a note on its move. `side` is who the results are told for.
    pub fn sentence(&self, row: &StatsRow, side: &str) -> String {
        let ([won, drawn, lost], _) = self.results(row);
        let [score, margin] = self.score_and_margin(row);
        let mut parts = vec![format!("{side} won {}", grouped(won)), format!("drew {}", grouped(drawn))];
        parts.push(format!("lost {}", grouped(lost)));
        parts.extend((!score.is_empty()).then(|| format!("scored {score}")));
        let margin = if margin.is_empty() { margin } else { format!(", with a mean margin of {margin}") };
        format!("{}: {}{margin}.", counted(row.games, "game"), listed(&parts, "and"))
    }

    fn head(&self, heading: &str) -> [String; 10] {
        let [won, drawn, lost] =
            if self.has_player { ["Won", "Drawn", "Lost"] } else { ["X won", "Drawn", "O won"] };
        let shaded = if self.has_player { ["won", "drawn", "lost"] } else { ["X", "drawn", "O"] };
        let legend: Vec<String> =
            SHADES.iter().zip(shaded).map(|(shade, name)| format!("{shade} {name}")).collect();
        let points = if self.is_standings { "Points" } else { "" };
        let unknown = if self.total.unknown > 0 { "Unknown" } else { "" };
        let margin = if self.total.margin().is_some() { "Margin" } else { "" };
        [heading, points, "Games", won, drawn, lost, unknown, "Score", margin, &legend.join(" ")]
            .map(String::from)
    }

    fn cells(&self, key: String, row: &StatsRow) -> [String; 10] {
        let (results, _) = self.results(row);
        let [won, drawn, lost] = results.map(grouped);
        let [score, margin] = self.score_and_margin(row);
        let points = if self.is_standings { format!("{:.1}", row.points()) } else { String::new() };
        let unknown = if self.total.unknown > 0 { grouped(row.unknown) } else { String::new() };
        [key, points, grouped(row.games), won, drawn, lost, unknown, score, margin, bar(results)]
    }
}

/// To one decimal place, and never minus zero.
pub(super) fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

fn bar(results: [u64; 3]) -> String {
    let all: u64 = results.iter().sum();
    let edge = |parts: usize| {
        (results[..parts].iter().sum::<u64>() * BAR_WIDTH + all / 2).checked_div(all).unwrap_or(0)
    };
    (0..3).map(|part| SHADES[part].repeat((edge(part + 1) - edge(part)) as usize)).collect()
}

/// What a reader of the table should know. `tag` is empty unless the rows are by one.
pub(super) fn stats_summary(counts: &Counts, tally: &Tally, rows: &[StatsRow], tag: &str) -> String {
    let mut lines = Vec::new();
    if counts.has_other_starts {
        lines.push(
            "note: the games have several starts, whose replies are counted together; --through picks one"
                .to_owned(),
        );
    }
    if !tag.is_empty() && rows.iter().all(|row| row.key.is_none()) {
        lines.push(format!("note: {}", printable(&no_such_tag(tag, &counts.closest_tag))));
    }
    lines.push(tally.to_string());
    if let left_out @ 1.. = tally.games - counts.counted {
        lines.push(format!(
            "{} not in the table, as a fault hides which row is right",
            counted(left_out, "game")
        ));
    }
    lines.join("\n")
}
