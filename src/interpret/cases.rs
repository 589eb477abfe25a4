//! How each `case` fared, and which failures `xfail` excuses.

use std::collections::HashSet;
use std::time::Duration;

use super::{Ending, RunContext, Trace};
use crate::language::{Problem, Program, RawFault, Status, Xfail};

/// A case that the fold reached.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReachedCase {
    pub branch: u32,
    pub has_skipped_claims: bool,
    /// With that of the cases in it.
    pub time: Duration,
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
    let is_in_force = |xfail: &Xfail| !xfail.against || settings.subject.is_some();
    // Solving, converting and playing on need the main line itself, and do not judge all of the rest.
    let is_a_test = !settings.ignore_claims && settings.judge_from == 0;
    let may_pass = is_a_test && trace.ending != Ending::Stopped && !context.is_cancelled();
    let unexpected = if may_pass { unexpected_passes(program, trace, is_in_force) } else { Vec::new() };
    for fault in std::mem::take(&mut trace.faults) {
        let may_be_known = fault.code().status() == Status::Failed && (is_a_test || fault.branch.is_some());
        // `xfail against` is about the user's program, so it does not excuse a claim that is false in itself.
        let excuses = |xfail: &Xfail| !xfail.against || matches!(*fault.problem, Problem::Disagreement(_));
        let in_force = |case| program.xfails_of(case).rfind(|&index| excuses(&program.xfails[index]));
        match around(program, fault.branch).find_map(in_force).filter(|_| may_be_known) {
            Some(xfail) => trace.known.push(KnownFailure { fault, xfail }),
            None => trace.faults.push(fault),
        }
    }
    trace.faults.extend(unexpected);
}

/// A branch, those around it, and last the game as a whole.
fn around(program: &Program, branch: Option<u32>) -> impl Iterator<Item = Option<u32>> {
    program.outwards(branch).map(|(index, _)| Some(index)).chain([None])
}

/// A fault for each `xfail` under which everything was judged, and held.
fn unexpected_passes(
    program: &Program,
    trace: &Trace,
    is_in_force: impl Fn(&Xfail) -> bool,
) -> Vec<RawFault> {
    let is_unjudged = |case| trace.reached(case).is_none_or(|case| case.has_skipped_claims);
    let unjudged_cases =
        (0..).zip(&program.branches).filter(|&(index, branch)| branch.is_case() && is_unjudged(index));
    let doubts =
        trace.faults.iter().map(|fault| fault.branch).chain(unjudged_cases.map(|(index, _)| Some(index)));
    let mut has_not_passed: HashSet<_> = doubts.flat_map(|branch| around(program, branch)).collect();
    if trace.passed_over() > 0 {
        has_not_passed.insert(None);
    }
    // A line is compared only up to its first difference, which may come before the case.
    let differences = trace.faults.iter().filter(|fault| matches!(*fault.problem, Problem::Disagreement(_)));
    let with_difference: HashSet<_> = differences.map(|fault| fault.branch).collect();
    let has_passed = |xfail: &&Xfail| {
        is_in_force(xfail)
            && !has_not_passed.contains(&xfail.case)
            && !around(program, xfail.case).any(|outer| with_difference.contains(&outer))
    };
    let fault = |xfail: &Xfail| RawFault {
        branch: xfail.case,
        ..RawFault::new(xfail.span, Problem::UnexpectedPass(xfail.reason.clone()))
    };
    program.xfails.iter().filter(has_passed).map(fault).collect()
}

impl Trace {
    pub(crate) fn reached(&self, case: u32) -> Option<&ReachedCase> {
        self.cases.binary_search_by_key(&case, |reached| reached.branch).ok().map(|at| &self.cases[at])
    }
}
