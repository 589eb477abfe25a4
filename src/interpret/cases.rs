//! How each `case` fared, and which failures `xfail` excuses.

use super::{Ending, RunContext, Trace};
use crate::language::{Problem, Program, RawFault, Status, Xfail};

/// A case that the fold reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReachedCase {
    pub branch: u32,
    pub has_skipped_claims: bool,
}

/// A failure that was expected, with the index of the `xfail` that says so.
#[derive(Clone, Debug)]
pub(crate) struct KnownFailure {
    pub fault: RawFault,
    pub xfail: usize,
}

/// Moves the failures that are known out of the faults, and adds a fault for each `xfail` that has none.
#[cold]
pub(super) fn apply_xfails(program: &Program, context: RunContext, trace: &mut Trace) {
    let settings = context.settings;
    let in_force = || {
        program.xfails.iter().enumerate().filter(|(_, xfail)| !xfail.against || settings.subject.is_some())
    };
    // Solving, converting and playing on need the main line itself, and do not judge all of the rest.
    let is_a_test = !settings.ignore_claims && settings.judge_from == 0;
    let may_pass = is_a_test && trace.ending != Ending::Stopped && !context.is_cancelled();
    let passes = in_force().filter(|(_, xfail)| may_pass && has_passed(xfail, program, trace));
    let unexpected: Vec<RawFault> = passes
        .map(|(_, xfail)| RawFault {
            branch: xfail.case,
            ..RawFault::new(xfail.span, Problem::UnexpectedPass(xfail.reason.clone()))
        })
        .collect();
    for fault in std::mem::take(&mut trace.faults) {
        let may_be_known = fault.code().status() == Status::Failed && (is_a_test || fault.branch.is_some());
        let around =
            in_force().filter(|(_, xfail)| may_be_known && program.is_within(fault.branch, xfail.case));
        match around.max_by_key(|(_, xfail)| xfail.case) {
            Some((xfail, _)) => trace.known.push(KnownFailure { fault, xfail }),
            None => trace.faults.push(fault),
        }
    }
    trace.faults.extend(unexpected);
}

/// Whether all that `xfail` covers was judged, and held.
fn has_passed(xfail: &Xfail, program: &Program, trace: &Trace) -> bool {
    let is_covered = |branch| program.is_within(branch, xfail.case);
    // A line is compared only up to its first difference, which may come before the case.
    let may_hide_one = |fault: &RawFault| {
        matches!(*fault.problem, Problem::Disagreement(_)) && program.is_within(xfail.case, fault.branch)
    };
    let mut cases =
        (0..).zip(&program.branches).filter(|&(index, branch)| branch.is_case() && is_covered(Some(index)));
    !trace.faults.iter().any(|fault| is_covered(fault.branch) || may_hide_one(fault))
        && (xfail.case.is_some() || trace.skipped == 0)
        && cases.all(|(index, _)| trace.reached(index).is_some_and(|case| !case.has_skipped_claims))
}

impl Trace {
    pub(crate) fn reached(&self, case: u32) -> Option<&ReachedCase> {
        self.cases.binary_search_by_key(&case, |reached| reached.branch).ok().map(|at| &self.cases[at])
    }
}
