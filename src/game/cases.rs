//! How a game's own statements and each of its cases fared, for the reports that treat them as tests.

use super::GameRun;
use crate::language::{Program, RawFault, Status, Untried, Xfail};
use crate::text::{printable, shortened};

/// A game's own statements, or one of its cases. A fault belongs to the nearest.
#[derive(Default)]
pub(crate) struct Test<'a> {
    /// `None` for the game.
    pub case: Option<u32>,
    pub was_reached: bool,
    /// Indexes into the trace's faults.
    pub faults: Vec<usize>,
    /// The worst of them.
    pub status: Status,
    /// What excuses its failures, or those of the cases in it.
    pub excuse: Option<&'a Xfail>,
    /// Why the implementation under test was not tried on it.
    pub declined: Option<&'a Untried>,
}

impl<'a> GameRun<'a> {
    /// The game's own test, and then one for each selected case.
    pub(crate) fn tests(&self) -> Vec<Test<'a>> {
        let program = self.program();
        let trace = self.trace;
        let cases = program.into_iter().flat_map(Program::cases).map(|(case, _)| Some(case));
        let test = |case: Option<u32>| {
            let was_reached = case.is_none_or(|case| trace.reached(case).is_some());
            Test { case, was_reached, declined: trace.declined.get(&case), ..Test::default() }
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

    /// Its status, or `None` if nothing failed but the implementation under test declined it.
    pub(crate) fn outcome(&self) -> Option<Status> {
        Some(self.status()).filter(|&status| status != Status::Ok || !self.trace.declined.contains_key(&None))
    }

    /// Only those of the cases.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Test<'a>> + use<'a> {
        let has_cases = self.program().is_some_and(|program| program.cases().next().is_some());
        has_cases.then(|| self.tests()).into_iter().flatten().skip(1)
    }

    pub(crate) fn known_failures(&self) -> impl Iterator<Item = (&'a RawFault, &'a Xfail)> + use<'a> {
        let xfails = self.program().map_or(&[][..], |program| &program.xfails);
        self.trace.known.iter().map(move |known| (&known.fault, &xfails[known.xfail]))
    }
}

impl Test<'_> {
    /// `None` if it was skipped: it was never reached, or nothing failed but it was declined.
    pub fn outcome(&self) -> Option<Status> {
        let is_declined = self.declined.is_some() && self.status == Status::Ok;
        (self.was_reached && !is_declined).then_some(self.status)
    }
}

/// `None` is that of a test which was skipped.
pub(crate) fn status_name(status: Option<Status>) -> &'static str {
    status.map_or("skipped", Status::as_str)
}

pub(crate) fn excuse_text(xfail: &Xfail) -> String {
    let reason = xfail.reason.as_deref().map(|reason| format!(": {}", printable(&shortened(reason))));
    format!("known to fail{}", reason.unwrap_or_default())
}
