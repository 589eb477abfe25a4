//! The JUnit report: a suite for each file, and a case for each game. Cases wait on disk, because each
//! element starts with its counts.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::located::game_name;
use super::{FaultReport, Painter, shortened};
use crate::export::{Replacement, WriteFailure};
use crate::fault::{Status, WriteError};
use crate::interpret::GameRun;
use crate::text::printable;

const MOST_DIAGNOSTICS_A_CASE: usize = 50;

pub(crate) struct Case {
    file: String,
    name: String,
    game: u64,
    /// What follows the attributes.
    xml: String,
    status: Status,
}

impl Case {
    pub fn of(run: &GameRun) -> Case {
        let title =
            run.program().and_then(|program| program.title.as_deref()).filter(|title| !title.is_empty());
        let name = title.map_or_else(|| game_name(&run.game.source, run.program()).into(), shortened);
        let (file, status) = (attribute(run.game.source.file), run.status());

        let xml = match status {
            Status::Ok => "/>\n".to_owned(),
            _ => format!(">\n            {}\n        </testcase>\n", problem(run)),
        };
        Case { file, name: attribute(&name), game: run.game.source.number, xml, status }
    }
}

/// An undecided game is an error and not a skip, so that no reader takes it for a pass.
fn problem(run: &GameRun) -> String {
    let element = if run.status() == Status::Failed { "failure" } else { "error" };
    let shown: Vec<_> = FaultReport::all_of(*run).take(MOST_DIAGNOSTICS_A_CASE).collect();
    let first = shown.iter().find(|report| report.code().status() == run.status()).unwrap_or(&shown[0]);
    let drawn: Vec<String> =
        shown.iter().map(|report| Painter { colour: false }.draw(&report.diagnostic(false))).collect();
    let (message, text) =
        (attribute(&first.description.message), xml_text(&html_escape::encode_text(&drawn.join("\n"))));
    format!(r#"<{element} message="{message}" type="{}">{text}</{element}>"#, first.code())
}

fn attribute(text: &str) -> String {
    xml_text(&html_escape::encode_double_quoted_attribute(&printable(text)))
}

/// XML forbids these two even as references.
fn xml_text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The contents of an element that is still open.
struct Contents {
    xml: BufWriter<SpooledTempFile>,
    tests: u64,
    failures: u64,
    errors: u64,
}

impl Default for Contents {
    fn default() -> Contents {
        Contents { xml: BufWriter::new(SpooledTempFile::new(1 << 20)), tests: 0, failures: 0, errors: 0 }
    }
}

impl Contents {
    fn count(&mut self, status: Status) {
        self.tests += 1;
        self.failures += u64::from(status == Status::Failed);
        self.errors += u64::from(status != Status::Failed && status != Status::Ok);
    }

    fn close(self, indent: &str, element: &str, name: &str, out: &mut impl Write) -> io::Result<()> {
        let Contents { xml, tests, failures, errors } = self;
        writeln!(
            out,
            r#"{indent}<{element} name="{name}" tests="{tests}" skipped="0" failures="{failures}" errors="{errors}">"#
        )?;
        let mut xml = xml.into_inner()?;
        xml.rewind()?;
        io::copy(&mut xml, out)?;
        writeln!(out, "{indent}</{element}>")
    }
}

pub(crate) struct JunitReport {
    path: PathBuf,
    target: Replacement,
    suites: Contents,
    /// The file that cases are coming from, and those so far.
    open: Option<(String, Contents)>,
    /// The hashes of their names.
    names: HashSet<u64>,
}

impl JunitReport {
    /// Makes the report's folder, and finds out before any game is run whether it can be written.
    pub fn new(path: &Path) -> Result<JunitReport, WriteFailure> {
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let target = folder.map_err(WriteError::from).and_then(|()| Replacement::new(path));
        let target = target.map_err(|error| WriteFailure::of(Some(path), error))?;
        Ok(JunitReport {
            path: path.to_owned(),
            target,
            suites: Contents::default(),
            open: None,
            names: HashSet::new(),
        })
    }

    pub fn add(&mut self, case: Case) -> Result<(), WriteFailure> {
        self.write(case).map_err(|error| WriteFailure::of(Some(&self.path), error))
    }

    fn write(&mut self, Case { file, mut name, game, xml, status }: Case) -> io::Result<()> {
        if self.open.as_ref().is_some_and(|(open, _)| *open != file) {
            self.close_suite()?;
            self.names = HashSet::new();
        }
        // Some readers keep only the first case of a name.
        let title = name.clone();
        while !self.names.insert(self.names.hasher().hash_one(&name)) {
            name = if name == title {
                format!("{title} (game {game})")
            } else {
                format!("{title} (case {})", self.suites.tests + 1) + &name[title.len()..]
            };
        }
        let (file, suite) = self.open.get_or_insert_with(|| (file, Contents::default()));
        suite.count(status);
        self.suites.count(status);
        write!(suite.xml, r#"        <testcase name="{name}" classname="{file}"{xml}"#)
    }

    fn close_suite(&mut self) -> io::Result<()> {
        self.open
            .take()
            .map_or(Ok(()), |(file, suite)| suite.close("    ", "testsuite", &file, &mut self.suites.xml))
    }

    pub fn finish(mut self) -> Result<(), WriteFailure> {
        let written = self
            .close_suite()
            .and_then(|()| writeln!(self.target, r#"<?xml version="1.0" encoding="UTF-8"?>"#));
        let written =
            written.and_then(|()| self.suites.close("", "testsuites", "plyscript", &mut self.target));
        written
            .map_err(WriteError::from)
            .and_then(|()| self.target.commit())
            .map_err(|error| WriteFailure::of(Some(&self.path), error))
    }
}
