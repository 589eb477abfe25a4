//! Finds each `game` that starts a statement, so that games can be parsed apart and in parallel.

use crate::formats::{Splitter, Step};
use crate::language::{Region, Scanner};
use crate::text::blank_length;

/// A script's games tile its file: a comment goes with the game above it, or else with the first.
#[derive(Default)]
pub(crate) struct ScriptSplitter {
    scanner: Scanner,
    in_statement: bool,
    has_statement: bool,
}

impl Splitter for ScriptSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let mut at = 0;
        while at < limit {
            let is_first = !self.in_statement;
            if is_first {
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
            }
            let region = self.scanner.take(bytes[at]);
            self.has_statement |= is_first && region != Region::Comment && bytes[at] != b';';
            self.in_statement =
                region != Region::Code || !matches!(bytes[at], b'\n' | b'\r' | b';' | b'{' | b'}');
            at += 1;
        }
        Step::Content(at)
    }
}

fn starts_game(bytes: &[u8]) -> bool {
    bytes.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"game"))
        && !bytes.get(4).is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
}

/// The text of each game of a script, in order. Together they are the whole script.
pub fn games_in(text: &str) -> Vec<&str> {
    let mut splitter = ScriptSplitter::default();
    let mut games = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while at < text.len() {
        match splitter.step(&text.as_bytes()[at..], text.len() - at) {
            Step::Content(length) | Step::Gap(length) => at += length,
            Step::Boundary => games.push(&text[std::mem::replace(&mut start, at)..at]),
        }
    }
    games.extend((start < at).then(|| &text[start..]));
    games
}
