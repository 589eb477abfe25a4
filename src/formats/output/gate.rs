//! The one gate that every write to a file passes.
//!
//! A [`Gate`] knows the files that a run uses. Before any work starts, it is asked whether some kind of
//! [`Content`] may take a file's place. Only it hands out an [`AdmittedFile`], and no other file can be written.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::replace::{commit_all, follow_links};
use super::{Replacement, WriteError, WriteFailure};
use crate::formats::detect::starts_with_games;
use crate::formats::losses::lost_parts;
use crate::formats::{
    Format, Losses, Stream, extension, files_in, has_extension, is_game_file, is_name_file,
};
use crate::text::{blank_length, counted};

/// How much of a file's start shows what it holds.
const HEAD_BYTES: usize = 4096;

/// What is to be written.
pub(crate) enum Content<'a> {
    /// If the file is an input, this is asked why the new one may not take its place.
    Games(&'a mut dyn FnMut(&Path) -> Option<WriteRefusal>),
    /// A report, a picture or a page of the manual. It replaces only an earlier one.
    Report,
    /// What a hunt found, where there is no script to add it to. It replaces nothing.
    Scenario,
    /// A new version of the script that has these bytes. It replaces only that.
    Edit(&'a [u8]),
    /// The name file of a WTHOR archive, whose writer sees to it that no archive loses a name.
    Names,
}

const ELSEWHERE: &str = "name another file for the output";

/// Why a file that exists is not replaced. Its words end with another way to go on.
#[derive(Debug, derive_more::Display, derive_more::From)]
pub(crate) enum WriteRefusal {
    #[display("it is read as part of the folder {}; write outside that folder", _0.display())]
    InInputFolder(PathBuf),
    #[display("it is being read as standard input; {ELSEWHERE}")]
    StandardInput,
    /// It is named in the command of this option.
    #[display("it is named in {_0}; {ELSEWHERE}")]
    PartOfProgram(&'static str),
    #[display("it is a WTHOR name file; {ELSEWHERE}")]
    NameFile,
    /// It is a link to this WTHOR archive, whose name files are other ones than the link's.
    #[display("it is a link to {}, whose names are kept beside it; name that file", _0.display())]
    LinkToArchive(PathBuf),
    /// It is an input, and no games are written.
    #[display("it is an input; {ELSEWHERE}")]
    Input,
    #[from]
    #[display("it is an input, and would lose {_0}; {ELSEWHERE}")]
    WouldLose(Shortfall),
    /// It reads well in its own encoding, and `--encoding` would change its letters.
    #[display(
        "it is an input that needs no --encoding, and would have its letters garbled; \
         convert the files that do need it by themselves first"
    )]
    WouldGarble,
    #[display("it holds games; {ELSEWHERE}")]
    HoldsGames,
    #[display("it already holds something else; {ELSEWHERE}")]
    HoldsSomethingElse,
}

/// What a new file would lack of the input that it replaces.
#[derive(Debug, derive_more::Display)]
pub(crate) enum Shortfall {
    /// So many games are not selected.
    #[display("{} that the selection leaves out", counted(*_0, "game"))]
    Unselected(u64),
    /// So many have a fault, and would be left out.
    #[display("{} with a fault, which `check` shows", counted(*_0, "game"))]
    Faulty(u64),
    #[display("the moves after --ply or --empties")]
    CutShort,
    /// They would be replaced by the moves that they make.
    #[display("its `auto` statements, for the moves that they make")]
    AutoStatements,
    /// The format cannot hold these, or the reader does not keep them.
    #[display("what plyscript cannot write back as {_0} ({})", lost_parts(_1))]
    Parts(Format, Losses),
    /// The output is not the input's games at all.
    #[display("its games")]
    Everything,
}

/// The files that a run uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    /// The files and folders that are named as inputs.
    pub inputs: Vec<PathBuf>,
    pub reads_standard_input: bool,
    /// The words of each program's command, with the option that gave it.
    pub programs: Vec<(&'static str, Vec<String>)>,
    /// The user insists, which lifts every refusal.
    pub is_forced: bool,
}

impl Gate {
    /// Decides whether `content` may be written to `path`, and finds out whether the system allows it.
    pub fn admit(&self, path: &Path, content: Content) -> Result<AdmittedFile, WriteFailure> {
        let is_read =
            matches!(content, Content::Edit(_) | Content::Names) || self.named_input(path).is_some();
        // A pipe, a device or an open descriptor is added to, and an empty file has nothing to lose.
        let has_something_to_lose = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
            && follow_links(path).1.is_none();
        let is_guarded = has_something_to_lose && !self.is_forced;
        let target = AdmittedFile {
            path: path.to_owned(),
            as_read: Version::of(path).filter(|_| is_read),
            is_guarded,
        };
        if is_guarded && let Some(refusal) = self.refusal(path, content) {
            return Err(WriteFailure::of(Some(path), refusal));
        }
        drop(target.open()?);
        Ok(target)
    }

    /// The input that is this file, as it was named.
    pub fn named_input(&self, path: &Path) -> Option<&Path> {
        self.inputs.iter().find(|input| is_same_file(input, path)).map(PathBuf::as_path)
    }

