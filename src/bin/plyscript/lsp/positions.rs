//! Between offsets in bytes and the protocol's lines and columns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What a column counts.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[default]
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl Encoding {
    fn width(self, letter: char) -> usize {
        match self {
            Encoding::Utf8 => letter.len_utf8(),
            Encoding::Utf16 => letter.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Point {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Extent {
    start: Point,
    end: Point,
}

pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    encoding: Encoding,
    /// The offset that `next_point` was last asked for, and its answer.
    reached: (usize, Point),
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str, encoding: Encoding) -> Lines<'a> {
        let ends =
            memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
        Lines {
            text,
            starts: std::iter::once(0).chain(ends.map(|at| at + 1)).collect(),
            encoding,
            reached: (0, Point::default()),
        }
    }

    /// A point past the end of its line, or of the text, is at that end.
    pub fn offset(&self, Point { line, character }: Point) -> usize {
        let start = self.starts.get(line).copied().unwrap_or(self.text.len());
        let mut column = 0;
        let is_there = |letter: char| {
            column += self.encoding.width(letter);
            column > character || matches!(letter, '\n' | '\r')
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |length| start + length)
    }

    /// For offsets that are asked for in order, so that a long line is walked only once.
    pub fn next_point(&mut self, offset: usize) -> Point {
        let (earlier, point) = self.reached;
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (from, column) =
            if line == point.line { (earlier, point.character) } else { (self.starts[line], 0) };
        let width: usize = self.text[from..offset].chars().map(|letter| self.encoding.width(letter)).sum();
        self.reached = (offset, Point { line, character: column + width });
        self.reached.1
    }

    pub fn range(&self, Extent { start, end }: Extent) -> Range<usize> {
        self.offset(start)..self.offset(end).max(self.offset(start))
    }

    pub fn extent(&self, range: Range<usize>) -> Extent {
        let point = |offset: usize| {
            let line = self.starts.partition_point(|&start| start <= offset) - 1;
            let before = &self.text[self.starts[line]..self.text.floor_char_boundary(offset)];
            let character = if before.is_ascii() {
                before.len()
            } else {
                before.chars().map(|letter| self.encoding.width(letter)).sum()
            };
            Point { line, character }
        };
        Extent { start: point(range.start), end: point(range.end) }
    }
}
