//! Puts a line of play to the implementation under test.

use super::{Settings, Trace};
use crate::language::{Disagreement, Problem, Program, RawFault};
use crate::rules::Move;

/// Adds a fault if the implementation departs from the line that `trace` holds now, which ends in `branch`.
#[inline]
pub(super) fn compare_line(program: &Program, branch: Option<u32>, settings: &Settings, trace: &mut Trace) {
    let Some(subject) = &settings.subject else { return };
    let plies_of = |fault: &RawFault| match &*fault.problem {
        Problem::Disagreement(found) => Some(found.plies()),
        _ => None,
    };
    // A program that hangs would otherwise be waited for again in each branch of the same test.
    let is_in_this_test = |fault: &RawFault| program.case_around(fault.branch) == program.case_around(branch);
    if trace.faults.iter().any(|fault| plies_of(fault) == Some(None) && is_in_this_test(fault)) {
        return;
    }
    let moves: Vec<Move> = trace.moves().collect();
    let Some(found) = subject.compare(&program.start(), &moves, settings.limits.time) else { return };
    let fault = disagreement_fault(found, program, branch, trace);
    // Lines that share their first moves share a difference there.
    if !trace.faults.iter().any(|known| (known.span, plies_of(known)) == (fault.span, plies_of(&fault))) {
        trace.faults.push(fault);
    }
}

/// Puts what was found at the move that led to it, or else at the head of its test.
pub(crate) fn disagreement_fault(
    found: Disagreement,
    program: &Program,
    branch: Option<u32>,
    trace: &Trace,
) -> RawFault {
    let (span, branch) = match found.plies() {
        None => {
            let case = program.case_around(branch);
            (case.map_or(program.header, |case| program.branches[case as usize].span), case)
        }
        Some(0) => (program.setup.as_ref().map_or(program.header, |&(_, span)| span), None),
        Some(plies) => {
            let statement = trace.plies[plies - 1].statement as usize;
            (program.statements[statement].span, program.branch_of(statement))
        }
    };
    RawFault { branch, ..RawFault::new(span, Problem::Disagreement(found)) }
}
