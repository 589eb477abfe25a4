//! Writes the games played, and replaces no other file's content unasked.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::formats::{Content, Format, Gate, WriteError};
use crate::interpreter::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct Saver {
    /// The file of `--save`.
    kept_in: Option<PathBuf>,
    /// The script that play began with. A file that holds just this loses nothing by being replaced.
    opening: String,
    /// What each file was last given.
    written: HashMap<PathBuf, String>,
    /// The file that the player named last.
    pub last_named: Option<PathBuf>,
}

impl Saver {
    /// Writes at once, so that a bad name is known before there is a game to lose.
    pub fn new(kept_in: Option<PathBuf>, replaces: bool, script: &str) -> Result<Saver, Error> {
        let mut saver = Saver { kept_in: kept_in.clone(), opening: script.to_owned(), ..Saver::default() };
        if let Some(path) = kept_in {
            saver.save(
                &path,
                script,
                replaces,
                "`play FILE --save FILE` goes on with a file that holds just that game, and --force",
            )?;
        }
        Ok(saver)
    }

    pub fn keep(&mut self, script: &str) -> Result<(), Error> {
        self.kept_in.clone().map_or(Ok(()), |path| self.write(&path, script, false, "`save! FILE`"))
    }

    /// `insisting` is how the user can set `replaces`.
    pub fn save(&mut self, path: &Path, script: &str, replaces: bool, insisting: &str) -> Result<(), Error> {
        let name = path.to_string_lossy();
        if !matches!(Format::of_file(&name), None | Some(Format::Script | Format::Transcript)) {
            return Err(Error::new(
                ErrorKind::Usage,
                format!(
                    "play saves scripts, so end the name in .game; `plyscript convert` can then write {name}"
                ),
            ));
        }
        self.write(path, script, replaces, insisting)?;
        self.last_named = Some(path.to_owned());
        Ok(())
    }

    fn write(&mut self, path: &Path, script: &str, replaces: bool, insisting: &str) -> Result<(), Error> {
        let name = std::fs::canonicalize(path).ok();
        let held = name.and_then(|name| self.written.get(&name));
        let state = if held.is_some() { "has been changed by something else" } else { "already exists" };
        let gate = Gate { is_forced: replaces, ..Gate::default() };
        let admitted = gate.admit(path, Content::Edit(held.unwrap_or(&self.opening).as_bytes()));
        let target = admitted.map_err(|failure| match failure.cause {
            WriteError::Refused(_) => {
                Error::new(ErrorKind::Refused, format!("{} {state}; {insisting} replaces it", path.display()))
            }
            _ => failure.into(),
        })?;
        target.write(script.as_bytes())?;
        if let Ok(name) = std::fs::canonicalize(path) {
            self.written.insert(name, script.to_owned());
        }
        Ok(())
    }
}
