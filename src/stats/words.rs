//! A table of results, with a bar for each row.

use super::counts::Counts;
use super::{Grouping, StatsRow};
use crate::archive::no_such_tag;
use crate::text::{counted, cut_after, grouped, printable, table};

const BAR_WIDTH: u64 = 20;
const LONGEST_KEY: usize = 32;
/// Wins, draws and losses. They differ in shade, so they need no colour.
const SHADES: [&str; 3] = ["█", "▒", "░"];

/// With a player the results are that player's, and else X's.
pub(crate) fn stats_table(rows: &[StatsRow], grouping: &Grouping, has_player: bool) -> String {
    let (heading, no_key) = match grouping {
        Grouping::Reply => ("Reply", "(ends here)"),
        Grouping::Opening(_) => ("Opening", "(no opening)"),
        Grouping::Colour => ("Colour", "(neither)"),
        Grouping::Tag(name) => (name.as_str(), "(no tag)"),
    };
    let mut all = StatsRow::default();
    rows.iter().for_each(|row| all.add(row));
    let shown = |is_shown: bool, text: String| if is_shown { text } else { String::new() };
    let line = |key: &str, row: &StatsRow| {
        let (results, margin) = if has_player {
            ([row.won, row.draws, row.lost], row.player_margin())
        } else {
            ([row.x, row.draws, row.o], row.margin())
        };
        let known = row.games - row.unknown;
        let score = (100 * results[0] + 50 * results[1]) as f64 / known as f64;
        let mut cells = vec![printable(&cut_after(LONGEST_KEY, key)).into_owned(), grouped(row.games)];
        cells.extend(results.map(grouped));
        cells.extend([
            shown(all.unknown > 0, grouped(row.unknown)),
            shown(known > 0, format!("{score:.0}%")),
            margin.map_or_else(String::new, |margin| format!("{:+.1}", tenths(margin))),
            bar(results),
        ]);
        cells
    };
    let results = if has_player { ["Won", "Drawn", "Lost"] } else { ["X won", "Drawn", "O won"] };
    let legend: Vec<String> = SHADES
        .iter()
        .zip(if has_player { ["won", "drawn", "lost"] } else { ["X", "drawn", "O"] })
        .map(|(shade, name)| format!("{shade} {name}"))
        .collect();
    let mut head: Vec<String> =
        [&*printable(heading), "Games"].into_iter().chain(results).map(String::from).collect();
    head.extend([
        shown(all.unknown > 0, "Unknown".into()),
        "Score".into(),
        shown(all.margin().is_some(), "Margin".into()),
        legend.join(" "),
    ]);
    let body = rows.iter().map(|row| line(row.key.as_deref().unwrap_or(no_key), row));
    let total = (rows.len() > 1).then(|| line("(all)", &all));
    table("<>>>>>>><", &[head].into_iter().chain(body).chain(total).collect::<Vec<_>>())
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
pub(crate) fn stats_summary(counts: &Counts, rows: &[StatsRow], tag: &str) -> String {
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
    lines.push(counts.tally.to_string());
    if let left_out @ 1.. = counts.tally.games - rows.iter().map(|row| row.games).sum::<u64>() {
        lines.push(format!(
            "{} not in the table, as a fault hides which row is right",
            counted(left_out, "game")
        ));
    }
    lines.join("\n")
}
