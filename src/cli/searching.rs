//! What `solve` and `puzzle` do alike.

use std::io::{self, Write};
use std::sync::Arc;

use super::input::InputOptions;
use super::session::{FaultOptions, Page, Session};
use super::{Failure, Outcome, console, interrupt};
use crate::render::TextBoard;
use crate::report::{game_name, printable};
use crate::rules::{Move, Position, Rules};
use crate::runner::{Game, Tally};

/// A session that judges moves but no claims, and whose searches Ctrl-C cuts off.
pub(super) fn session(input: InputOptions, faults: FaultOptions) -> Result<Arc<Session>, Failure> {
    let mut plan = input.plan()?;
    plan.settings.ignore_claims = true;
    let session = Arc::new(Session::new(plan, faults));
    // Held weakly, so that an engine is still told to quit when the command ends.
    let running = Arc::downgrade(&session);
    interrupt::cancel_with(move || running.upgrade().iter().for_each(|it| it.plan.searcher.cancel()));
    Ok(session)
}

/// Runs `work` on every game. Several games get a summary.
pub(super) fn run<T: Default + Send>(
    session: &Session,
    work: impl Fn(&Game, &mut Page<T>) + Sync,
    mut take: impl FnMut(T),
    summary: impl FnOnce(&Tally) -> String,
) -> Outcome {
    let tally = session.run(work, |extra| {
        take(extra);
        Ok(())
    });
    if session.plan.searcher.is_cancelled() {
        console::note("interrupted");
        interrupt::exit(interrupt::INTERRUPTED);
    }
    let tally = tally?;
    if tally.games > 1 {
        console::note(&summary(&tally));
    }
    Ok(tally.status())
}

/// The game's name and its board, with the squares of `marked` in brackets.
pub(super) fn introduce(
    out: &mut Vec<u8>,
    game: &Game,
    position: &Position,
    marked: &[Move],
    colour: bool,
) -> io::Result<()> {
    let heading = format!("{}, {} ({})", game.source.file, game_name(game), position.rules());
    let marked = marked.iter().filter_map(|played| played.square()).collect();
    writeln!(out, "{}\n{}", printable(&heading), TextBoard::new(position, colour).marking(marked))
}

/// Lines under one label, which the first of them carries.
pub(super) fn section(out: &mut Vec<u8>, label: &str, lines: Vec<String>) -> io::Result<()> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).try_for_each(|(label, line)| writeln!(out, "{label:10} {line}"))
}

pub(super) fn names(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&played| rules.name(played).to_string()).collect()
}

/// A line of play from `position`. One that stops before the game's end trails off.
pub(super) fn line_text(position: &Position, line: &[Move]) -> String {
    let end = line.iter().try_fold(*position, |at, &played| at.play(played));
    position.rules().names(line, " ") + if end.is_ok_and(|end| end.is_over()) { "" } else { " ..." }
}
