//! Why a selection matched no game, and what came close.

use std::collections::HashSet;

use super::Selection;
use super::condition::Comparison;
use super::selection::Condition;
use crate::language::{Program, words_of};
use crate::rules::{Player, Rules};
use crate::text::{listed, quoted};

/// Jaro-Winkler similarity, below which a name is just another name.
const CLOSE_ENOUGH: f64 = 0.85;
/// So many names are remembered, to spare comparing them again.
const MOST_REMEMBERED: usize = 20_000;

/// One for each condition, once any game has been put to them.
#[derive(Debug, Default)]
pub(crate) struct Misses(pub Vec<Miss>);

#[derive(Debug, Default)]
pub(crate) struct Miss {
    pub has_matched: bool,
    /// Some game has the tag, or is played by the position's rules.
    pub has_applied: bool,
    pub closest_value: Closest,
    pub closest_tag: Closest,
    pub other_rules: Option<Rules>,
}

/// The text that is most like a wanted one.
#[derive(Debug, Default)]
pub(crate) struct Closest {
    best: Option<(f64, String)>,
    compared: HashSet<String>,
}

impl Closest {
    pub fn get(&self) -> Option<&str> {
        self.best.as_ref().map(|(_, text)| text.as_str())
    }

    /// Each wanted word is set against the nearest of the other's, so a surname finds the whole name.
    pub fn consider(&mut self, wanted: &str, text: &str) {
        if text.len() > 200 || self.compared.contains(text) {
            return;
        }
        if self.compared.len() < MOST_REMEMBERED {
            self.compared.insert(text.to_owned());
        }
        let wanted = words_of(wanted);
        let words = words_of(text);
        let nearest =
            |own: &String| words.iter().map(|word| strsim::jaro_winkler(own, word)).fold(0.0, f64::max);
        self.offer(wanted.iter().map(nearest).sum::<f64>() / wanted.len() as f64, text);
    }

    /// Ties go to the first in order, whichever thread met it.
    fn offer(&mut self, likeness: f64, text: &str) {
        let is_better =
            |(best, known): &(f64, String)| likeness > *best || likeness == *best && text < known.as_str();
        if likeness >= CLOSE_ENOUGH && self.best.as_ref().is_none_or(is_better) {
            self.best = Some((likeness, text.to_owned()));
        }
    }

    pub fn add(&mut self, other: Closest) {
        if let Some((likeness, text)) = other.best {
            self.offer(likeness, &text);
        }
    }
}

impl Misses {
    pub(super) fn has_matched(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|miss| miss.has_matched)
    }

    pub(super) fn note(&mut self, index: usize, condition: &Condition, program: &Program, has_matched: bool) {
        let miss = self.at(index);
        miss.has_matched |= has_matched;
        match condition {
            _ if miss.has_matched => {}
            Condition::Tag(test) => match program.tag_or_title(&test.name) {
                Some(value) if matches!(test.comparison, Comparison::Contains | Comparison::Equals) => {
                    miss.consider(&test.written, value)
                }
                Some(_) => miss.has_applied = true,
                None if miss.has_applied => {}
                None => program.tags.iter().for_each(|tag| miss.closest_tag.consider(&test.name, tag.name)),
            },
            Condition::Title(text) => {
                let cases = program.branches.iter().filter(|branch| branch.is_case()).map(|case| &case.title);
                cases.chain([&program.title]).flatten().for_each(|title| miss.consider(text, title));
            }
            Condition::Player(wanted) => Player::BOTH
                .into_iter()
                .filter_map(|side| program.player(side))
                .for_each(|name| miss.consider(&wanted.written, name)),
            Condition::Through(through) if through.fits(program.rules) => miss.has_applied = true,
            Condition::Through(_) => miss.other_rules = miss.other_rules.or(Some(program.rules)),
        }
    }

    pub(super) fn add(&mut self, other: Misses) {
        for (index, other) in other.0.into_iter().enumerate() {
            let miss = self.at(index);
            miss.has_matched |= other.has_matched;
            miss.has_applied |= other.has_applied;
            miss.closest_value.add(other.closest_value);
            miss.closest_tag.add(other.closest_tag);
            miss.other_rules = miss.other_rules.or(other.other_rules);
        }
    }

    fn at(&mut self, index: usize) -> &mut Miss {
        self.0.resize_with(self.0.len().max(index + 1), Miss::default);
        &mut self.0[index]
    }
}

impl Miss {
    fn consider(&mut self, wanted: &str, value: &str) {
        self.has_applied = true;
        self.closest_value.consider(wanted, value);
    }
}

pub(crate) fn nothing_selected(selection: &Selection, Misses(misses): &Misses) -> String {
    let unmatched = selection.conditions.iter().zip(misses).filter(|(_, miss)| !miss.has_matched);
    let mut reasons: Vec<String> = unmatched.map(|(condition, miss)| reason(condition, miss)).collect();
    if misses.is_empty() && selection.has_numbers() {
        reasons.push("--game matches nothing, as no file has so many".to_owned());
    } else if reasons.is_empty() && !misses.is_empty() {
        let options: Vec<String> = selection.conditions.iter().map(option).collect();
        reasons.push(format!("each of {} matches some, but no game meets them all", listed(&options, "and")));
    }
    let colon = if reasons.is_empty() { "" } else { ": " };
    format!("no game was selected{colon}{}", reasons.join("; "))
}

fn option(condition: &Condition) -> String {
    match condition {
        Condition::Tag(test) => {
            format!("--where {}", quoted(&[&test.name, test.comparison.sign(), &test.written].concat()))
        }
        Condition::Title(text) => format!("--filter {}", quoted(text)),
        Condition::Player(name) => format!("--player {}", quoted(&name.written)),
        Condition::Through(_) => "--through".to_owned(),
    }
}

fn reason(condition: &Condition, miss: &Miss) -> String {
    let why = match (condition, miss.other_rules) {
        (Condition::Player(name), _)
            if name.side.is_some()
                && miss.closest_value.get().is_some_and(|closest| name.is_called(closest)) =>
        {
            ", as that player never has that colour".to_owned()
        }
        _ if miss.has_applied => suggestion(&miss.closest_value),
        (Condition::Tag(test), _) => format!(", as {}", no_such_tag(&test.name, &miss.closest_tag)),
        (Condition::Player(_), _) => ", as no game names its players".to_owned(),
        (Condition::Through(through), Some(rules)) => {
            format!(
                ", as it was read as {}; for these games give --rules '{rules}'",
                through.position.rules()
            )
        }
        _ => String::new(),
    };
    format!("{} matches nothing{why}", option(condition))
}

pub(crate) fn no_such_tag(name: &str, closest: &Closest) -> String {
    format!("no game has the tag {}{}", quoted(name), suggestion(closest))
}

fn suggestion(closest: &Closest) -> String {
    closest.get().map_or_else(String::new, |text| format!(" (did you mean {}?)", quoted(text)))
}
