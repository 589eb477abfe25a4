//! Which games of the input are wanted.

use std::ops::{Bound, RangeBounds};

use crate::program::{Program, Tags};

/// Which games to read. The default is all of them, and each condition narrows it.
///
/// ```
/// use plyscript::{Input, Interpreter, Selection};
///
/// let table = Input::bytes("club.csv", "black,moves\nAda,f5\nBea,d3\nAdam,c4");
/// let selection = Selection::new().tag("black", "ada").numbers(2..);
/// assert_eq!(Interpreter::new().select(selection).check(table).games(), 1);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    numbers: Vec<(Bound<u64>, Bound<u64>)>,
    /// Tag names, and the text in lower case that each tag must contain.
    tags: Vec<(String, String)>,
    titles: Vec<String>,
}

impl Selection {
    /// Every game.
    pub fn new() -> Selection {
        Selection::default()
    }

    /// Games by their place in each file, from 1. A second call adds its numbers to the first's.
    pub fn numbers(mut self, range: impl RangeBounds<u64>) -> Selection {
        self.numbers.push((range.start_bound().cloned(), range.end_bound().cloned()));
        self
    }

    /// Games whose tag contains `text`, in any letter case.
    pub fn tag(mut self, name: &str, text: &str) -> Selection {
        self.tags.push((Tags::name_for(name.trim()), text.to_lowercase()));
        self
    }

    /// The same, for the title. Of a game whose own title lacks it, the cases whose titles have it.
    pub fn title(mut self, text: &str) -> Selection {
        self.titles.push(text.to_lowercase());
        self
    }

    pub(super) fn wants_number(&self, number: u64) -> bool {
        self.numbers.is_empty() || self.numbers.iter().any(|range| range.contains(&number))
    }

    pub(super) fn wants_any_after(&self, number: u64) -> bool {
        self.numbers.is_empty()
            || self.numbers.iter().any(|&(_, end)| (Bound::Unbounded, end).contains(&(number + 1)))
    }

    /// Where only some of its cases are wanted, it leaves the others out.
    #[inline]
    pub(super) fn wants(&self, program: &mut Program) -> bool {
        let contains = |value: &str, text: &str| value.to_lowercase().contains(text);
        let title = program.title.as_deref();
        let tag = |name: &str| program.tags.get(name).or(title.filter(|_| name == "title"));
        let is_wanted = |title: &str| self.titles.iter().all(|text| contains(title, text));
        self.tags.iter().all(|(name, text)| tag(name).is_some_and(|value| contains(value, text)))
            && (self.titles.is_empty() || title.is_some_and(is_wanted) || program.select_cases(is_wanted))
    }
}
