//! What a format had no room for, gathered so that it is reported once.

use std::collections::BTreeSet;

use super::Record;
use crate::program::{Date, RecordedResult};

/// A file may have any number of tag names, and a note cannot.
const MOST_TAGS_NAMED: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Loss {
    BracesInNotes,
    BracketsInTags,
    BranchTitles,
    Branches,
    Claims,
    ClaimsButMargins,
    Comments,
    DatesButYear,
    EmptyBranches,
    EmptyTags,
    EndsOfNames,
    LastPass,
    LettersButLatin1,
    LineBreaksInNotes,
    LineBreaksInTags,
    MadeUpDates,
    MadeUpMargins,
    MadeUpScores,
    MixedDepths,
    MixedYears,
    Moves,
    Notes,
    OtherTags,
    Resignations,
    Spellings,
    TimesOfDay,
    Titles,
    TitlesLikeMoves,
    TrailingBranches,
    UnknownParts,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Losses {
    pub parts: BTreeSet<Loss>,
    pub tags: BTreeSet<String>,
    /// Not a loss, but also told once: the names added to a WTHOR name file, by its extension.
    pub new_names: Vec<(&'static str, Vec<String>)>,
    /// Each name that a name file has in another spelling, and that spelling.
    pub respelt: Vec<[String; 2]>,
}

impl Losses {
    pub fn note(&mut self, part: Loss, is_lost: bool) {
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

    /// For a format that takes only results that mean something.
    pub(super) fn unknown_result(&mut self, written: &str) {
        if !written.is_empty() && !RecordedResult::is_none(written) {
            self.tag("result");
        }
    }

    /// The date that a tag gives, for a format with no place for a time of day.
    pub(super) fn date(&mut self, written: &str) -> Option<Date> {
        let (date, has_time) = Date::parse(written)?;
        self.note(Loss::TimesOfDay, has_time);
        Some(date)
    }

    /// Notes what only a script can say.
    pub(super) fn script_parts(&mut self, record: &Record) {
        self.note(Loss::Claims, !record.program.expectations.is_empty() || !record.program.xfails.is_empty());
        self.note(Loss::Resignations, record.resigned().is_some());
    }

    /// The same, for a format that holds one line of play.
    pub(super) fn all_but_main_line(&mut self, record: &Record) {
        self.script_parts(record);
        self.note(Loss::Notes, record.has_notes());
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
