//! Finds the games of a PGN file, where blank lines and closing results are both optional.

use super::reader::is_result;
use super::tags::tag_length;
use crate::formats::{Splitter, Step};
use crate::text::{blank_length, count_line_ends, line_length};

/// More tags than this in one game are not compared with each other.
const NAMES_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct PgnSplitter {
    /// The tag names of this game, hashed.
    names: Vec<u64>,
    after_blank_line: bool,
    has_moves: bool,
    has_result: bool,
    in_comment: bool,
    open_variations: usize,
    has_passed_comments: bool,
}

/// The hash of the name of the tag that `bytes` begin with.
fn name_of(bytes: &[u8]) -> u64 {
    let start =
        if bytes.get(1).is_some_and(u8::is_ascii_alphabetic) { 1 } else { 1 + blank_length(&bytes[1..]) };
    let name = bytes[start..].iter().take_while(|byte| matches!(byte, b'#'..=b'~'));
    name.fold(0, |hash, byte| hash.wrapping_mul(131) ^ u64::from(byte.to_ascii_lowercase()))
}

/// How much of a line can only be moves and their numbers. This is nearly all of any file.
fn plain_length(line: &[u8]) -> usize {
    const BLOCK: usize = 16;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b' ') | (byte == b'.');
    // Without a branch for each byte, a block is tested at once.
    let blocks = line
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .take_while(|block| block.iter().fold(true, |all, &byte| all & is_plain(byte)));
    let start = BLOCK * blocks.count();
    match line[start..].iter().position(|&byte| !is_plain(byte)) {
        Some(other) => {
            line[..start + other].iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1)
        }
        None => line.len(),
    }
}

impl PgnSplitter {
    fn boundary(&mut self) -> Step {
        self.names.clear();
        self.has_moves = false;
        self.has_result = false;
        self.in_comment = false;
        self.open_variations = 0;
        Step::Boundary
    }

    fn tag(&mut self, bytes: &[u8]) -> Step {
        if self.has_moves {
            return self.boundary();
        }
        let name = name_of(bytes);
        let length = tag_length(bytes).unwrap_or_else(|| line_length(bytes));
        if self.names.contains(&name) && self.starts_again(name, &bytes[length..]) {
            return self.boundary();
        }
        if self.names.len() < NAMES_KEPT {
            self.names.push(name);
        }
        self.in_comment = false;
        self.after_blank_line = false;
        Step::Content(length)
    }

    /// Whether a repeated tag begins the header of another game, after one with no moves. Edax repeats
    /// `Date` within one header.
    #[cold]
    fn starts_again(&self, name: u64, rest: &[u8]) -> bool {
        let next = &rest[blank_length(rest)..];
        let next_is_repeated =
            next.starts_with(b"[") && name_of(next) != name && self.names.contains(&name_of(next));
        let is_first = self.names.first() == Some(&name);
        match self.after_blank_line {
            true => is_first || self.names.last() != Some(&name),
            false => is_first && next_is_repeated,
        }
    }

    /// Takes the rest of a line of moves, up to any tag or any move after the result.
    fn moves(&mut self, bytes: &[u8]) -> Step {
        let line = &bytes[..line_length(bytes)];
        let mut at = if self.in_comment || self.has_result { 0 } else { plain_length(line) };
        self.has_moves |= at > 0;
        while let Some(&byte) = line.get(at) {
            match byte {
                b'}' => self.in_comment = false,
                _ if self.in_comment => {}
                b'{' => self.in_comment = true,
                b'(' => self.open_variations += 1,
                b')' => self.open_variations = self.open_variations.saturating_sub(1),
                b'[' if tag_length(&line[at..]).is_some() => return Step::Content(at),
                b';' | b'#' | b'%' => break,
                _ if let blank @ 1.. = blank_length(&line[at..]) => at += blank - 1,
                _ => {
                    let ends =
                        |&end: &usize| b"{}()[;".contains(&line[end]) || blank_length(&line[end..]) > 0;
                    let word = &line[at..(at + 1..line.len()).find(ends).unwrap_or(line.len())];
                    let is_result =
                        !word[0].is_ascii_alphabetic() && str::from_utf8(word).is_ok_and(is_result);
                    if self.has_result
                        && !is_result
                        && self.open_variations == 0
                        && word[0].is_ascii_alphanumeric()
                    {
                        return if at > 0 { Step::Content(at) } else { self.boundary() };
                    }
                    self.has_moves = true;
                    self.has_result |= is_result && self.open_variations == 0;
                    at += word.len() - 1;
                }
            }
            at += 1;
        }
        Step::Content(line.len())
    }

    fn pass_comment(&mut self, length: usize) -> Step {
        self.has_passed_comments = true;
        Step::Gap(length)
    }

    /// The length of a comment that stands above a game's tags, and so is the file's.
    fn comment_on_the_file(&self, bytes: &[u8]) -> Option<usize> {
        let length = memchr::memchr(b'}', bytes).filter(|_| self.names.is_empty() && !self.has_moves)? + 1;
        matches!(bytes[length + blank_length(&bytes[length..])..], [] | [b'[' | b'{', ..]).then_some(length)
    }
}

impl Splitter for PgnSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let blank = blank_length(&bytes[..limit]);
        let is_outside = !self.in_comment && self.open_variations == 0;
        match bytes {
            _ if blank > 0 => {
                self.after_blank_line |= blank > 1 && !self.has_moves && count_line_ends(&bytes[..blank]) > 1;
                Step::Gap(blank)
            }
            // A whole tag ends a comment that was left open, so that one game cannot hide the rest.
            [b'[', ..] if !self.in_comment || tag_length(bytes) == Some(line_length(bytes)) => {
                self.tag(bytes)
            }
            [b';', ..] if self.has_moves && is_outside && !self.has_result => {
                Step::Content(line_length(bytes))
            }
            [b'%' | b';' | b'#', ..] if !self.in_comment => self.pass_comment(line_length(bytes)),
            [b'{', ..] if let Some(length) = self.comment_on_the_file(&bytes[..limit]) => {
                self.pass_comment(length)
            }
            [b'1', b'.' | b' ', rest @ ..]
                if self.has_moves && is_outside && !rest.trim_ascii_start().starts_with(b".") =>
            {
                self.boundary()
            }
            _ => self.moves(bytes),
        }
    }

    fn has_passed_comments(&self) -> bool {
        self.has_passed_comments
    }
}
