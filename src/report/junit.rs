//! The JUnit report: a suite for each file, and a case for each game.

use std::io;
use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::located::game_name;
use super::{FaultReport, Painter};
use crate::export::{WriteFailure, replace};
use crate::fault::Status;
use crate::interpret::GameRun;
use crate::text::printable;

const MOST_DIAGNOSTICS_A_CASE: usize = 50;

pub(crate) struct Case {
    file: String,
    case: TestCase,
}

impl Case {
    pub fn of(run: &GameRun) -> Case {
        let title = run.program().and_then(|program| program.title.clone()).filter(|title| !title.is_empty());
        let file = xml_text(&printable(run.game.source.file));
        let name = xml_text(&printable(&title.unwrap_or_else(|| game_name(&run.game.source, run.program()))));
        let mut case = TestCase::new(name, status(run));
        case.set_classname(file.as_str());
        Case { file, case }
    }
}

fn status(run: &GameRun) -> TestCaseStatus {
    // An undecided game is an error and not a skip, so that no reader takes it for a pass.
    let mut status = match run.status() {
        Status::Ok => return TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };

    let shown: Vec<_> = FaultReport::all_of(*run).take(MOST_DIAGNOSTICS_A_CASE).collect();
    if let Some(first) = shown.iter().find(|report| report.code().status() == run.status()).or(shown.first())
    {
        status.set_type(first.code().as_str()).set_message(xml_text(&printable(&first.description.message)));
    }
    let drawn: Vec<String> =
        shown.iter().map(|report| Painter { colour: false }.draw(&report.diagnostic(false))).collect();
    status.set_description(xml_text(&drawn.join("\n")));
    status
}

/// XML forbids these two even as references.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[derive(Default)]
pub(crate) struct Suites(Vec<TestSuite>);

impl Suites {
    pub fn add(&mut self, Case { file, case }: Case) {
        if self.0.last().is_none_or(|suite| suite.name.as_str() != file) {
            self.0.push(TestSuite::new(file));
        }
        self.0.last_mut().map(|suite| suite.add_test_case(case));
    }

    pub fn write(self, path: &Path) -> Result<(), WriteFailure> {
        let mut report = Report::new("plyscript");
        report.add_test_suites(self.0);
        let xml =
            report.to_string().map_err(|error| WriteFailure::of(Some(path), io::Error::other(error)))?;
        replace(path, xml.as_bytes())
    }
}
