//! Finds the games of a PGN file, where blank lines and closing results are both optional.

use super::moves::leading_number;
use crate::formats::{Splitter, Step};
use crate::text::{blank_length, line_length};

/// More tags than this in one game are not compared with each other.
const NAMES_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct PgnSplitter {
    /// The tag names of this game, hashed.
    names: Vec<u64>,
    has_moves: bool,
    in_comment: bool,
    open_variations: usize,
}

/// The length of the `[Name "value"]` that `bytes` begin with. Real values hold bare quotes, so
/// only a quote followed by `]` ends one.
#[inline]
pub(super) fn tag_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(b']', b'\n', b'\r', &bytes[at..])?;
        if bytes[at] != b']' {
            return None;
        }
        let before = bytes[..at].trim_ascii_end().strip_suffix(b"\"");
        at += 1;
        let is_escaped =
            |before: &[u8]| before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        if before.is_some_and(|before| !is_escaped(before) || line_length(&bytes[at..]) == 0) {
            return Some(at);
        }
    }
}

impl PgnSplitter {
    fn boundary(&mut self) -> Step {
        self.names.clear();
        (self.has_moves, self.in_comment, self.open_variations) = (false, false, 0);
        Step::Boundary
    }

    fn tag(&mut self, bytes: &[u8]) -> Step {
        let name = bytes[1..].trim_ascii_start().iter().take_while(|&&byte| byte > b'"');
        let name =
            name.fold(0u64, |hash, byte| hash.wrapping_mul(131) ^ u64::from(byte.to_ascii_lowercase()));
        if self.has_moves || self.names.contains(&name) {
            return self.boundary();
        }
        if self.names.len() < NAMES_KEPT {
            self.names.push(name);
        }
        self.in_comment = false;
        Step::Content(tag_length(bytes).unwrap_or_else(|| line_length(bytes)))
    }

    /// Takes the rest of a line of moves, up to any tag.
    fn moves(&mut self, bytes: &[u8]) -> Step {
        let line = &bytes[..line_length(bytes)];
        let has_marks =
            memchr::memchr3(b'{', b'(', b')', line).or_else(|| memchr::memchr2(b'[', b';', line)).is_some();
        if !self.in_comment && !has_marks {
            self.has_moves = true;
            return Step::Content(line.len());
        }
        for (at, byte) in line.iter().enumerate() {
            match byte {
                b'}' => self.in_comment = false,
                _ if self.in_comment => {}
                b'{' => self.in_comment = true,
                b'(' => self.open_variations += 1,
                b')' => self.open_variations = self.open_variations.saturating_sub(1),
                b'[' if tag_length(&line[at..]).is_some() => return Step::Content(at),
                b';' => break,
                _ => self.has_moves |= byte.is_ascii_graphic(),
            }
        }
        Step::Content(line.len())
    }
}

impl Splitter for PgnSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let blank = blank_length(&bytes[..limit]);
        let is_outside = !self.in_comment && self.open_variations == 0;
        match bytes[0] {
            _ if blank > 0 => Step::Gap(blank),
            // A whole tag ends a comment that was left open, so that one game cannot hide the rest.
            b'[' if !self.in_comment || tag_length(bytes) == Some(line_length(bytes)) => self.tag(bytes),
            b'%' | b';' | b'#' if !self.in_comment => Step::Gap(line_length(bytes)),
            b'{' if self.names.is_empty() && !self.has_moves && bytes[..limit].contains(&b'}') => {
                Step::Gap(memchr::memchr(b'}', bytes).map_or(0, |end| end + 1))
            }
            b'1' if self.has_moves
                && is_outside
                && leading_number(bytes) == Some(b"1")
                && !bytes.starts_with(b"1..") =>
            {
                self.boundary()
            }
            _ => self.moves(bytes),
        }
    }
}
