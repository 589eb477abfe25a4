//! One test of a game's tags.

use std::cmp::Ordering;

use crate::language::{
    Date, Name, PLAYER_LETTERS, Program, RawFault, TagFlaw, TagFlawKind, WrittenDate, is_unknown,
};
use crate::rules::Player;

/// How a tag must stand to a value, in [`Selection::compare`](crate::Selection::compare).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// It contains the text, whatever that is.
    Contains,
    /// `!=`: it is not what [`Comparison::Equals`] asks for, or is missing.
    Differs,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
    /// `=`: it is the same number or the same date. Any other text is searched for.
    Equals,
}

impl Comparison {
    /// A sign that begins another comes after it.
    pub(crate) const SIGNS: [(&str, Comparison); 6] = [
        ("!=", Comparison::Differs),
        ("<=", Comparison::AtMost),
        (">=", Comparison::AtLeast),
        ("=", Comparison::Equals),
        ("<", Comparison::Less),
        (">", Comparison::Greater),
    ];

    pub(crate) fn sign(self) -> &'static str {
        Comparison::SIGNS.into_iter().find(|&(_, known)| known == self).map_or("=", |(sign, _)| sign)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TagTest {
    pub name: String,
    pub comparison: Comparison,
    pub written: String,
    lower_case: String,
    number: Option<Number>,
    date: Option<Date>,
}

impl TagTest {
    pub fn new(name: String, comparison: Comparison, written: &str) -> TagTest {
        // A year is a number too, and so is GGS's count of seconds.
        let number = Number::parse(written).filter(|_| !holds_dates(&name));
        let date = Date::parse(written).map(|(date, _)| date);
        TagTest {
            name,
            comparison,
            written: written.to_owned(),
            lower_case: written.to_lowercase(),
            number,
            date,
        }
    }

    /// Whether the game passes. `None` if the test is of size, and the game has no value for it.
    pub fn holds(&self, program: &Program) -> Result<Option<bool>, RawFault> {
        let value = program.tag_or_title(&self.name);
        let by_size = |test: fn(Ordering) -> bool| {
            value.filter(|value| !is_unknown(value)).map(|value| self.compare(value, test)).transpose()
        };
        let equals = || value.map_or(Ok(false), |value| self.equals(value));
        let answer = match self.comparison {
            Comparison::Contains => Ok(Some(value.is_some_and(|value| self.is_in(value)))),
            Comparison::Equals => equals().map(Some),
            Comparison::Differs => equals().map(|is_equal| Some(!is_equal)),
            Comparison::Less => by_size(Ordering::is_lt),
            Comparison::AtMost => by_size(Ordering::is_le),
            Comparison::Greater => by_size(Ordering::is_gt),
            Comparison::AtLeast => by_size(Ordering::is_ge),
        };
        answer.map_err(|kind| {
            let span = program.tags.find(&self.name).map_or(program.header, |tag| tag.span);
            let value = value.unwrap_or_default().to_owned();
            TagFlaw { name: self.name.clone(), value, wanted: self.written.clone(), kind }.at(span)
        })
    }

    fn is_in(&self, value: &str) -> bool {
        value.to_lowercase().contains(&self.lower_case)
    }

    fn is_text(&self) -> bool {
        self.number.is_none() && self.date.is_none()
    }

    fn equals(&self, value: &str) -> Result<bool, TagFlawKind> {
        if self.is_text() || is_unknown(value) {
            return Ok(self.is_in(value));
        }
        // A date in a spelling that is not known may well be the one that is wanted.
        let may_be_a_date = holds_dates(&self.name) && value.contains(|digit: char| digit.is_ascii_digit());
        match self.compare(value, Ordering::is_eq) {
            Err(TagFlawKind::NotADate) if may_be_a_date && !self.is_in(value) => Err(TagFlawKind::NotADate),
            Err(TagFlawKind::NotADate | TagFlawKind::NotANumber) => Ok(self.stands_alone_in(value)),
            Ok(true) => Ok(!self.is_finer_than(value)),
            answer => answer,
        }
    }

