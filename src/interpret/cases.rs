//! How each `case` fared, and which failures `xfail` excuses.

use super::{Ending, GameRun, RunContext, Trace};
use crate::fault::{Problem, RawFault, Status};
use crate::program::{Program, Xfail};

/// A case that the fold reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReachedCase {
    pub branch: u32,
    pub has_skipped_claims: bool,
}

/// A game's own statements, or one of its cases. A fault belongs to the nearest.
pub(crate) struct Test<'a> {
    /// `None` for the game.
    pub case: Option<u32>,
    pub was_reached: bool,
    /// Indexes into the replay's faults.
    pub faults: Vec<usize>,
    /// The worst of them.
    pub status: Status,
    /// What excuses its failures, or those of the cases in it.
    pub excuse: Option<&'a Xfail>,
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
    fn reached(&self, case: u32) -> Option<&ReachedCase> {
        self.cases.binary_search_by_key(&case, |reached| reached.branch).ok().map(|at| &self.cases[at])
    }
}

impl<'a> GameRun<'a> {
    /// The game's own test, and then one for each selected case.
    pub fn tests(&self) -> Vec<Test<'a>> {
        let (program, trace) = (self.program(), self.trace);
        let cases = program.into_iter().flat_map(Program::cases).map(|(case, _)| Some(case));
        let test = |case: Option<u32>| {
            let was_reached = case.is_none_or(|case| trace.reached(case).is_some());
            Test { case, was_reached, faults: Vec::new(), status: Status::Ok, excuse: None }
        };
        let mut tests: Vec<Test> = [None].into_iter().chain(cases).map(test).collect();
        let place_of = |tests: &[Test], branch| {
            let case = program.and_then(|program| program.case_around(branch));
            tests.binary_search_by_key(&case, |test| test.case).expect("only selected cases are run")
        };
        for (index, fault) in trace.faults.iter().enumerate() {
            let at = place_of(&tests, fault.branch);
            tests[at].faults.push(index);
            tests[at].status = tests[at].status.max(fault.code().status());
        }
        for (known, xfail) in self.known_failures() {
            for branch in [known.branch, xfail.case] {
                let at = place_of(&tests, branch);
                tests[at].excuse = Some(xfail);
            }
        }
        tests
    }

    /// Only those of the cases.
    pub fn cases(&self) -> impl Iterator<Item = Test<'a>> + use<'a> {
        let has_cases = self.program().is_some_and(|program| program.cases().next().is_some());
        has_cases.then(|| self.tests()).into_iter().flatten().skip(1)
    }

    pub fn known_failures(&self) -> impl Iterator<Item = (&'a RawFault, &'a Xfail)> + use<'a> {
        let xfails = self.program().map_or(&[][..], |program| &program.xfails);
        self.trace.known.iter().map(move |known| (&known.fault, &xfails[known.xfail]))
    }
}

impl Test<'_> {
    /// `None` if it was never reached.
    pub fn outcome(&self) -> Option<Status> {
        self.was_reached.then_some(self.status)
    }
}
