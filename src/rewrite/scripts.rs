//! Lays a script out or corrects its claims, and saves the result.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{Corrections, RewriteError};
use crate::archive::Input;
use crate::check::Report;
use crate::formats::{Content, Format, Gate, WriteError, WriteFailure, WriteRefusal, files_in, is_packed};
use crate::game::Fault;
use crate::interpreter::{Error, ErrorKind, Interpreter, Visit};
use crate::language::laid_out;
use crate::text::Editable;

/// A file is laid out whole, in about ten times its size.
const FORMATTED_BYTES_LIMIT: usize = 4 << 20;
/// Each fault holds a copy of its game.
const MOST_FAULTS_KEPT: usize = 1000;

/// New text for a script file. Nothing is written until [`Rewrite::save`].
#[derive(Clone, Debug)]
pub struct Rewrite {
    /// The name to show, which is not the path if that is no valid Unicode.
    file: String,
    path: PathBuf,
    before: String,
    after: String,
    /// The whole file as it was read, and as `after` makes it.
    old_bytes: Vec<u8>,
    bytes: Vec<u8>,
    pub(super) claims: u64,
    gate: Gate,
}

impl Rewrite {
    /// Decodes the bytes of the file at `path`, and encodes what `edit` makes of the text in the same way.
    pub(super) fn of(
        path: PathBuf,
        old_bytes: Vec<u8>,
        encoding: Option<&'static Encoding>,
        edit: impl FnOnce(&str) -> Result<String, RewriteError>,
    ) -> Result<Rewrite, RewriteError> {
        let editable = Editable::of(&old_bytes, encoding).map_err(RewriteError::Undecodable)?;
        let after = edit(&editable.text)?;
        let bytes = editable.with_text(&after).map_err(RewriteError::Unencodable)?;
        let file = path.to_string_lossy().into_owned();
        Ok(Rewrite {
            file,
            path,
            before: editable.text,
            after,
            old_bytes,
            bytes,
            claims: 0,
            gate: Gate::default(),
        })
    }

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

    /// The scripts that `plyscript fmt` takes a path to mean: the file itself, or the `.game` files under a
    /// folder. A folder with none is an error, and so is each part of it that cannot be read.
    pub fn scripts_at(path: &Path) -> Vec<Result<PathBuf, Error>> {
        if !path.is_dir() {
            return vec![Ok(path.to_owned())];
        }
        let unreadable = |(path, error): (PathBuf, _)| {
            Error::new(ErrorKind::Input, format!("cannot read {}: {error}", path.display()))
        };
        let is_script = |name: &str| name.to_ascii_lowercase().ends_with(".game");
        let mut files: Vec<_> = files_in(path, is_script).map(|file| file.map_err(unreadable)).collect();
        if files.is_empty() {
            files.push(Err(Error::new(ErrorKind::Input, format!("{} holds no .game file", path.display()))));
        }
        files
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its text as it was read.
    pub fn before(&self) -> &str {
        &self.before
    }

    /// Its new text.
    pub fn after(&self) -> &str {
        &self.after
    }

    /// The new text in the file's own encoding, with any byte order mark.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many claims get a new value.
    pub fn claims(&self) -> u64 {
        self.claims
    }

    /// Replaces the file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or no longer holds what was read.
    pub fn save(&self) -> Result<(), Error> {
        let target = self.gate.admit(&self.path, Content::Edit(&self.old_bytes));
        let target = target.map_err(|failure| match &failure.cause {
            WriteError::Refused(refusal) if matches!(**refusal, WriteRefusal::HoldsSomethingElse) => {
                WriteFailure::of(Some(&self.path), WriteError::Changed)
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
        let file =
            File::open(path).map_err(|error| refusal("format", path, &RewriteError::Unreadable(error)))?;
        self.laid_out(path, file)
    }

    fn laid_out(&self, path: &Path, script: impl Read) -> Result<Rewrite, Error> {
        let name = &*path.to_string_lossy();
        let refuse = |error| refusal("format", path, &error);
        if is_packed(path) || Format::of_file(name).is_some_and(|format| format != Format::Script) {
            return Err(refuse(RewriteError::NotAPlainScript));
        }
        let mut bytes = Vec::new();
        let read = script.take(FORMATTED_BYTES_LIMIT as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| refuse(RewriteError::Unreadable(error)))?;
        if bytes.len() > FORMATTED_BYTES_LIMIT {
            return Err(refuse(RewriteError::TooLarge(FORMATTED_BYTES_LIMIT)));
        }
        let mut faults = self.faults_in_script(name, &bytes);
        if !faults.is_empty() {
            return Err(refuse(RewriteError::Invalid).because_of(faults));
        }
        let lay_out = |text: &str| {
            laid_out(text).map_err(|fault| {
                faults.push(Fault::in_text(name, text, fault));
                RewriteError::Invalid
            })
        };
        let rewrite = Rewrite::of(path.to_owned(), bytes, self.plan.reading.encoding, lay_out);
        rewrite.map_err(|error| refuse(error).because_of(faults))
    }

    fn faults_in_script(&self, name: &str, bytes: &[u8]) -> Vec<Fault> {
        let mut reader = Interpreter::new().threads(NonZeroUsize::MIN);
        reader.plan.reading.encoding = self.plan.reading.encoding;
        let faults_of =
            |Visit { game, .. }: Visit| game.program.err().map(|fault| Fault::all_in_game(game, fault));
        let mut faults = Vec::new();
        let _ = reader.map_in_order(Input::bytes(name, bytes).format(Format::Script), faults_of, |more| {
            faults.extend(more.unwrap_or_default());
            if faults.len() < MOST_FAULTS_KEPT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        faults
    }

    /// The new text of each file that has corrections. Each file is read again when its turn comes.
    /// `force` lets one be saved even if the command of an engine names it.
    pub fn rewrites(
        &self,
        corrections: Corrections,
        force: bool,
    ) -> impl Iterator<Item = Result<Rewrite, Error>> + use<> {
        let gate = self.gate(&Input::default(), force);
        corrections.new_texts(self.plan.reading.encoding).map(move |rewrite| match rewrite {
            Ok(rewrite) => Ok(Rewrite { gate: gate.clone(), ..rewrite }),
            Err((path, error)) => Err(refusal("update", &path, &error)),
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
        let run =
            |visit: &mut Visit, found: &mut Corrections| visit.run_and_correct(found).faults(usize::MAX);
        let mut corrections = Corrections::default();
        let report = self.check_with(input.into(), run, |found| corrections.append(found));
        Ok((self.rewrites(corrections, false).collect::<Result<_, _>>()?, report))
    }
}

fn refusal(verb: &str, path: &Path, error: &RewriteError) -> Error {
    Error::new(ErrorKind::Input, format!("cannot {verb} {}: {error}", path.display()))
}