    /// `1` is in `R1`, but not in `R10`.
    fn stands_alone_in(&self, value: &str) -> bool {
        let value = value.to_lowercase();
        let wanted = self.lower_case.trim();
        let is_digit = |letter: char| letter.is_ascii_digit();
        value.match_indices(wanted).any(|(at, _)| {
            !value[..at].ends_with(is_digit) && !value[at + wanted.len()..].starts_with(is_digit)
        })
    }

    /// A game that is only dated 2024 is not known to be of any one day in it.
    fn is_finer_than(&self, value: &str) -> bool {
        let dates = self.date.zip(WrittenDate::read(value)).filter(|_| self.number.is_none());
        dates.is_some_and(|(wanted, written)| !written.readings[0].coarser().contains(&wanted))
    }

    /// Puts to `test` how the value stands to the wanted one.
    fn compare(&self, value: &str, test: fn(Ordering) -> bool) -> Result<bool, TagFlawKind> {
        if self.is_text() {
            // `2,000` or `2OOO` is a slip, and as text it would come before `900`.
            if self.lower_case.trim().starts_with(|first: char| first.is_ascii_digit())
                && Number::parse(value).is_some()
            {
                return Err(TagFlawKind::WantedIsNotANumber);
            }
            return Ok(test(value.to_lowercase().as_str().cmp(self.lower_case.trim())));
        }
        if let Some((number, wanted)) = Number::parse(value).zip(self.number) {
            return Ok(test(number.compare(wanted)));
        }
        let Some((written, wanted)) = WrittenDate::read(value).zip(self.date) else {
            return Err(if self.number.is_some() { TagFlawKind::NotANumber } else { TagFlawKind::NotADate });
        };
        let [one_way, other_way] = written.readings.map(|date| test(date.compare(wanted)));
        if one_way == other_way { Ok(one_way) } else { Err(TagFlawKind::TwoReadings) }
    }
}

/// Whether the values of a tag are dates, even where they look like numbers.
pub(crate) fn holds_dates(tag: &str) -> bool {
    matches!(tag, "date" | "utcdate" | "eventdate") || tag.ends_with("_date")
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    approximate: f64,
    /// A long whole number, such as an identifier, has more digits than a float keeps.
    whole: Option<i128>,
}

impl Number {
    /// Digits with any sign and a decimal point or comma. `1,234` could be either of two numbers, so it is none.
    pub fn parse(written: &str) -> Option<Number> {
        let written = written.trim().replace('−', "-");
        let is_plain = written.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,".contains(&byte));
        if !is_plain || written.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
            return None;
        }
        // Adding zero turns -0 into 0.
        let approximate = written.replace(',', ".").parse::<f64>().ok()? + 0.0;
        Some(Number { approximate, whole: written.parse().ok() })
    }

    /// A key to sort by, which is right to six decimal places.
    pub fn rank(self) -> i128 {
        const PLACES: i128 = 1_000_000;
        self.whole.map_or((self.approximate * PLACES as f64) as i128, |whole| whole.saturating_mul(PLACES))
    }

    fn compare(self, other: Number) -> Ordering {
        match (self.whole, other.whole) {
            (Some(own), Some(other)) => own.cmp(&other),
            _ => self.approximate.total_cmp(&other.approximate),
        }
    }
}

/// A player whose games are wanted.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName {
    pub written: String,
    /// The side that the player must have, if only one will do.
    pub side: Option<Player>,
    name: Name,
}

impl PlayerName {
    pub fn new(written: &str, side: Option<Player>) -> PlayerName {
        PlayerName { written: written.to_owned(), side, name: Name::new(written, PLAYER_LETTERS) }
    }

    pub fn plays(&self, side: Player, program: &Program) -> bool {
        self.side.is_none_or(|wanted| wanted == side)
            && program.player(side).is_some_and(|name| self.is_called(name))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.is_same_as(name)
    }

    pub fn side_in(&self, program: &Program) -> Option<Player> {
        Player::BOTH.into_iter().find(|&side| self.plays(side, program))
    }
}
