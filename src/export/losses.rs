//! What a format had no room for, gathered so that it is reported once.

use std::collections::BTreeSet;

use super::Record;

/// A file may have any number of tag names, and a note cannot.
const MOST_TAGS_NAMED: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Loss {
    BranchTitles,
    Branches,
    Claims,
    ClaimsButMargins,
    Comments,
    DatesButYear,
    EndsOfNames,
    LastPass,
    LettersButLatin1,
    LineBreaksInTags,
    MixedDepths,
    MixedYears,
    Moves,
    OtherTags,
    Resignations,
    ResultsButScores,
    Titles,
    TitlesLikeMoves,
    TrailingBranches,
    WhitesScore,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Losses {
    pub parts: BTreeSet<Loss>,
    pub tags: BTreeSet<String>,
}

impl Losses {
    pub(super) fn note(&mut self, part: Loss, is_lost: bool) {
        if is_lost {
            self.parts.insert(part);
        }
    }

    pub(super) fn tag(&mut self, name: &str) {
        if self.tags.len() >= MOST_TAGS_NAMED && !self.tags.contains(name) {
            self.parts.insert(Loss::OtherTags);
        } else if !self.tags.contains(name) {
            self.tags.insert(name.to_owned());
        }
    }

    /// Notes what only a script can say.
    pub(super) fn script_parts(&mut self, record: &Record) {
        self.note(Loss::Claims, !record.program.expectations.is_empty());
        self.note(Loss::Resignations, record.resigned().is_some());
    }

    /// The same, for a format that holds one line of play.
    pub(super) fn all_but_main_line(&mut self, record: &Record) {
        self.script_parts(record);
        self.note(Loss::Branches, !record.program.branches.is_empty());
    }

    /// The value as one line, for a format that allows no more.
    pub(super) fn one_line(&mut self, value: &str) -> String {
        self.note(Loss::LineBreaksInTags, value.contains(['\n', '\r']));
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
