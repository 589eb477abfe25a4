//! The JUnit report: a suite for each file, and a case for each game and each `case`. They wait on disk,
//! because each element starts with its counts.
//!
//! It keeps to the schema of Jenkins' xUnit plugin. That has no attribute for a test's line, so each test's
//! place is its `system-out`.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::SpooledTempFile;

use crate::archive::Input;
use crate::formats::{Replacement, WriteFailure};
use crate::game::{FaultReport, GameRun, Test, excuse_text, game_name};
use crate::interpreter::{Error, Interpreter};
use crate::language::{Audience, Status, Untried};
use crate::text::{printable, shortened};

const MOST_DIAGNOSTICS_A_CASE: usize = 50;

/// One test of a [`JunitReport`]. It can be made on any thread.
pub struct JunitCase {
    file: String,
    name: String,
    game: u64,
    /// `file:line`, as editors read it.
    place: String,
    time: Duration,
    /// Why it did not pass: the element's name, and the whole element.
    child: Option<(&'static str, String)>,
}

impl JunitCase {
    /// One for the game's own statements, and one for each of its cases. The whole run took `time`.
    pub fn all_of(run: &GameRun, time: Duration) -> Vec<JunitCase> {
        let source = &run.game.source;
        let program = run.program();
        let title = program.and_then(|program| program.title.as_deref()).filter(|title| !title.is_empty());
        let game = title.map_or_else(|| game_name(source, program).into(), shortened);
        let times = own_times(run, time);
        let case = |test: Test| {
            let titles = program.into_iter().flat_map(|program| program.titles_around(test.case));
            let name = titles.fold(game.to_string(), |name, title| format!("{name} / {}", shortened(title)));
            let skipped = |why: &str| ("skipped", format!(r#"<skipped message="{}"/>"#, attribute(why)));
            let child = match test.outcome() {
                None => Some(skipped(
                    &test.declined.map_or("the game stopped before this case".to_owned(), Untried::to_string),
                )),
                Some(Status::Ok) => test.excuse.map(|xfail| skipped(&excuse_text(xfail))),
                Some(_) => Some(problem(run, &test)),
            };
            let file = attribute(source.file);
            let place = run
                .line_of(test.case)
                .map_or_else(|| format!("{file}, game {}", source.number), |line| format!("{file}:{line}"));
            let time = times.get(&test.case).copied().unwrap_or_default();
            JunitCase { file, name: attribute(&name), game: source.number, place, time, child }
        };
        run.tests().into_iter().map(case).collect()
    }
}

/// The time of the game and of each case that was reached, without that of the cases in it.
fn own_times(run: &GameRun, whole: Duration) -> HashMap<Option<u32>, Duration> {
    let mut times = HashMap::from([(None, whole)]);
    let Some(program) = run.program() else { return times };
    for case in &run.trace.cases {
        times.insert(Some(case.branch), case.time);
        let outer =
            times.entry(program.case_around(program.branches[case.branch as usize].parent)).or_default();
        *outer = outer.saturating_sub(case.time);
    }
    times
}

/// An undecided test is an error and not a skip, so that no reader takes it for a pass.
fn problem(run: &GameRun, test: &Test) -> (&'static str, String) {
    let element = if test.status == Status::Failed { "failure" } else { "error" };
    let faults = test.faults.iter().take(MOST_DIAGNOSTICS_A_CASE);
    let report = |&index: &usize| FaultReport::new(*run, &run.trace.faults[index], Audience::CommandLine);
    let shown: Vec<_> = faults.map(report).collect();
    let first = shown.iter().find(|report| report.fault.code().status() == test.status).unwrap_or(&shown[0]);
    let drawn: Vec<String> = shown.iter().map(|report| report.draw(false)).collect();
    let message = attribute(&first.description.message);
    let text = xml_text(&html_escape::encode_text(&drawn.join("\n")));
    (element, format!(r#"<{element} message="{message}" type="{}">{text}</{element}>"#, first.fault.code()))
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
    skipped: u64,
    failures: u64,
    errors: u64,
    time: Duration,
}

impl Default for Contents {
    fn default() -> Contents {
        Contents {
            xml: BufWriter::new(SpooledTempFile::new(1 << 20)),
            tests: 0,
            skipped: 0,
            failures: 0,
            errors: 0,
            time: Duration::ZERO,
        }
    }
}

impl Contents {
    fn count(&mut self, child: Option<&str>, time: Duration) {
        self.time += time;
        self.tests += 1;
        self.skipped += u64::from(child == Some("skipped"));
        self.failures += u64::from(child == Some("failure"));
        self.errors += u64::from(child == Some("error"));
    }

    /// `own` are the attributes that the other element does not have.
    fn close(self, indent: &str, element: &str, own: &str, out: &mut impl Write) -> io::Result<()> {
        let Contents { xml, tests, failures, errors, time, .. } = self;
        let time = time.as_secs_f64();
        writeln!(
            out,
            r#"{indent}<{element} {own} tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}">"#
        )?;
        let mut xml = xml.into_inner()?;
        xml.rewind()?;
        io::copy(&mut xml, out)?;
        writeln!(out, "{indent}</{element}>")
    }
}

/// A report in JUnit XML. Its file is replaced only when it is finished.
pub struct JunitReport {
    path: PathBuf,
    target: Replacement,
    suites: Contents,
    /// The file that cases are coming from, and those so far.
    open: Option<(String, Contents)>,
    /// The hashes of their names.
    names: HashSet<u64>,
}

impl JunitReport {
    /// Makes the report's folder, and finds out before any game of `input` is run whether it may be written.
    ///
    /// # Errors
    /// Those of [`Interpreter::report_file`].
    pub fn new(
        interpreter: &Interpreter,
        input: &Input,
        path: &Path,
        force: bool,
    ) -> Result<JunitReport, Error> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| WriteFailure::of(Some(path), error))?;
        }
        Ok(JunitReport {
            path: path.to_owned(),
            target: interpreter.report_file(input, path, force)?.admitted.open()?,
            suites: Contents::default(),
            open: None,
            names: HashSet::new(),
        })
    }

    /// Adds a test. Those of one file must come together.
    ///
    /// # Errors
    /// If the temporary file that it waits in cannot be written.
    pub fn add(&mut self, case: JunitCase) -> Result<(), Error> {
        self.write(case).map_err(|error| WriteFailure::of(Some(&self.path), error).into())
    }

    fn write(&mut self, JunitCase { file, name, game, place, time, child }: JunitCase) -> io::Result<()> {
        if self.open.as_ref().is_some_and(|(open, _)| *open != file) {
            self.close_suite()?;
            self.names = HashSet::new();
        }
        // Some readers keep only the first case of a name.
        let title = name.clone();
        let mut name = name;
        let mut copies = self.suites.tests..;
        if self.names.contains(&self.names.hasher().hash_one(&name)) {
            name = format!("{title} (game {game})");
        }
        while !self.names.insert(self.names.hasher().hash_one(&name)) {
            name = format!("{title} (test {})", copies.next().unwrap_or_default() + 1);
        }
        let (file, suite) = self.open.get_or_insert_with(|| (file, Contents::default()));
        for contents in [&mut *suite, &mut self.suites] {
            contents.count(child.as_ref().map(|&(element, _)| element), time);
        }
        writeln!(
            suite.xml,
            r#"        <testcase name="{name}" classname="{file}" time="{:.3}">"#,
            time.as_secs_f64()
        )?;
        if let Some((_, xml)) = child {
            writeln!(suite.xml, "            {xml}")?;
        }
        writeln!(suite.xml, "            <system-out>{place}</system-out>\n        </testcase>")
    }

    fn close_suite(&mut self) -> io::Result<()> {
        let Some((file, suite)) = self.open.take() else { return Ok(()) };
        let own = format!(r#"name="{file}" file="{file}" skipped="{}""#, suite.skipped);
        suite.close("    ", "testsuite", &own, &mut self.suites.xml)
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn finish(mut self) -> Result<(), Error> {
        let written = self
            .close_suite()
            .and_then(|()| writeln!(self.target, r#"<?xml version="1.0" encoding="UTF-8"?>"#));
        let written = written
            .and_then(|()| self.suites.close("", "testsuites", r#"name="plyscript""#, &mut self.target));
        written.map_err(|error| WriteFailure::of(Some(&self.path), error))?;
        Ok(self.target.commit()?)
    }
}
