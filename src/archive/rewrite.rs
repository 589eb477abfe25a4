//! New contents for script files, in their own encodings: with claims corrected, or laid out afresh.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use encoding_rs::Encoding;

use crate::formats::has_extension;
use crate::interpret::{GameRun, Trace};
use crate::script::{claim_edits, edited};
use crate::text::Editable;

#[derive(Clone, Debug)]
pub(crate) struct NewText {
    /// The name to show, which is not the path if that is no valid Unicode.
    pub file: String,
    pub path: PathBuf,
    pub before: String,
    pub after: String,
    /// The whole file as it was read, and as `after` makes it.
    pub old_bytes: Vec<u8>,
    pub bytes: Vec<u8>,
    /// How many claims it corrects.
    pub claims: u64,
}

#[derive(Debug)]
pub(crate) enum RewriteError {
    Unreadable(io::Error),
    /// The file's bytes do not fit this encoding.
    Undecodable(&'static Encoding),
    /// The new text would not read back the same from this encoding.
    Unencodable(&'static Encoding),
    Changed,
    NotAPlainScript,
    TooLarge(usize),
    Invalid,
}

impl NewText {
    /// Decodes the bytes of the file at `path`, and encodes what `edit` makes of the text in the same way.
    pub fn of(
        path: PathBuf,
        old_bytes: Vec<u8>,
        encoding: Option<&'static Encoding>,
        edit: impl FnOnce(&str) -> Result<String, RewriteError>,
    ) -> Result<NewText, RewriteError> {
        let editable = Editable::of(&old_bytes, encoding).map_err(RewriteError::Undecodable)?;
        let after = edit(&editable.text)?;
        let bytes = editable.with_text(&after).map_err(RewriteError::Unencodable)?;
        let file = path.to_string_lossy().into_owned();
        Ok(NewText { file, path, before: editable.text, after, old_bytes, bytes, claims: 0 })
    }
}

/// One game's text, before and after.
pub(crate) struct Correction {
    path: PathBuf,
    claims: u64,
    /// Where the game starts in the file's decoded text.
    offset: usize,
    old: String,
    new: String,
}

impl Correction {
    /// Also gives the replay without the faults that it mends. Only a script in a plain file has one.
    pub fn of(run: &GameRun) -> Option<(Correction, Trace)> {
        let text = run.game.script().filter(|_| !run.trace.faults.is_empty())?;
        let path = run.game.path?;
        let is_zip_member = path.to_string_lossy() != run.game.source.file;
        if is_zip_member || has_extension(path, "gz") || !path.is_file() {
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

/// Gathers corrections by file. A file that was named twice is corrected once.
#[derive(Default)]
pub(crate) struct Corrections(BTreeMap<PathBuf, Vec<Correction>>);

impl Corrections {
    pub fn add(&mut self, correction: Correction) {
        let path = std::fs::canonicalize(&correction.path).unwrap_or_else(|_| correction.path.clone());
        let file = self.0.entry(path).or_default();
        if file.last().is_none_or(|last| last.offset < correction.offset) {
            file.push(correction);
        }
    }

    /// Each file is read again when its turn comes. An error has the file's path.
    pub fn new_texts(
        self,
        encoding: Option<&'static Encoding>,
    ) -> impl Iterator<Item = Result<NewText, (PathBuf, RewriteError)>> {
        self.0
            .into_values()
            .map(move |all| corrected(&all, encoding).map_err(|error| (all[0].path.clone(), error)))
    }
}

/// `corrections` are of one file, in the order of their games.
fn corrected(
    corrections: &[Correction],
    encoding: Option<&'static Encoding>,
) -> Result<NewText, RewriteError> {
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
    let claims = corrections.iter().map(|correction| correction.claims).sum();
    Ok(NewText { claims, ..NewText::of(path.clone(), bytes, encoding, edit)? })
}
