//! The lines with which commands open a game and close a run.

use std::collections::BTreeMap;

use super::located::{branch_path, game_name};
use super::{counted, full_name, grouped, shortened};
use crate::analysis::Verdict;
use crate::archive::Tally;
use crate::fault::Status;
use crate::formats::ReadGame;
use crate::interpret::{GameRun, Test};
use crate::program::{Program, Xfail};
use crate::rules::Rules;
use crate::text::{Locator, printable};

pub(crate) fn game_heading(game: &ReadGame, rules: Rules) -> String {
    printable(&format!("{} ({rules})", full_name(game))).into_owned()
}

/// A line for a game and for each of its cases, with no status.
pub(crate) fn listing_lines(game: &ReadGame) -> String {
    let cases = game.program.into_iter().flat_map(Program::cases).map(|(case, _)| Some(case));
    let mut locator = game.source.locator();
    [None]
        .into_iter()
        .chain(cases)
        .map(|case| test_line(game, game.program.ok(), case, &mut locator) + "\n")
        .collect()
}

/// The same after a run, each with its status and any reason that it is known to fail.
pub(crate) fn status_lines(run: &GameRun) -> String {
    let mut locator = run.game.source.locator();
    let line = |test: Test| {
        let status = if test.case.is_none() { Some(run.status()) } else { test.outcome() };
        let excuse = test.excuse.map_or_else(String::new, |xfail| format!(" ({})", excuse_text(xfail)));
        format!(
            "{:<10}{}{excuse}\n",
            status_name(status),
            test_line(&run.game, run.program(), test.case, &mut locator)
        )
    };
    run.tests().into_iter().map(line).collect()
}

fn test_line(game: &ReadGame, program: Option<&Program>, case: Option<u32>, locator: &mut Locator) -> String {
    let source = &game.source;
    let head =
        program.map(|program| case.map_or(program.header, |case| program.branches[case as usize].span));
    let line = source
        .text
        .map_or_else(String::new, |_| format!(":{}", locator.locate(head.unwrap_or_default()).line));
    let case = program
        .filter(|_| case.is_some())
        .map_or_else(String::new, |program| format!(", case {}", branch_path(program, case)));
    printable(&format!("{}{line}: {}{case}", source.file, game_name(source, program))).into_owned()
}

/// `None` is that of a case which was never reached.
pub(super) fn status_name(status: Option<Status>) -> &'static str {
    status.map_or("skipped", Status::as_str)
}

pub(super) fn excuse_text(xfail: &Xfail) -> String {
    let reason = xfail.reason.as_deref().map(|reason| format!(": {}", printable(&shortened(reason))));
    format!("known to fail{}", reason.unwrap_or_default())
}

pub(crate) fn listing_summary(tally: &Tally) -> String {
    let cases = (tally.cases.all > 0).then(|| format!(", {}", counted(tally.cases.all, "case")));
    counted(tally.games, "game") + &cases.unwrap_or_default()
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
