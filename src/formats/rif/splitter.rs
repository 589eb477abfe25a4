//! Finds the games of a RIF file, and keeps the rows of its tables as they go by.

use std::sync::PoisonError;

use memchr::{memchr, memmem};

use super::Databases;
use super::tables::{Database, Table};
use crate::formats::{Splitter, Step};

/// Where a `<` starts no tag.
const VERBATIM: [(&[u8], &[u8]); 2] = [(b"<!--", b"-->"), (b"<![CDATA[", b"]]>")];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Outside,
    InGame,
    AfterGame,
}

pub(super) struct RifSplitter {
    databases: Databases,
    place: Section,
    games: u64,
    /// What ends the comment or CDATA section that is open.
    closer: Option<&'static [u8]>,
}

impl RifSplitter {
    pub fn new(databases: Databases) -> RifSplitter {
        RifSplitter { databases, place: Section::Outside, games: 0, closer: None }
    }

    fn taking(&self, length: usize) -> Step {
        if self.place == Section::Outside { Step::Gap(length) } else { Step::Content(length) }
    }

    /// Takes note of a tag that is not in a game.
    fn pass(&mut self, name: &[u8], tag: &[u8]) {
        let mut databases = self.databases.write().unwrap_or_else(PoisonError::into_inner);
        let database = databases.last_mut().expect("there is one from the start");
        match (name, Table::of_element(name)) {
            (b"game", _) => (self.place, self.games) = (Section::InGame, self.games + 1),
            (b"database", _) if !tag.ends_with(b"/>") => databases.push(Database::opened_after(self.games)),
            (b"/database", _) => database.is_open = false,
            // Games are read while the file is cut, so a later row would reach only some of them.
            (_, Some(table)) if database.games_before == self.games => {
                database.add(table, &String::from_utf8_lossy(tag))
            }
            _ => {}
        }
    }
}

impl Splitter for RifSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if let Some(closer) = self.closer {
            let end = memmem::find(bytes, closer).map(|at| at + closer.len());
            self.closer = self.closer.filter(|_| end.is_none());
            return self.taking(end.unwrap_or(limit));
        }
        let name =
            bytes[1..].split(|&byte| byte.is_ascii_whitespace() || byte == b'>').next().unwrap_or_default();
        let name = if bytes[0] == b'<' { name } else { &[] };
        let is_outer = matches!(name, b"game" | b"/games" | b"/database" | b"database" | b"?xml");
        if self.place == Section::AfterGame || self.place == Section::InGame && is_outer {
            self.place = Section::Outside;
            return Step::Boundary;
        } else if let Some((opener, closer)) = VERBATIM.iter().find(|(opener, _)| bytes.starts_with(opener)) {
            self.closer = Some(closer);
            return self.taking(opener.len());
        }
        let next_tag = memchr(b'<', &bytes[1..]).map_or(bytes.len(), |at| at + 1);
        if name.is_empty() {
            return self.taking(next_tag.min(limit));
        }
        let tag = &bytes[..tag_length(&bytes[..next_tag])];
        match self.place {
            Section::Outside => self.pass(name, tag),
            _ if name == b"/game" => self.place = Section::AfterGame,
            _ => {}
        }
        self.taking(tag.len())
    }
}

/// A `>` in a quoted value does not end the tag.
fn tag_length(bytes: &[u8]) -> usize {
    let mut quote = None;
    let is_end = |&byte: &u8| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    bytes.iter().position(is_end).map_or(bytes.len(), |at| at + 1)
}
