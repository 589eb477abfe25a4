//! A test of a tag, as `--where` writes it.

use super::{Error, ErrorKind};
use crate::archive::{Comparison, Selection, holds_dates};
use crate::language::{Date, Tags, WrittenDate};

impl Selection {
    /// Games that meet a condition such as `black=Tastet` or `date>=2000`. See [`Selection::compare`].
    ///
    /// ```
    /// use plyscript::{Input, Interpreter, Selection};
    ///
    /// let table = Input::bytes("club.csv", "round,moves\n1,f5\n10,d3");
    /// let selection = Selection::new().condition("round=1")?;
    /// assert_eq!(Interpreter::new().select(selection).check(table).games(), 1);
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has no tag or no sign, or compares a date with one that has no single meaning.
    pub fn condition(self, written: &str) -> Result<Selection, Error> {
        let advice = match split_at_sign(written).filter(|(name, ..)| !name.trim().is_empty()) {
            None => "write TAG=TEXT, as in black=Tastet, or a comparison in quotes, as in 'date>=2000'",
            Some((_, comparison, value)) if has_second_sign(comparison, value) => {
                "the signs are =, !=, <, <=, > and >="
            }
            Some((name, comparison, value))
                if holds_dates(&Tags::name_for(name.trim())) && is_unclear_date(comparison, value) =>
            {
                "write a date with its year first, as in 2000 or 2000-06-30"
            }
            Some((name, comparison, value)) => return Ok(self.compare(name, comparison, value)),
        };
        Err(Error::new(ErrorKind::Usage, advice))
    }
}

fn split_at_sign(written: &str) -> Option<(&str, Comparison, &str)> {
    written.char_indices().find_map(|(at, _)| {
        let (name, rest) = written.split_at(at);
        Comparison::SIGNS
            .into_iter()
            .find_map(|(sign, comparison)| Some((name, comparison, rest.strip_prefix(sign)?)))
    })
}

/// `=` and `!=` search for any text that is no date at all, such as `?`.
fn is_unclear_date(comparison: Comparison, value: &str) -> bool {
    let takes_text = matches!(comparison, Comparison::Equals | Comparison::Differs);
    Date::parse(value).is_none() && (!takes_text || WrittenDate::read(value).is_some())
}

/// As in `==2024`, `=>2024` and `<>`. Other text may start with a sign, and is searched for.
fn has_second_sign(comparison: Comparison, value: &str) -> bool {
    value.strip_prefix(['=', '<', '>']).is_some_and(|rest| {
        comparison == Comparison::Less || rest.trim_start().starts_with(|first: char| first.is_ascii_digit())
    })
}
