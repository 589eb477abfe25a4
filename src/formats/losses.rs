//! What a format had no room for, gathered so that it is reported once.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use super::{Format, Record};
use crate::language::{Date, RecordedResult};
use crate::text::{listed, shortened};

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
    Labels,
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
    SetUpCases,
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
        self.note(Loss::Labels, record.has_labels());
        self.note(Loss::Branches, !record.program.branches.is_empty());
    }

    /// The value as one line, for a format that allows no more.
    pub(super) fn one_line(&mut self, value: &str) -> String {
        self.note(Loss::LineBreaksInTags, value.contains(['\n', '\r']));
        value.replace(['\n', '\r'], " ")
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.tags.is_empty()
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.parts.extend(other.parts);
        for name in &other.tags {
            self.tag(name);
        }
    }
}

pub(crate) fn losses_lines(losses: &Losses, format: Format) -> Vec<String> {
    let is_made_up =
        |loss: &Loss| matches!(loss, Loss::MadeUpDates | Loss::MadeUpMargins | Loss::MadeUpScores);
    let texts = |wanted: &dyn Fn(&Loss) -> bool| {
        losses.parts.iter().copied().filter(wanted).map(loss_text).collect::<Vec<_>>()
    };
    let tags = lost_tags(losses);
    let mut dropped = texts(&|loss| !is_made_up(loss) && *loss != Loss::Comments);
    dropped.sort_unstable();
    dropped.splice(..0, tags.as_deref());
    let groups = [
        (format!("dropped, because {format} cannot hold them"), dropped),
        ("dropped, because only notes and marks are kept".to_owned(), texts(&|loss| *loss == Loss::Comments)),
        (format!("made up, because {format} needs them"), texts(&is_made_up)),
    ];
    let lines = groups
        .into_iter()
        .filter(|(_, parts)| !parts.is_empty())
        .map(|(heading, parts)| format!("{heading}: {}", parts.join("; ")));
    let added = losses
        .new_names
        .iter()
        .map(|(extension, names)| format!("added to the .{extension} file: {}", names.join("; ")));
    let respelt = losses.respelt.iter().map(|[name, stored]| format!("{name} is stored as {stored}"));
    lines.chain(respelt).chain(added).collect()
}

fn lost_tags(losses: &Losses) -> Option<String> {
    let names: Vec<_> = losses.tags.iter().map(|name| shortened(name)).collect();
    let noun = if names.len() == 1 { "tag" } else { "tags" };
    (!names.is_empty()).then(|| format!("the {noun} {}", listed(&names, "and")))
}

/// All of them in one list.
pub(super) fn lost_parts(losses: &Losses) -> String {
    let parts = losses.parts.iter().map(|&loss| loss_text(loss).to_owned());
    lost_tags(losses).into_iter().chain(parts).collect::<Vec<_>>().join("; ")
}

fn loss_text(loss: Loss) -> &'static str {
    match loss {
        Loss::BracesInNotes => "braces in notes, which become brackets",
        Loss::BracketsInTags => "square brackets in tags, which become round",
        Loss::EmptyBranches => "branches with no move",
        Loss::EmptyTags => "empty tags and titles",
        Loss::LineBreaksInNotes => "line breaks before `[` or `%` in notes",
        Loss::MadeUpDates => "the other games' year for undated games",
        Loss::MadeUpMargins => "a resignation for unfinished games that only name their winner",
        Loss::MadeUpScores => "scores that add up to 64 for unfinished games, with the recorded winner",
        Loss::Notes => "notes and marks",
        Loss::TimesOfDay => "times of day",
        Loss::BranchTitles => "titles of branches",
        Loss::Branches => "branches",
        Loss::Claims => "claims",
        Loss::ClaimsButMargins => "claims other than a margin",
        Loss::Comments => "other comments, such as `#` lines, times, evaluations and arrows",
        Loss::DatesButYear => "dates but for the year",
        Loss::EndsOfNames => "the ends of long names",
        Loss::Labels => "labels on squares",
        Loss::LastPass => "a pass as the last move",
        Loss::LettersButLatin1 => "letters outside Latin-1",
        Loss::LineBreaksInTags => "line breaks in tags",
        Loss::MixedDepths => "theoretical scores, as they are not all for the file's one depth",
        Loss::MixedYears => "dates, as the games are not all of one year",
        Loss::Moves => "the moves that led to each position",
        Loss::OtherTags => "other tags",
        Loss::Resignations => "resignations, but as a result",
        Loss::SetUpCases => "cases with a position of their own",
        Loss::Spellings => "other spellings of a name that the file already has",
        Loss::UnknownParts => "repeated tags, unknown properties or other text that is passed over",
        Loss::Titles => "titles",
        Loss::TitlesLikeMoves => "titles that would be read as moves",
        Loss::TrailingBranches => "branches after a line's last move",
    }
}
