//! The JUnit report: a suite for each file, and a case for each game.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::cli::Failure;
use crate::cli::replace::replace;
use crate::fault::{Fault, Status};
use crate::report::{Painter, findings, game_name, printable};
use crate::runner::Game;

const MOST_DIAGNOSTICS_A_CASE: usize = 50;

pub(super) struct Case {
    file: String,
    case: TestCase,
}

impl Case {
    pub fn of(game: &Game) -> Case {
        let title = game.program.and_then(|program| program.title.clone()).filter(|title| !title.is_empty());
        let file = xml_text(&printable(game.source.file));
        let name = xml_text(&printable(&title.unwrap_or_else(|| game_name(game))));
        let mut case = TestCase::new(name, status(game));
        case.set_classname(file.as_str());
        Case { file, case }
    }
}

fn status(game: &Game) -> TestCaseStatus {
    // An undecided game is an error and not a skip, so that no reader takes it for a pass.
    let mut status = match game.status() {
        Status::Ok => return TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let faults: &[Fault] = &game.replay.faults;
    let shown: Vec<_> = findings(game, faults).take(MOST_DIAGNOSTICS_A_CASE).collect();
    if let Some(first) =
        shown.iter().find(|finding| finding.code().status() == game.status()).or(shown.first())
    {
        status.set_type(first.code().as_str()).set_message(xml_text(&printable(&first.description.message)));
    }
    let drawn: Vec<String> =
        shown.iter().map(|finding| Painter { colour: false }.draw(&finding.diagnostic(false))).collect();
    status.set_description(xml_text(&drawn.join("\n")));
    status
}

/// XML forbids these two even as references.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[derive(Default)]
pub(super) struct Suites(Vec<TestSuite>);

impl Suites {
    pub fn add(&mut self, Case { file, case }: Case) {
        if self.0.last().is_none_or(|suite| suite.name.as_str() != file) {
            self.0.push(TestSuite::new(file));
        }
        self.0.last_mut().map(|suite| suite.add_test_case(case));
    }

    pub fn write(self, path: &Path) -> Result<(), Failure> {
        let mut report = Report::new("plyscript");
        report.add_test_suites(self.0);
        let xml = report
            .to_string()
            .map_err(|error| Failure(format!("cannot write {}: {error}", path.display())))?;
        replace(path, xml.as_bytes())
    }
}
