//! What messages and headings call a game, and a branch of it.

use std::borrow::Cow;

use crate::formats::ReadGame;
use crate::language::{Date, Program};
use crate::rules::Rules;
use crate::text::{Source, printable, shortened};

/// `"outer" / "inner"`
pub(crate) fn branch_path(program: &Program, branch: Option<u32>) -> String {
    let titles = program.titles_around(branch).into_iter().map(|title| format!("\"{}\"", shortened(title)));
    titles.collect::<Vec<_>>().join(" / ")
}

/// What a person would call the game: its number, and its title or its players.
pub(crate) fn game_name(source: &Source, program: Option<&Program>) -> String {
    let mut name = format!("game {}", source.number);
    let Some(program) = program else { return name };
    name.extend(program.title.as_ref().map(|title| format!(" \"{}\"", shortened(title))));
    name.extend(players(program).map(|players| format!(", {players}")));
    occasion(program).fold(name, |name, part| format!("{name}, {part}"))
}

/// The same, after its file's name.
pub(crate) fn full_name(game: &ReadGame) -> String {
    format!("{}, {}", game.source.file, game_name(&game.source, game.program.ok()))
}

pub(crate) fn game_heading(game: &ReadGame, rules: Rules) -> String {
    printable(&format!("{} ({rules})", full_name(game))).into_owned()
}

pub(super) fn players(program: &Program) -> Option<String> {
    let [black, white] = ["black", "white"].map(|side| program.tags.get(side));
    black
        .or(white)
        .map(|_| format!("{} v {}", shortened(black.unwrap_or("?")), shortened(white.unwrap_or("?"))))
}

pub(super) fn occasion(program: &Program) -> impl Iterator<Item = Cow<'_, str>> {
    // GGS writes a count of seconds, or a time of day as well.
    let date = |written| match Date::parse(written) {
        Some((date, true)) => date.to_string().into(),
        _ => shortened(written),
    };
    program.tags.get("event").map(shortened).into_iter().chain(program.tags.get("date").map(date))
}

/// The title, the players and the occasion, as far as they are known.
pub(crate) fn headings(program: &Program) -> Vec<String> {
    let occasion: Vec<_> = occasion(program).collect();
    let headings = program
        .title
        .as_deref()
        .map(|title| shortened(title).into_owned())
        .into_iter()
        .chain(players(program))
        .chain([occasion.join(", ")]);
    headings.filter(|heading| !heading.trim().is_empty()).collect()
}
