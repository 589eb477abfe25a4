use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Error, Fault, Interpreter, Report, Visit};
use crate::archive::{Correction, Corrections, Input, NewText, RewriteError};
use crate::export::replace;
use crate::formats::{Format, has_extension};
use crate::interpret::GameRun;
use crate::report::{RewriteKind, rewrite_failure};
use crate::text::Editable;

/// A file is laid out whole, in about ten times its size.
const FORMATTED_BYTES_LIMIT: usize = 4 << 20;
/// Each fault holds a copy of its game.
const MOST_FAULTS_KEPT: usize = 1000;

/// New text for a script file. Nothing is written until [`Rewrite::save`].
#[derive(Clone, Debug)]
pub struct Rewrite(NewText);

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
    /// If it cannot be read, has over 4 MiB, is named as another format, or has invalid games. The error
    /// then holds their faults, up to about a thousand.
    pub fn formatted(name: &str, script: impl Read) -> Result<Rewrite, Error> {
        let refuse = |error| Error::new(rewrite_failure(RewriteKind::Format, name, &error));
        if has_extension(Path::new(name), "gz")
            || Format::of_file(name).is_some_and(|format| format != Format::Script)
        {
            return Err(refuse(RewriteError::NotAPlainScript));
        }
        let mut bytes = Vec::new();
        script
            .take(FORMATTED_BYTES_LIMIT as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| refuse(RewriteError::Unreadable(error)))?;
        if bytes.len() > FORMATTED_BYTES_LIMIT {
            return Err(refuse(RewriteError::TooLarge(FORMATTED_BYTES_LIMIT)));
        }
        let file = Editable::of(&bytes).ok_or_else(|| refuse(RewriteError::BrokenUtf16))?;
        let read = |Visit { game, .. }: Visit, (text, faults): &mut (String, Vec<Fault>)| {
            text.extend(game.source.text);
            faults.extend(game.program.err().into_iter().flat_map(|fault| Fault::all_in_game(game, fault)));
        };
        let (mut text, mut faults) = (String::new(), Vec::new());
        let input = Input::bytes(name, &bytes).format(Format::Script);
        Interpreter::new().threads(NonZeroUsize::MIN).scan(input, read, |(more_text, more_faults), _| {
            text += &more_text;
            faults.extend(more_faults);
            if faults.len() < MOST_FAULTS_KEPT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let invalid = |faults| Error { faults, ..refuse(RewriteError::Invalid) };
        if !faults.is_empty() {
            return Err(invalid(faults));
        }
        let laid_out = NewText::laid_out(name, &file, text.clone());
        laid_out.map(Rewrite).map_err(|fault| invalid(vec![Fault::in_text(name, &text, fault)]))
    }

    /// The same, for a file.
    ///
    /// # Errors
    /// As for [`Rewrite::formatted`].
    pub fn formatted_file(path: impl AsRef<Path>) -> Result<Rewrite, Error> {
        let name = path.as_ref().to_string_lossy();
        let refuse =
            |error| Error::new(rewrite_failure(RewriteKind::Format, &name, &RewriteError::Unreadable(error)));
        let Rewrite(text) = Rewrite::formatted(&name, std::fs::File::open(&path).map_err(refuse)?)?;
        Ok(Rewrite(NewText { path: path.as_ref().to_owned(), ..text }))
    }

    pub(crate) fn updates(corrections: Corrections) -> impl Iterator<Item = Result<Rewrite, Error>> {
        let refuse =
            |(file, error): (String, _)| Error::new(rewrite_failure(RewriteKind::Update, &file, &error));
        corrections.new_texts().map(move |text| text.map(Rewrite).map_err(refuse))
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Its text as it was read.
    pub fn before(&self) -> &str {
        &self.0.before
    }

    /// Its new text.
    pub fn after(&self) -> &str {
        &self.0.after
    }

    /// The new text in the file's own encoding, with any byte order mark.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// How many claims get a new value.
    pub fn claims(&self) -> u64 {
        self.0.claims
    }

    /// Replaces the file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self) -> Result<(), Error> {
        Ok(replace(&self.0.path, self.bytes())?)
    }
}

impl Interpreter {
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
            part.count(&GameRun { replay: replay.as_ref().unwrap_or(run.replay), ..run });
        };
        let (mut all, mut report) = (Corrections::default(), Report::default());
        self.scan(input.into(), work, |(corrections, part), progress| {
            corrections.into_iter().for_each(|correction| all.add(correction));
            report.add(part, progress)
        });
        Ok((Rewrite::updates(all).collect::<Result<_, _>>()?, report.close(self)))
    }
}
