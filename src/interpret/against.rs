//! Puts a line of play to the implementation under test.

use super::{Replay, Settings};
use crate::fault::{Fault, Problem};
use crate::program::Program;
use crate::rules::Move;

/// Adds a fault if the implementation departs from the line that `replay` holds now.
#[inline]
pub(super) fn compare_line(program: &Program, settings: &Settings, replay: &mut Replay) {
    let Some(subject) = &settings.subject else { return };
    let earlier = || {
        replay.faults.iter().filter_map(|fault| match &*fault.problem {
            Problem::Disagreement(found) => Some((fault.span, found.plies())),
            _ => None,
        })
    };
    let span_after = |plies: Option<usize>| match plies {
        None => program.header,
        Some(0) => program.setup.as_ref().map_or(program.header, |&(_, span)| span),
        Some(plies) => program.statements[replay.plies[plies - 1].statement as usize].span,
    };
    // A program that hangs would otherwise be waited for again in each branch.
    if earlier().any(|(_, plies)| plies.is_none()) {
        return;
    }
    let moves: Vec<Move> = replay.moves().collect();
    let Some(found) = subject.compare(&program.start(), &moves, settings.limits.time) else { return };
    let span = span_after(found.plies());
    // Lines that share their first moves share a difference there.
    if earlier().all(|known| known != (span, found.plies())) {
        replay.faults.push(Fault::new(span, Problem::Disagreement(found)));
    }
}
