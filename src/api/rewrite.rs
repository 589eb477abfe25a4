use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Error, Fault, Interpreter, Report, Visit};
use crate::archive::{Correction, Corrections, Input, NewText, RewriteError};
use crate::export::{Content, Gate, WriteCause, WriteFailure, WriteRefusal};
use crate::fault::WriteError;
use crate::formats::{Format, has_extension};
use crate::interpret::GameRun;
use crate::report::{RewriteKind, rewrite_failure};
use crate::script::laid_out;

/// A file is laid out whole, in about ten times its size.
const FORMATTED_BYTES_LIMIT: usize = 4 << 20;
/// Each fault holds a copy of its game.
const MOST_FAULTS_KEPT: usize = 1000;

/// New text for a script file. Nothing is written until [`Rewrite::save`].
#[derive(Clone, Debug)]
pub struct Rewrite {
    text: NewText,
    gate: Gate,
}

impl Rewrite {
    /// A script laid out as `plyscript fmt` does it. Faults call it `name`, and `save` writes to that.
    ///
    /// ```
    /// let tidy = plyscript::Rewrite::formatted("a.game", "GAME Reversi;F5  d6".as_bytes())?;
    /// assert_eq!(tidy.after(), "game reversi\nf5 d6\n");
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be read, is not Unicode, has over 4 MiB, is named as another format, or has invalid games. The error
    /// then holds their faults, up to about a thousand.
    pub fn formatted(name: &str, script: impl Read) -> Result<Rewrite, Error> {
        Interpreter::new().formatted(name, script)
    }

    /// The same, for a file.
    ///
    /// # Errors
    /// As for [`Rewrite::formatted`].
    pub fn formatted_file(path: impl AsRef<Path>) -> Result<Rewrite, Error> {
        Interpreter::new().formatted_file(path)
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.text.file
    }

    /// Its text as it was read.
    pub fn before(&self) -> &str {
        &self.text.before
    }

    /// Its new text.
    pub fn after(&self) -> &str {
        &self.text.after
    }

    /// The new text in the file's own encoding, with any byte order mark.
    pub fn bytes(&self) -> &[u8] {
        &self.text.bytes
    }

    /// How many claims get a new value.
    pub fn claims(&self) -> u64 {
        self.text.claims
    }

    /// Replaces the file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or no longer holds what was read.
    pub fn save(&self) -> Result<(), Error> {
        let target = self.gate.admit(&self.text.path, Content::Edit(&self.text.old_bytes));
        let target = target.map_err(|failure| match &failure.cause {
            WriteCause::Refused(refusal) if matches!(**refusal, WriteRefusal::HoldsSomethingElse) => {
                WriteFailure::of(Some(&self.text.path), WriteError::Changed)
            }
            _ => failure,
        })?;
        Ok(target.write(self.bytes())?)
    }
}

impl Interpreter {
    /// As [`Rewrite::formatted`], for a script in this interpreter's [encoding](Interpreter::encoding).
    ///
    /// # Errors
    /// As for [`Rewrite::formatted`], and if the script does not fit the encoding.
    pub fn formatted(&self, name: &str, script: impl Read) -> Result<Rewrite, Error> {
        self.laid_out(Path::new(name), script)
    }

    /// The same, for a file.
    ///
    /// # Errors
    /// As for [`Interpreter::formatted`].
    pub fn formatted_file(&self, path: impl AsRef<Path>) -> Result<Rewrite, Error> {
        let path = path.as_ref();
        let file = File::open(path)
            .map_err(|error| refusal(RewriteKind::Format, path, &RewriteError::Unreadable(error)))?;
        self.laid_out(path, file)
    }

