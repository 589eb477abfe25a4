//! What a format had no room for, gathered so that it is reported once.

use std::collections::BTreeSet;
use std::fmt;

use super::Record;
use crate::fault::listed;

/// A file may have any number of tag names, and a note cannot.
const MOST_TAGS_NAMED: usize = 24;

#[derive(Default)]
pub(crate) struct Losses {
    parts: BTreeSet<&'static str>,
    tags: BTreeSet<String>,
}

impl Losses {
    pub(super) fn note(&mut self, part: &'static str, is_lost: bool) {
        if is_lost {
            self.parts.insert(part);
        }
    }

    pub(super) fn tag(&mut self, name: &str) {
        if self.tags.len() >= MOST_TAGS_NAMED && !self.tags.contains(name) {
            self.parts.insert("other tags");
        } else if !self.tags.contains(name) {
            self.tags.insert(name.to_owned());
        }
    }

    /// Notes what only a script can say.
    pub(super) fn script_parts(&mut self, record: &Record) {
        self.note("claims", !record.program.expectations.is_empty());
        self.note("resignations, but as a result", record.resigned().is_some());
    }

    /// The same, for a format that holds one line of play.
    pub(super) fn all_but_main_line(&mut self, record: &Record) {
        self.script_parts(record);
        self.note("branches", !record.program.branches.is_empty());
    }

    /// The value as one line, for a format that allows no more.
    pub(super) fn one_line(&mut self, value: &str) -> String {
        self.note("line breaks in tags", value.contains(['\n', '\r']));
        value.replace(['\n', '\r'], " ")
    }

    pub fn add(&mut self, other: Losses) {
        self.parts.extend(other.parts);
        other.tags.iter().for_each(|name| self.tag(name));
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.tags.is_empty()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<&String> = self.tags.iter().collect();
        let noun = if names.len() == 1 { "tag" } else { "tags" };
        let tags = (!names.is_empty()).then(|| format!("the {noun} {}", listed(&names, "and")));
        let parts: Vec<&str> = tags.as_deref().into_iter().chain(self.parts.iter().copied()).collect();
        out.write_str(&parts.join("; "))
    }
}
