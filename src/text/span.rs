//! Places in a game's text, and in the file around it.

use std::ops::Range;
use std::sync::OnceLock;

/// A range of bytes within one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// For a statement that has no place in a text, and must come after all of its comments.
    pub const LAST: Span = Span { start: u32::MAX, end: u32::MAX };

    /// The size limit on a game keeps offsets far below `u32::MAX`.
    #[inline]
    pub const fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// The place of `part`, which must be a slice of `text`.
    pub fn of(part: &str, text: &str) -> Span {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + part.len())
    }

    /// The character at an offset, or nothing at the end of the text.
    pub fn of_character(text: &str, offset: usize) -> Span {
        Span::new(offset, offset + text[offset..].chars().next().map_or(0, char::len_utf8))
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub const fn through(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// A place in a file. Lines and columns count characters from 1; the offset counts UTF-8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub offset: u64,
    pub line: u64,
    pub column: u64,
    after_carriage_return: bool,
}

impl Origin {
    pub const START: Origin = Origin { offset: 0, line: 1, column: 1, after_carriage_return: false };

    /// Moves to the end of `bytes`, which are UTF-8 and begin here. LF, CRLF and CR each end a line.
    pub fn advance(&mut self, bytes: &[u8]) {
        let Some(&last) = bytes.last() else { return };
        let mut line_start = 0;
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let follows_return = if at == 0 { self.after_carriage_return } else { bytes[at - 1] == b'\r' };
            self.line += u64::from(bytes[at] == b'\r' || !follows_return);
            self.column = 1;
            line_start = at + 1;
        }
        let starts_a_character = |byte: &&u8| **byte & 0xc0 != 0x80;
        self.column += bytes[line_start..].iter().filter(starts_a_character).count() as u64;
        self.offset += bytes.len() as u64;
        self.after_carriage_return = last == b'\r';
    }
}

/// How many lines end in `text`.
pub(crate) fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// One game as it stands in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub file: &'a str,
    /// The game's number in the file, from 1.
    pub number: u64,
    pub origin: Origin,
    pub bytes: &'a [u8],
    /// `None` in a binary file, and for a fault of the file as a whole.
    pub text: Option<&'a str>,
}

impl<'a> Source<'a> {
    /// A text that is all there is of its file.
    pub fn whole(file: &'a str, text: &'a str) -> Source<'a> {
        Source { file, number: 1, origin: Origin::START, bytes: text.as_bytes(), text: Some(text) }
    }
}

/// Finds the lines and columns of one game's spans, quickly and in any order. For a long text it keeps
/// the places at even steps, from the first time that they are needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(OnceLock<Vec<Origin>>);

impl Places {
    const STEP: usize = 1024;

    /// Where a span of `source` starts. In a binary file only the offset means anything.
    pub fn locate(&self, source: &Source, span: Span) -> Origin {
        let start = span.start as usize;
        let mut origin = source.origin;
        let Some(text) = source.text else {
            return Origin { offset: origin.offset + start as u64, ..origin };
        };
        if start >= Places::STEP {
            let steps = self.0.get_or_init(|| {
                let ends = text.as_bytes().chunks(Places::STEP).map(|chunk| {
                    origin.advance(chunk);
                    origin
                });
                ends.collect()
            });
            origin = steps[start / Places::STEP - 1];
        }
        origin.advance(&text.as_bytes()[start - start % Places::STEP..start]);
        origin
    }
}
