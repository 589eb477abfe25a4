//! New contents for script files, in their own encodings: with claims corrected, or laid out afresh.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::Rewrite;
use crate::formats::is_packed;
use crate::game::GameRun;
use crate::interpret::Trace;
use crate::interpreter::Visit;
use crate::language::{NAME_THE_ENCODING, claim_edits, edited};
use crate::text::reason;

#[derive(Debug, derive_more::Display)]
pub(crate) enum RewriteError {
    #[display("{}", reason(_0))]
    Unreadable(io::Error),
    /// The file's bytes do not fit this encoding.
    #[display("it is not {}; {NAME_THE_ENCODING}", _0.name())]
    Undecodable(&'static Encoding),
    /// The new text would not read back the same from this encoding.
    #[display("its text would not read back the same from {}; convert it to UTF-8 first", _0.name())]
    Unencodable(&'static Encoding),
    #[display("it has changed since it was read")]
    Changed,
    #[display("it is not a plain script")]
    NotAPlainScript,
    #[display("it has more than {} MiB, the limit for laying a script out", _0 >> 20)]
    TooLarge(usize),
    #[display("it has an invalid game")]
    Invalid,
}

/// One game's text, before and after.
struct Correction {
    path: PathBuf,
    claims: u64,
    /// Where the game starts in the file's decoded text.
    offset: usize,
    old: String,
    new: String,
}

impl Correction {
    /// Also gives the trace without the faults that it mends. Only a script in a plain file has one.
    pub fn of(run: &GameRun) -> Option<(Correction, Trace)> {
        let text = run.game.script().filter(|_| !run.trace.faults.is_empty())?;
        let path = run.game.path?;
        let is_zip_member = path.to_string_lossy() != run.game.source.file;
        if is_zip_member || is_packed(path) || !path.is_file() {
            return None;
        }
        let mut trace = run.trace.clone();
        let mut edits = Vec::new();
        trace.faults.retain(|fault| claim_edits(text, fault).map(|more| edits.extend(more)).is_none());
        if edits.is_empty() {
            return None;
        }
        let correction = Correction {
            path: path.to_owned(),
            claims: (run.trace.faults.len() - trace.faults.len()) as u64,
            offset: run.game.source.origin.offset as usize,
            old: text.to_owned(),
            new: edited(text, edits),
        };
        Some((correction, trace))
    }
}

/// New values for the failed claims of some games, which [`Interpreter::rewrites`](crate::Interpreter::rewrites)
/// puts into their files.
#[derive(Default)]
pub struct Corrections(Vec<Correction>);

impl Corrections {
    /// Adds those of later games.
    pub fn append(&mut self, later: Corrections) {
        self.0.extend(later.0);
    }

    /// Each file is read again when its turn comes. An error has the file's path.
    pub(super) fn new_texts(
        self,
        encoding: Option<&'static Encoding>,
    ) -> impl Iterator<Item = Result<Rewrite, (PathBuf, RewriteError)>> {
        let mut by_file = BTreeMap::<PathBuf, Vec<Correction>>::new();
        for correction in self.0 {
            let path = std::fs::canonicalize(&correction.path).unwrap_or_else(|_| correction.path.clone());
            let of_file = by_file.entry(path).or_default();
            // A file that was named twice is corrected once.
            if of_file.last().is_none_or(|last| last.offset < correction.offset) {
                of_file.push(correction);
            }
        }
        by_file
            .into_values()
            .map(move |all| corrected(&all, encoding).map_err(|error| (all[0].path.clone(), error)))
    }
}

impl Visit<'_, '_> {
    /// Runs the game, and adds to `corrections` the right value of each failed claim that has one. Those
    /// claims then count as passed.
    pub fn run_and_correct(&mut self, corrections: &mut Corrections) -> GameRun<'_> {
        if let Some((correction, trace)) = Correction::of(&self.run()) {
            corrections.0.push(correction);
            self.runner.amend(trace);
        }
        self.runner.last_run(self.game).expect("it has just been run")
    }
}

/// `corrections` are of one file, in the order of their games.
fn corrected(
    corrections: &[Correction],
    encoding: Option<&'static Encoding>,
) -> Result<Rewrite, RewriteError> {
    let path = &corrections[0].path;
    let edit = |text: &str| {
        let mut after = String::new();
        let mut copied = 0;
        for Correction { offset, old, new, .. } in corrections {
            if !text.get(*offset..).is_some_and(|rest| rest.starts_with(old)) {
                return Err(RewriteError::Changed);
            }
            after += text.get(copied..*offset).ok_or(RewriteError::Changed)?;
            after += new;
            copied = offset + old.len();
        }
        Ok(after + &text[copied..])
    };
    let bytes = std::fs::read(path).map_err(RewriteError::Unreadable)?;
    let mut rewrite = Rewrite::of(path.clone(), bytes, encoding, edit)?;
    rewrite.claims = corrections.iter().map(|correction| correction.claims).sum();
    Ok(rewrite)
}
