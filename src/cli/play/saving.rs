//! Writes the games played, and replaces no other file's content unasked.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::export::replace;
use crate::formats::Format;

pub(super) struct Saver {
    /// The file of `--save`.
    kept_in: Option<PathBuf>,
    /// The script that play began with. A file that holds just this loses nothing by being replaced.
    opening: String,
    written: Vec<PathBuf>,
}

impl Saver {
    /// Writes at once, so that a bad name is known before there is a game to lose.
    pub fn new(kept_in: Option<PathBuf>, replaces: bool, script: &str) -> Result<Saver, Failure> {
        let mut saver = Saver { kept_in: kept_in.clone(), opening: script.to_owned(), written: Vec::new() };
        if let Some(path) = kept_in {
            saver.save(&path, script, replaces, "`play FILE --save FILE` goes on with it, and --force")?;
        }
        Ok(saver)
    }

    pub fn keep(&self, script: &str) -> Result<(), Failure> {
        self.kept_in.as_ref().map_or(Ok(()), |path| Ok(replace(path, script.as_bytes())?))
    }

    pub fn kept_in(&self) -> Option<&Path> {
        self.kept_in.as_deref()
    }

    pub fn last_written(&self) -> Option<PathBuf> {
        self.written.last().cloned()
    }

    /// `insisting` is how the user can set `replaces`.
    pub fn save(
        &mut self,
        path: &Path,
        script: &str,
        replaces: bool,
        insisting: &str,
    ) -> Result<(), Failure> {
        let name = path.to_string_lossy();
        if !matches!(Format::of_file(&name), None | Some(Format::Script | Format::Transcript)) {
            return Err(Failure(format!(
                "play saves scripts, so end the name in .game; `plyscript convert` can then write {name}"
            )));
        }
        if !replaces && !self.written.iter().any(|own| own == path) && self.holds_something_else(path) {
            return Err(Failure(format!("{name} already exists; {insisting} replaces it")));
        }
        crate::cli::interrupt::watch();
        replace(path, script.as_bytes())?;
        self.written.push(path.to_owned());
        Ok(())
    }

    fn holds_something_else(&self, path: &Path) -> bool {
        let Some(file) = fs::metadata(path).ok().filter(|file| file.is_file() && file.len() > 0) else {
            return false;
        };
        file.len() != self.opening.len() as u64
            || !fs::read(path).is_ok_and(|bytes| bytes == self.opening.as_bytes())
    }
}
