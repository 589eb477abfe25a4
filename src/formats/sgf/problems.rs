//! A collection of problems: one tree with no move at its root, and a position set up in each variation.
//!
//! Each variation is cut out as a game of its own, so a collection may be of any size.

use encoding_rs::{Encoding, UTF_8};

use crate::formats::properties::TreeSplitter;
use crate::formats::sections::Sections;
use crate::formats::{Splitter, Step};
use crate::language::{FileFlaw, RawFault};
use crate::text::{Span, decode};

/// What stands in a collection before its first problem.
pub(super) struct SharedRoot {
    /// As a game by itself. `None` if it could not be decoded.
    text: Option<String>,
    pub charset: Option<&'static Encoding>,
}

impl SharedRoot {
    pub fn text(&self) -> Result<&str, RawFault> {
        self.text
            .as_deref()
            .ok_or_else(|| FileFlaw::Undecodable(self.charset.unwrap_or(UTF_8).name()).at(Span::new(0, 1)))
    }
}

pub(super) struct ProblemSplitter {
    games: TreeSplitter,
    collections: Sections<SharedRoot>,
    is_in_collection: bool,
    offset: u64,
}

impl ProblemSplitter {
    pub fn new(games: TreeSplitter, collections: Sections<SharedRoot>) -> ProblemSplitter {
        ProblemSplitter { games, collections, is_in_collection: false, offset: 0 }
    }

    fn enter(&mut self, root: Option<SharedRoot>) {
        self.is_in_collection = root.is_some();
        self.games.inherited_charset = root.as_ref().and_then(|root| root.charset);
        self.collections.start(self.offset, root);
    }

    fn next_step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if self.is_in_collection && self.games.is_outside_games() && bytes[0] == b')' {
            self.enter(None);
            return Step::Gap(1);
        }
        if !self.is_in_collection
            && self.games.is_between_games()
            && let Some(length) = root_length(bytes)
        {
            let charset = (self.games.charset_of)(bytes);
            let decoded = decode(&bytes[..length], charset.unwrap_or(UTF_8));
            self.enter(Some(SharedRoot {
                text: decoded.misfit.is_none().then(|| format!("{})", decoded.text)),
                charset,
            }));
            return Step::Gap(length);
        }
        self.games.step(bytes, limit)
    }
}

impl Splitter for ProblemSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let step = self.next_step(bytes, limit);
        self.offset += step.length();
        step
    }

    fn has_passed_comments(&self) -> bool {
        self.games.has_passed_comments()
    }
}

/// Where the first variation opens, if `bytes` begin a tree in which that sets pieces up before any move is made.
fn root_length(bytes: &[u8]) -> Option<usize> {
    /// A longer root may not all be in sight.
    const LONGEST: usize = 16 << 10;
    let mut first_variation = None;
    let mut at = 1;
    let bytes = bytes.get(..bytes.len().min(LONGEST)).filter(|bytes| bytes[0] == b'(')?;
    loop {
        let name_start = at;
        at += bytes.get(at..)?.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match (&bytes[name_start..at], *bytes.get(at)?) {
            (b"B" | b"W", _) | (_, b')') => return None,
            (b"AB" | b"AW", _) if first_variation.is_some() => return first_variation,
            (_, b'(') if first_variation.replace(at).is_some() => return None,
            (_, b'[') => {
                while *bytes.get(at)? != b']' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
            }
            _ => {}
        }
        at += 1;
    }
}
