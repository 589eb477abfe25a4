//! Files that a run writes whole, such as a report or a picture.

use std::path::{Path, PathBuf};

use super::{Error, Interpreter, Notice};
use crate::archive::Input;
use crate::formats::{AdmittedFile, Content, Gate};
use crate::language::Status;
use crate::search::Cancel;

/// A file that has passed the gate for writes, and waits for the work to be done.
#[derive(Clone, Debug)]
pub struct OutputFile {
    pub(crate) admitted: AdmittedFile,
    cancel: Cancel,
}

impl Interpreter {
    /// The gate of a run of this interpreter over `input`.
    pub(crate) fn gate(&self, input: &Input, is_forced: bool) -> Gate {
        Gate {
            inputs: input.paths().map(|(path, _)| path.to_owned()).collect(),
            reads_standard_input: input.has_standard_input(),
            programs: self.programs().map(|(option, program)| (option, program.command().to_vec())).collect(),
            is_forced,
        }
    }

    /// Decides, before a run over `input` starts, whether a report or a picture may be written to `path`.
    ///
    /// # Errors
    /// If it cannot be written. Unless `force` is set, also if it holds games, or the run uses it.
    pub fn report_file(&self, input: &Input, path: &Path, force: bool) -> Result<OutputFile, Error> {
        self.output_file(input, path, Content::Report, force)
    }

    pub(crate) fn output_file(
        &self,
        input: &Input,
        path: &Path,
        content: Content,
        force: bool,
    ) -> Result<OutputFile, Error> {
        let admitted = self.gate(input, force).admit(path, content)?;
        Ok(OutputFile { admitted, cancel: self.canceller() })
    }
}

impl OutputFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        self.admitted.path()
    }

    /// Writes the file, whole or not at all.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        Ok(self.admitted.write(bytes)?)
    }

    /// Writes what a run that ended with `status` has made. If that is only a part of what was asked, it goes
    /// to a new file beside this one, and `notify` is told where. Gives the path that was written.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn write_result(
        &self,
        bytes: &[u8],
        status: Status,
        notify: impl FnOnce(Notice),
    ) -> Result<PathBuf, Error> {
        let (file, notice) = self.file_for(status);
        file.write(bytes)?;
        if let Some(notice) = notice {
            notify(notice);
        }
        Ok(file.path().to_owned())
    }

    /// The file that takes the result of a run, and what to say once it is written if that is another one.
    /// Input that could not be read may be a slip of the user's, so it costs no older file.
    pub(crate) fn file_for(&self, status: Status) -> (AdmittedFile, Option<Notice>) {
        let is_partial = self.cancel.is_cancelled() || status == Status::Invalid && self.path().exists();
        let file = if is_partial { self.admitted.for_partial_work() } else { self.admitted.clone() };
        let notice = (file.path() != self.path()).then(|| {
            let [asked_for, written] = [self.path(), file.path()].map(Path::display);
            Notice::Change(format!(
                "{asked_for} is left as it was; the work that was finished is in {written}"
            ))
        });
        (file, notice)
    }
}
