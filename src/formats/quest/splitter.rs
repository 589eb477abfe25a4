//! Finds the outermost objects of a JSON text.

use crate::formats::sections::Sections;
use crate::formats::{Splitter, Step};
use crate::text::blank_length;

#[derive(Default)]
pub(super) struct ObjectSplitter {
    /// A section is a list of games, so the reader can tell if the file ends inside one.
    lists: Sections<()>,
    offset: u64,
    open_braces: usize,
    in_string: bool,
    is_escaped: bool,
    /// A game has ended, and no boundary has said so yet.
    has_ended: bool,
}

impl ObjectSplitter {
    pub fn new(lists: Sections<()>) -> ObjectSplitter {
        ObjectSplitter { lists, ..ObjectSplitter::default() }
    }

    fn between_games(&mut self, bytes: &[u8]) -> Option<Step> {
        match bytes[0] {
            _ if std::mem::take(&mut self.has_ended) => return Some(Step::Boundary),
            b'[' => self.lists.start(self.offset, Some(())),
            b']' => self.lists.start(self.offset, None),
            b',' => {}
            _ => return Some(blank_length(bytes)).filter(|&blank| blank > 0).map(Step::Gap),
        }
        Some(Step::Gap(1))
    }

    /// Takes the bytes up to the end of the object. Stray text before one goes with it, and spoils it.
    fn within_game(&mut self, bytes: &[u8]) -> Step {
        for (at, &byte) in bytes.iter().enumerate() {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'"' => self.in_string = !self.in_string,
                b'\\' => self.is_escaped = self.in_string,
                b'{' if !self.in_string => self.open_braces += 1,
                b'}' if !self.in_string => {
                    self.open_braces = self.open_braces.saturating_sub(1);
                    if self.open_braces == 0 {
                        self.has_ended = true;
                        return Step::Content(at + 1);
                    }
                }
                _ => {}
            }
        }
        Step::Content(bytes.len())
    }
}

impl Splitter for ObjectSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let between = if self.open_braces == 0 { self.between_games(&bytes[..limit]) } else { None };
        let step = between.unwrap_or_else(|| self.within_game(&bytes[..limit]));
        self.offset += step.length();
        step
    }
}
