//! Finds each `game` that starts a statement, so that games can be parsed apart and in parallel.

use crate::source::{Splitter, Step, blank_length};

/// A script's games tile its file: a comment goes with the game above it, or else with the first.
#[derive(Default)]
pub(crate) struct ScriptSplitter {
    within: Within,
    has_statement: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Gap,
    Statement,
    String,
    Escape,
    Comment,
}

impl Splitter for ScriptSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let mut at = 0;
        while at < limit {
            if self.within == Within::Gap {
                at += blank_length(&bytes[at..limit]);
                if at == limit {
                    break;
                }
                if self.has_statement && starts_game(&bytes[at..]) {
                    if at > 0 {
                        break;
                    }
                    self.has_statement = false;
                    return Step::Boundary;
                }
                self.has_statement |= !matches!(bytes[at], b'#' | b';');
            }
            self.within = match (self.within, bytes[at]) {
                (_, b'\n' | b'\r') => Within::Gap,
                (Within::Comment, _) => Within::Comment,
                (Within::String, b'"') => Within::Statement,
                (Within::String, b'\\') => Within::Escape,
                (Within::String | Within::Escape, _) | (_, b'"') => Within::String,
                (_, b'#') => Within::Comment,
                (_, b';' | b'{' | b'}') => Within::Gap,
                _ => Within::Statement,
            };
            at += 1;
        }
        Step::Content(at)
    }
}

fn starts_game(bytes: &[u8]) -> bool {
    bytes.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"game"))
        && !bytes.get(4).is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
}
