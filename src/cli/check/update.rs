//! `--update`: writes corrected games back into their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::cli::diff::diff;
use crate::cli::replace::replace;
use crate::fault::{counted, reason};
use crate::formats::Format;
use crate::runner::Game;
use crate::script::corrected;
use crate::source::{Editable, Origin, decode, encode_like};

/// One game's bytes, before and after.
pub(super) struct Correction {
    file: String,
    claims: usize,
    origin: Origin,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Correction {
    /// Only a script in a plain file can be corrected.
    pub fn of(game: &Game) -> Option<Correction> {
        let source = &game.source;
        let text = source.text.filter(|_| game.format == Some(Format::Script))?;
        let (text, claims) = corrected(text, &game.replay.faults);
        let is_plain =
            || Path::new(source.file).is_file() && !source.file.to_ascii_lowercase().ends_with(".gz");
        (claims > 0 && is_plain()).then(|| Correction {
            file: source.file.to_owned(),
            claims,
            origin: source.origin,
            old: source.bytes.to_vec(),
            new: encode_like(&text, source.bytes).into_owned(),
        })
    }
}

/// Rewrites one file, and returns the diff. `corrections` are in the order of their games.
fn rewrite(name: &str, corrections: &[Correction], colour: bool) -> Result<String, Failure> {
    let refuse = |why: &str| Failure(format!("cannot update {name}: {why}"));
    let bytes = std::fs::read(name).map_err(|error| refuse(&reason(&error)))?;
    let file = Editable::of(&bytes).ok_or_else(|| refuse("it is not valid UTF-16"))?;
    let (mut body, mut copied, mut line) = (Vec::new(), 0, (0, 1));
    for Correction { origin, old, new, .. } in corrections {
        let start = file.find(old, *origin, &mut line).filter(|&start| start >= copied);
        let start = start.ok_or_else(|| refuse("it has changed since it was read"))?;
        body.extend_from_slice(&file.body[copied..start]);
        body.extend_from_slice(new);
        copied = start + old.len();
    }
    body.extend_from_slice(&file.body[copied..]);
    replace(Path::new(name), &file.with_body(&body))?;
    Ok(diff(name, &decode(&file.body), &decode(&body), colour))
}

/// Gathers corrections by file. A file that was named twice is corrected once.
#[derive(Default)]
pub(super) struct Corrections(BTreeMap<PathBuf, Vec<Correction>>);

impl Corrections {
    pub fn add(&mut self, correction: Correction) {
        let path = std::fs::canonicalize(&correction.file).unwrap_or_else(|_| correction.file.clone().into());
        let file = self.0.entry(path).or_default();
        if file.last().is_none_or(|last| last.origin.offset < correction.origin.offset) {
            file.push(correction);
        }
    }

    /// Rewrites every file that it can and shows the diffs. Returns whether it could all.
    pub fn apply(self, colour: bool, mut show: impl FnMut(&str)) -> bool {
        let (mut files, mut claims) = (0, 0);
        for corrections in self.0.values() {
            match rewrite(&corrections[0].file, corrections, colour) {
                Ok(diff) => {
                    show(&diff);
                    files += 1;
                    claims += corrections.iter().map(|correction| correction.claims as u64).sum::<u64>();
                }
                Err(failure) => failure.show(),
            }
        }
        show(&format!("updated {} in {}\n", counted(claims, "claim"), counted(files, "file")));
        files == self.0.len() as u64
    }
}
