//! New contents for script files, in their own encodings: with claims corrected, or laid out afresh.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::fault::Fault;
use crate::formats::has_extension;
use crate::interpret::{GameRun, Replay};
use crate::script::{claim_edits, edited, laid_out};
use crate::text::{Editable, Origin, decode, encode_like};

#[derive(Clone, Debug)]
pub(crate) struct NewText {
    pub file: String,
    /// The same, where the name is not valid Unicode.
    pub path: PathBuf,
    pub before: String,
    pub after: String,
    /// The whole file that `after` makes.
    pub bytes: Vec<u8>,
    /// How many claims it corrects.
    pub claims: u64,
}

#[derive(Debug)]
pub(crate) enum RewriteError {
    Unreadable(io::Error),
    BrokenUtf16,
    Changed,
    NotAPlainScript,
    TooLarge(usize),
    Invalid,
}

impl NewText {
    /// `before` is the file's text, with each game decoded as a run decodes it.
    pub fn laid_out(name: &str, file: &Editable, before: String) -> Result<NewText, Fault> {
        let after = laid_out(&before)?;
        // Where the games differ in encoding, only UTF-8 holds them all.
        let is_mixed = before != decode(&file.body);
        let body = if is_mixed { after.as_bytes().into() } else { encode_like(&after, &file.body) };
        Ok(NewText {
            file: name.to_owned(),
            path: name.into(),
            bytes: file.with_body(&body),
            before,
            after,
            claims: 0,
        })
    }
}

/// One game's bytes, before and after.
pub(crate) struct Correction {
    file: String,
    claims: u64,
    origin: Origin,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Correction {
    /// Also gives the replay without the faults that it mends. Only a script in a plain file has one.
    pub fn of(run: &GameRun) -> Option<(Correction, Replay)> {
        let (source, text) = (&run.game.source, run.game.script().filter(|_| !run.replay.faults.is_empty())?);
        let (mut replay, mut edits) = (run.replay.clone(), Vec::new());
        replay.faults.retain(|fault| claim_edits(text, fault).map(|more| edits.extend(more)).is_none());
        let path = Path::new(source.file);
        (!edits.is_empty() && path.is_file() && !has_extension(path, "gz")).then(|| {
            let correction = Correction {
                file: source.file.to_owned(),
                claims: (run.replay.faults.len() - replay.faults.len()) as u64,
                origin: source.origin,
                old: source.bytes.to_vec(),
                new: encode_like(&edited(text, edits), source.bytes).into_owned(),
            };
            (correction, replay)
        })
    }
}

/// Gathers corrections by file. A file that was named twice is corrected once.
#[derive(Default)]
pub(crate) struct Corrections(BTreeMap<PathBuf, Vec<Correction>>);

impl Corrections {
    pub fn add(&mut self, correction: Correction) {
        let path = std::fs::canonicalize(&correction.file).unwrap_or_else(|_| correction.file.clone().into());
        let file = self.0.entry(path).or_default();
        if file.last().is_none_or(|last| last.origin.offset < correction.origin.offset) {
            file.push(correction);
        }
    }

    /// Each file is read again when its turn comes. An error has the file's name.
    pub fn new_texts(self) -> impl Iterator<Item = Result<NewText, (String, RewriteError)>> {
        self.0.into_values().map(|all| corrected(&all).map_err(|error| (all[0].file.clone(), error)))
    }
}

/// `corrections` are of one file, in the order of their games.
fn corrected(corrections: &[Correction]) -> Result<NewText, RewriteError> {
    let name = &corrections[0].file;
    let bytes = std::fs::read(name).map_err(RewriteError::Unreadable)?;
    let file = Editable::of(&bytes).ok_or(RewriteError::BrokenUtf16)?;
    let (mut body, mut copied, mut line) = (Vec::new(), 0, (0, 1));
    for Correction { origin, old, new, .. } in corrections {
        let start = file
            .find(old, *origin, &mut line)
            .filter(|&start| start >= copied)
            .ok_or(RewriteError::Changed)?;
        body.extend_from_slice(&file.body[copied..start]);
        body.extend_from_slice(new);
        copied = start + old.len();
    }
    body.extend_from_slice(&file.body[copied..]);
    Ok(NewText {
        file: name.clone(),
        path: name.into(),
        before: decode(&file.body).into_owned(),
        after: decode(&body).into_owned(),
        bytes: file.with_body(&body),
        claims: corrections.iter().map(|correction| correction.claims).sum(),
    })
}
