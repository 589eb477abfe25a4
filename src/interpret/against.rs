//! Puts a line of play to the implementation under test.

use super::{Replay, Settings};
use crate::fault::{Disagreement, Fault, Problem};
use crate::program::Program;
use crate::rules::Move;

/// Adds a fault if the implementation departs from the line that `replay` holds now, which ends in `branch`.
#[inline]
pub(super) fn compare_line(program: &Program, branch: Option<u32>, settings: &Settings, replay: &mut Replay) {
    let Some(subject) = &settings.subject else { return };
    let plies_of = |fault: &Fault| match &*fault.problem {
        Problem::Disagreement(found) => Some(found.plies()),
        _ => None,
    };
    // A program that hangs would otherwise be waited for again in each branch of the same test.
    let is_in_this_test = |fault: &Fault| program.case_around(fault.branch) == program.case_around(branch);
    if replay.faults.iter().any(|fault| plies_of(fault) == Some(None) && is_in_this_test(fault)) {
        return;
    }
    let moves: Vec<Move> = replay.moves().collect();
    let Some(found) = subject.compare(&program.start(), &moves, settings.limits.time) else { return };
    let fault = disagreement_fault(found, program, branch, replay);
    // Lines that share their first moves share a difference there.
    if !replay.faults.iter().any(|known| (known.span, plies_of(known)) == (fault.span, plies_of(&fault))) {
        replay.faults.push(fault);
    }
}

/// Puts what was found at the move that led to it, or else at the head of its test.
pub(crate) fn disagreement_fault(
    found: Disagreement,
    program: &Program,
    branch: Option<u32>,
    replay: &Replay,
) -> Fault {
    let (span, branch) = match found.plies() {
        None => {
            let case = program.case_around(branch);
            (case.map_or(program.header, |case| program.branches[case as usize].span), case)
        }
        Some(0) => (program.setup.as_ref().map_or(program.header, |&(_, span)| span), None),
        Some(plies) => {
            let statement = replay.plies[plies - 1].statement as usize;
            (program.statements[statement].span, program.branch_of(statement))
        }
    };
    Fault { branch, ..Fault::new(span, Problem::Disagreement(found)) }
}