    fn laid_out(&self, path: &Path, script: impl Read) -> Result<Rewrite, Error> {
        let name = &*path.to_string_lossy();
        let refuse = |error| refusal(RewriteKind::Format, path, &error);
        if has_extension(path, "gz") || Format::of_file(name).is_some_and(|format| format != Format::Script) {
            return Err(refuse(RewriteError::NotAPlainScript));
        }
        let mut bytes = Vec::new();
        let read = script.take(FORMATTED_BYTES_LIMIT as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| refuse(RewriteError::Unreadable(error)))?;
        if bytes.len() > FORMATTED_BYTES_LIMIT {
            return Err(refuse(RewriteError::TooLarge(FORMATTED_BYTES_LIMIT)));
        }
        let mut faults = self.faults_in_script(name, &bytes);
        let is_valid = faults.is_empty();
        let lay_out = |text: &str| {
            laid_out(text).map_err(|fault| {
                faults.push(Fault::in_text(name, text, fault));
                RewriteError::Invalid
            })
        };
        let text = match is_valid {
            true => NewText::of(path.to_owned(), bytes, self.plan.reading.encoding, lay_out),
            false => Err(RewriteError::Invalid),
        };
        text.map(|text| Rewrite { text, gate: Gate::default() })
            .map_err(|error| Error { faults, ..refuse(error) })
    }

    fn faults_in_script(&self, name: &str, bytes: &[u8]) -> Vec<Fault> {
        let mut reader = Interpreter::new().threads(NonZeroUsize::MIN);
        reader.plan.reading.encoding = self.plan.reading.encoding;
        let read = |Visit { game, .. }: Visit, faults: &mut Vec<Fault>| {
            if let Err(fault) = game.program {
                faults.extend(Fault::all_in_game(game, fault));
            }
        };
        let mut faults = Vec::new();
        reader.scan(Input::bytes(name, bytes).format(Format::Script), read, |more, _| {
            faults.extend(more);
            if faults.len() < MOST_FAULTS_KEPT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        faults
    }

    /// Each file is read again when its turn comes.
    pub(crate) fn rewrites(
        &self,
        corrections: Corrections,
        gate: Gate,
    ) -> impl Iterator<Item = Result<Rewrite, Error>> + use<> {
        corrections.new_texts(self.plan.reading.encoding).map(move |text| match text {
            Ok(text) => Ok(Rewrite { text, gate: gate.clone() }),
            Err((path, error)) => Err(refusal(RewriteKind::Update, &path, &error)),
        })
    }

    /// Runs an input as [`Interpreter::check`] does, and puts the values that it finds into the failed
    /// claims of script files. The report counts those claims as passed.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("a.game");
    /// std::fs::write(&path, "game reversi; f5; expect count 0-0")?;
    /// let (rewrites, report) = plyscript::Interpreter::new().update(&path)?;
    /// rewrites.iter().try_for_each(plyscript::Rewrite::save)?;
    /// assert!(report.passed());
    /// assert_eq!(std::fs::read_to_string(&path)?, "game reversi; f5; expect count 4-1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a file has changed, or can no longer be read, since its games were run.
    pub fn update<'a>(&self, input: impl Into<Input<'a>>) -> Result<(Vec<Rewrite>, Report), Error> {
        let work = |mut visit: Visit, (corrections, part): &mut (Vec<Correction>, Report)| {
            let run = visit.run(&mut ());
            let (correction, replay) = Correction::of(&run).unzip();
            corrections.extend(correction);
            part.count(&GameRun { trace: replay.as_ref().unwrap_or(run.trace), ..run });
        };
        let input = input.into();
        let gate = self.gate(&input, false);
        let (mut all, mut report) = (Corrections::default(), Report::default());
        self.scan(input, work, |(corrections, part), progress| {
            corrections.into_iter().for_each(|correction| all.add(correction));
            report.add(part, progress)
        });
        Ok((self.rewrites(all, gate).collect::<Result<_, _>>()?, report.close(self)))
    }
}

fn refusal(kind: RewriteKind, path: &Path, error: &RewriteError) -> Error {
    Error::new(rewrite_failure(kind, &path.to_string_lossy(), error))
}
