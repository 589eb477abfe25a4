//! Which games of the input are wanted.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::syntax::Program;

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub numbers: Option<GameNumbers>,
    /// Tag names, and the text in lower case that each tag must contain.
    pub tags: Vec<(String, String)>,
    /// Text in lower case that the title must contain.
    pub title: Option<String>,
}

impl Selection {
    pub fn wants_number(&self, number: u64) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.0.iter().any(|range| range.contains(&number)))
    }

    pub fn wants_any_after(&self, number: u64) -> bool {
        self.numbers.as_ref().is_none_or(|numbers| numbers.0.iter().any(|range| *range.end() > number))
    }

    #[inline]
    pub fn wants(&self, program: &Program) -> bool {
        let contains =
            |value: Option<&str>, text: &str| value.is_some_and(|value| value.to_lowercase().contains(text));
        let title = program.title.as_deref();
        let tag = |name: &str| program.tags.get(name).or(title.filter(|_| name == "title"));
        self.tags.iter().all(|(name, text)| contains(tag(name), text))
            && self.title.as_ref().is_none_or(|text| contains(title, text))
    }
}

/// Games by their place in a file, from 1: `3,7-9,20-`.
#[derive(Clone, Debug)]
pub(crate) struct GameNumbers(Vec<RangeInclusive<u64>>);

impl GameNumbers {
    pub fn only(number: u64) -> GameNumbers {
        GameNumbers(vec![number..=number])
    }
}

impl FromStr for GameNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GameNumbers, &'static str> {
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => Err("games are numbered from 1"),
            other => other.map_err(|_| "write numbers and ranges, as in 3,7-9"),
        };
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let range = number(first)?..=if last.trim().is_empty() { u64::MAX } else { number(last)? };
            if range.is_empty() { Err("a range runs from the lower number to the higher") } else { Ok(range) }
        };
        text.split(',').map(range).collect::<Result<_, _>>().map(GameNumbers)
    }
}
