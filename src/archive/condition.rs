//! One test of a game's tags.

use std::cmp::Ordering;

use crate::program::{Date, Program};
use crate::rules::Player;

/// How a tag must stand to a value, in [`Selection::compare`](crate::Selection::compare).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// `=`: it contains the text.
    Contains,
    /// `!=`: it is another number or date, or lacks the text, or is missing.
    Differs,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

impl Comparison {
    /// A sign that begins another comes after it.
    pub(crate) const SIGNS: [(&str, Comparison); 6] = [
        ("!=", Comparison::Differs),
        ("<=", Comparison::AtMost),
        (">=", Comparison::AtLeast),
        ("=", Comparison::Contains),
        ("<", Comparison::Less),
        (">", Comparison::Greater),
    ];

    pub(crate) fn sign(self) -> &'static str {
        Comparison::SIGNS.into_iter().find(|&(_, known)| known == self).map_or("", |(sign, _)| sign)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TagTest {
    pub name: String,
    pub comparison: Comparison,
    pub written: String,
    lower_case: String,
    number: Option<f64>,
    date: Option<Date>,
}

impl TagTest {
    pub fn new(name: String, comparison: Comparison, written: &str) -> TagTest {
        let (number, date) = (number(written), date(written));
        TagTest {
            name,
            comparison,
            written: written.to_owned(),
            lower_case: written.to_lowercase(),
            number,
            date,
        }
    }

    pub fn holds(&self, program: &Program) -> bool {
        let Some(value) = program.tag_or_title(&self.name) else {
            return self.comparison == Comparison::Differs;
        };
        let contains = || value.to_lowercase().contains(&self.lower_case);
        match self.comparison {
            Comparison::Contains => contains(),
            Comparison::Differs if self.is_text() => !contains(),
            Comparison::Differs => self.order(value).is_none_or(Ordering::is_ne),
            Comparison::Less => self.order(value).is_some_and(Ordering::is_lt),
            Comparison::AtMost => self.order(value).is_some_and(Ordering::is_le),
            Comparison::Greater => self.order(value).is_some_and(Ordering::is_gt),
            Comparison::AtLeast => self.order(value).is_some_and(Ordering::is_ge),
        }
    }

    fn is_text(&self) -> bool {
        self.number.is_none() && self.date.is_none()
    }

    /// `None` if the value is not of the kind that it is compared with.
    fn order(&self, value: &str) -> Option<Ordering> {
        let by_number = || number(value)?.partial_cmp(&self.number?);
        let by_date = || Some(date(value)?.compare(self.date?));
        match self.name.as_str() {
            _ if self.is_text() => Some(value.to_lowercase().as_str().cmp(self.lower_case.trim())),
            // A year is a number too, and so is a count of seconds.
            "date" => by_date(),
            _ => by_number().or_else(by_date),
        }
    }
}

fn number(written: &str) -> Option<f64> {
    written.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn date(written: &str) -> Option<Date> {
    Date::parse(written).map(|(date, _)| date)
}

/// A person's name, in any letter case and word order.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName {
    pub written: String,
    words: Vec<String>,
}

impl PlayerName {
    pub fn new(written: &str) -> PlayerName {
        PlayerName { written: written.to_owned(), words: words_of(written) }
    }

    pub fn side_in(&self, program: &Program) -> Option<Player> {
        Player::BOTH.into_iter().find(|&side| program.player(side).is_some_and(|name| self.is(name)))
    }

    fn is(&self, name: &str) -> bool {
        // Nearly every other name fails on its first word, with nothing allocated.
        let is_own = |word: &str| self.words.iter().any(|own| own.eq_ignore_ascii_case(word));
        (!name.is_ascii() || split(name).all(is_own))
            && !self.words.is_empty()
            && words_of(name) == self.words
    }
}

/// `Tastet, Marc` and `marc TASTET` have the same, and `?` has none.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = split(name).map(str::to_lowercase).collect();
    words.sort_unstable();
    words
}

fn split(name: &str) -> impl Iterator<Item = &str> {
    name.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty())
}
