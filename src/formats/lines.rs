//! Finds the games of formats that start each on a new line.

use super::{Splitter, Step};
use crate::text::{blank_length, line_length};

pub(super) struct LineSplitter<C, G> {
    is_comment: C,
    starts_game: G,
    /// Whether the rest of this line is content, once its start has been looked at.
    in_content: Option<bool>,
    has_passed_comments: bool,
}

impl<C: Fn(&[u8]) -> bool, G: FnMut(&[u8]) -> bool> LineSplitter<C, G> {
    /// Both tests are given the text from a line's first character that is not blank.
    pub fn new(is_comment: C, starts_game: G) -> Self {
        LineSplitter { is_comment, starts_game, in_content: None, has_passed_comments: false }
    }
}

impl<C: Fn(&[u8]) -> bool, G: FnMut(&[u8]) -> bool> Splitter for LineSplitter<C, G> {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if let Some(is_content) = self.in_content {
            let length = line_length(&bytes[..limit]);
            self.in_content = (length == limit).then_some(is_content);
            return if is_content { Step::Content(length) } else { Step::Gap(length) };
        }
        let blank = blank_length(&bytes[..limit]);
        if blank > 0 {
            return Step::Gap(blank);
        }
        let is_content = !(self.is_comment)(bytes);
        self.in_content = Some(is_content);
        // A sheet's borders are passed over too, but they say nothing.
        self.has_passed_comments |= !is_content && matches!(bytes[0], b'#' | b'%' | b'/');
        if is_content && (self.starts_game)(bytes) { Step::Boundary } else { self.step(bytes, limit) }
    }

    fn has_passed_comments(&self) -> bool {
        self.has_passed_comments
    }
}

/// For a format with one game to a file.
pub(super) fn whole_file() -> impl Splitter {
    LineSplitter::new(|_| false, |_| false)
}
