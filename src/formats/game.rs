//! One game as its reader leaves it, before any move is played.

use std::path::Path;

use super::Format;
use super::wthor::NameFiles;
use crate::language::{Program, RawFault, print_program};
use crate::text::{Origin, Places, Source};

#[derive(Clone, Copy)]
pub(crate) struct ReadGame<'a> {
    pub source: Source<'a>,
    /// `None` if the file could not be read far enough to tell.
    pub format: Option<Format>,
    /// The error is what makes the game invalid.
    pub program: Result<&'a Program, &'a RawFault>,
    /// What the numbers in a WTHOR record stand for.
    pub names: Option<&'a NameFiles>,
    /// The file on disk that it was read from, which may be a zip file. Unlike the source's name, it can be opened.
    pub path: Option<&'a Path>,
}

impl<'a> ReadGame<'a> {
    /// A game that was not read from a file on disk.
    pub fn new(
        source: Source<'a>,
        format: Option<Format>,
        program: Result<&'a Program, &'a RawFault>,
    ) -> Self {
        ReadGame { source, format, program, names: None, path: None }
    }

    /// Whether this stands for a file that gave no game at all.
    pub fn is_whole_file(&self) -> bool {
        self.source.bytes.is_empty() && self.source.number == 1
    }

    /// Whether it is such a file, and has a fault in place of a game.
    pub fn is_unread_file(&self) -> bool {
        self.is_whole_file() && self.program.is_err()
    }

    /// The game's text, if it is a script.
    pub fn script(&self) -> Option<&str> {
        self.source.text.filter(|_| self.format == Some(Format::Script))
    }

    /// The line on which the game starts, or one of its cases. A binary file has none.
    pub fn line_of(&self, case: Option<u32>, places: &Places) -> Option<u64> {
        let head = self.program.map(|program| program.head_of(case)).unwrap_or_default();
        self.source.text.map(|_| places.locate(&self.source, head).line)
    }

    pub fn stored(&self) -> StoredGame {
        let Source { file, number, origin, bytes, text } = self.source;
        StoredGame {
            program: self.program.cloned().map_err(RawFault::clone),
            format: self.format,
            file: file.to_owned(),
            number,
            origin,
            bytes: bytes.to_vec(),
            text: text.map(str::to_owned),
        }
    }
}

/// A copy that outlives the reader's buffers.
#[derive(Debug)]
pub(crate) struct StoredGame {
    program: Result<Program, RawFault>,
    format: Option<Format>,
    file: String,
    number: u64,
    origin: Origin,
    bytes: Vec<u8>,
    text: Option<String>,
}

impl StoredGame {
    /// A game that a job has built, with the script that it prints as. Faults call that `name`.
    pub fn built(name: &str, mut program: Program, commented: Option<&str>) -> StoredGame {
        let text = print_program(&mut program, commented);
        ReadGame::new(Source::whole(name, &text), Some(Format::Script), Ok(&program)).stored()
    }
    pub fn get(&self) -> ReadGame<'_> {
        let StoredGame { program, format, file, number, origin, bytes, text } = self;
        let source = Source { file, number: *number, origin: *origin, bytes, text: text.as_deref() };
        ReadGame::new(source, *format, program.as_ref())
    }
}