    fn refusal(&self, path: &Path, content: Content) -> Option<WriteRefusal> {
        if let Some(&(option, _)) = self.programs.iter().find(|(_, words)| names_file(words, path)) {
            return Some(WriteRefusal::PartOfProgram(option));
        }
        let input = self.named_input(path);
        match content {
            Content::Names => None,
            Content::Edit(old) => (!has_bytes(path, old)).then_some(WriteRefusal::HoldsSomethingElse),
            _ if let Some(refusal) = self.unnamed_use(path) => Some(refusal),
            Content::Games(refusal_of) => refusal_of(input?),
            Content::Report | Content::Scenario if input.is_some() => Some(WriteRefusal::Input),
            Content::Report | Content::Scenario => {
                let head = head_of(path);
                if holds_games(path, &head) {
                    return Some(WriteRefusal::HoldsGames);
                }
                let replaces_a_report = matches!(content, Content::Report) && is_a_report(path, &head);
                (!replaces_a_report).then_some(WriteRefusal::HoldsSomethingElse)
            }
        }
    }

    /// How the run may come to read a file that the user has not named as an input.
    fn unnamed_use(&self, path: &Path) -> Option<WriteRefusal> {
        let holds_it = |folder: &&PathBuf| {
            folder.is_dir() && files_in(folder, is_game_file).flatten().any(|file| is_same_file(&file, path))
        };
        let is_standard_input = || {
            let handles = same_file::Handle::stdin().ok().zip(same_file::Handle::from_path(path).ok());
            handles.is_some_and(|(input, file)| input == file)
        };
        if [path, &follow_links(path).0].iter().any(|path| is_name_file(&path.to_string_lossy())) {
            Some(WriteRefusal::NameFile)
        } else if self.reads_standard_input && is_standard_input() {
            Some(WriteRefusal::StandardInput)
        } else {
            self.inputs.iter().find(holds_it).cloned().map(WriteRefusal::InInputFolder)
        }
    }
}

/// Comparing opens both, which would take bytes from a pipe, so only plain files are compared.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// A file may be a whole word of a command, or a part of one such as `--book=FILE` or a shell's `-c 'run FILE'`.
fn names_file(words: &[String], path: &Path) -> bool {
    let parts = words.iter().flat_map(|word| word.split([' ', '=', ';', '<', '|', '&', '"', '\'']));
    words.iter().map(String::as_str).chain(parts).any(|name| is_same_file(Path::new(name), path))
}

fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    let has_length = fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64);
    has_length && fs::read(path).is_ok_and(|held| held == bytes)
}

fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if let Ok(file) = File::open(path) {
        let (text, _) = Stream::new(file).decoded(None);
        // What could not be read shows nothing, and so is not taken for a report.
        let _ = text.into_reader().take(HEAD_BYTES as u64).read_to_end(&mut head);
    }
    head
}

fn holds_games(path: &Path, head: &[u8]) -> bool {
    [path, &follow_links(path).0].iter().any(|path| starts_with_games(head, &path.to_string_lossy()))
}

/// Whether a file that holds no games is markup, or is named as a report, a picture or a page of the manual.
fn is_a_report(path: &Path, head: &[u8]) -> bool {
    let named_as = extension(&follow_links(path).0.to_string_lossy());
    head[blank_length(head)..].starts_with(b"<")
        || matches!(named_as.as_deref(), Some("xml" | "svg" | "html" | "htm" | "1"))
}

/// What tells whether a file has been changed.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
}

impl Version {
    fn of(path: &Path) -> Option<Version> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Version { length: file.len(), modified: file.modified().ok() })
    }
}

/// A file that may be written.
#[derive(Clone, Debug)]
pub(crate) struct AdmittedFile {
    path: PathBuf,
    /// If the new file is made from the old one, what that was. A change made meanwhile would be lost.
    as_read: Option<Version>,
    /// It holds something, and the user has not insisted.
    is_guarded: bool,
}

impl AdmittedFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a part of the job must not take the file's place. Input that could not be read may be a slip
    /// of the user's, such as a mistyped name, and that must not cost an older file.
    pub fn needs_the_whole_job(&self) -> bool {
        self.is_guarded
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteFailure> {
        commit_all(vec![self.filled_with(bytes)?])
    }

    /// Nothing changes until the result is committed.
    pub fn open(&self) -> Result<Replacement, WriteFailure> {
        Replacement::new(self).map_err(|error| WriteFailure::of(Some(&self.path), error))
    }

    pub(super) fn filled_with(&self, bytes: &[u8]) -> Result<Replacement, WriteFailure> {
        let mut file = self.open()?;
        file.write_all(bytes).map_err(|error| WriteFailure::of(Some(&self.path), error))?;
        Ok(file)
    }

    pub(super) fn check_unchanged(&self) -> Result<(), WriteError> {
        match self.as_read {
            Some(version) if Version::of(&self.path) != Some(version) => Err(WriteError::Changed),
            _ => Ok(()),
        }
    }

    /// A new file beside this one, such as `set.partial.game`, for the finished part of work that stopped
    /// short. A pipe or a device has nothing to lose, and takes that part itself.
    pub fn for_partial_work(&self) -> AdmittedFile {
        if self.path.exists() && !self.path.is_file() || follow_links(&self.path).1.is_some() {
            return self.clone();
        }
        let packing = if has_extension(&self.path, "gz") { ".gz" } else { "" };
        let plain = if packing.is_empty() { self.path.clone() } else { self.path.with_extension("") };
        let kind = plain.extension().unwrap_or_default().to_string_lossy();
        let numbers = std::iter::once(String::new()).chain((2_u32..).map(|number| format!("-{number}")));
        let mut paths =
            numbers.map(|number| plain.with_extension(format!("partial{number}.{kind}{packing}")));
        let path = paths.find(|path| fs::symlink_metadata(path).is_err()).expect("the numbers have no end");
        AdmittedFile { path, as_read: None, is_guarded: false }
    }
}
