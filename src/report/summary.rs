//! The lines with which commands open a game and close a run.

use std::collections::BTreeMap;

use super::located::game_name;
use super::{counted, full_name, grouped};
use crate::analysis::Verdict;
use crate::fault::Status;
use crate::formats::ReadGame;
use crate::program::Program;
use crate::rules::Rules;
use crate::text::{Source, printable};

pub(crate) fn game_heading(game: &ReadGame, rules: Rules) -> String {
    printable(&format!("{} ({rules})", full_name(game))).into_owned()
}

/// A game's place and name, after its status if it has been run.
pub(crate) fn game_line(source: &Source, program: Option<&Program>, status: Option<Status>) -> String {
    let header = program.map(|program| program.header).unwrap_or_default();
    let line = source.text.map_or_else(String::new, |_| format!(":{}", source.locator().locate(header).line));
    let status = status.map_or_else(String::new, |status| format!("{status:<10}"));
    format!("{status}{}", printable(&format!("{}{line}: {}", source.file, game_name(source, program))))
}

pub(crate) fn puzzle_summary(games: u64, counts: &BTreeMap<Verdict, u64>) -> String {
    let unjudged = games - counts.values().sum::<u64>();
    let parts =
        counts.iter().map(|(verdict, &count)| (count, verdict.as_str())).chain([(unjudged, "not judged")]);
    let parts =
        parts.filter(|&(count, _)| count > 0).map(|(count, name)| format!("{} {name}", grouped(count)));
    format!("{}: {}", counted(games, "puzzle"), parts.collect::<Vec<_>>().join(", "))
}

pub(crate) fn update_summary(claims: u64, files: u64) -> String {
    format!("updated {} in {}", counted(claims, "claim"), counted(files, "file"))
}

pub(crate) fn fmt_summary(files: u64, untidy: u64, invalid: u64, is_written: bool) -> String {
    let mut summary = format!(
        "{}: {untidy} {}",
        counted(files, "file"),
        if is_written { "formatted" } else { "to format" }
    );
    summary.extend((invalid > 0).then(|| format!(", {invalid} left alone because of a fault")));
    summary
}
