//! The dates of records, which come in many spellings and precisions.

use crate::text::is_digits;

/// A part that is not known is 0, and so are those after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

/// What a date that someone has written may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenDate {
    /// They differ for a date such as `05/03/2024`, whose day and month could be either way round.
    pub readings: [Date; 2],
    pub has_time: bool,
    /// SGF lists each day of a game that took several, as in `1996-05-06,07`. The readings are of the first.
    pub has_later_days: bool,
}

/// One word of a date.
#[derive(Clone, Copy)]
enum Part {
    Year(u16),
    /// A month or a day. PGN's `??` is 0.
    Number(u8),
    Month(u8),
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

impl WrittenDate {
    /// Reads a date with a year of four digits, in numbers or with an English month, or GGS's count of seconds.
    pub fn read(written: &str) -> Option<WrittenDate> {
        let written = written.trim();
        if matches!(written.len(), 9 | 10) && is_digits(written) {
            let date = Date::after_epoch(written.parse().ok()?);
            return Some(WrittenDate { readings: [date; 2], has_time: true, has_later_days: false });
        }
        let (days, year_after_time) = without_time(written);
        let first_day = first_of_list(days);
        let mut parts = parts_of(first_day)?;
        if !parts.iter().any(|part| matches!(part, Part::Year(_))) {
            parts.extend(parts_of(year_after_time)?);
        }
        Some(WrittenDate {
            readings: readings_of(&parts)?,
            has_time: written.contains(':'),
            has_later_days: first_day != days,
        })
    }
}

/// What stands before any time of day, and the last word after it, where C's `ctime` puts the year.
fn without_time(written: &str) -> (&str, &str) {
    let Some((before, after)) = written.split_once(':') else { return (written, "") };
    let before_hour = before.trim_end_matches(|digit: char| digit.is_ascii_digit());
    (before_hour.trim_end_matches(['_', 'T', ' ']), after.rsplit(' ').next().unwrap_or_default())
}

fn first_of_list(days: &str) -> &str {
    let is_sgf =
        days.get(..4).is_some_and(is_digits) && days.bytes().all(|byte| b"0123456789-, ".contains(&byte));
    days.split_once(',').filter(|_| is_sgf).map_or(days, |(first, _)| first)
}

fn parts_of(date: &str) -> Option<Vec<Part>> {
    let words: Vec<&str> = if date.len() == 8 && is_digits(date) {
        vec![&date[..4], &date[4..6], &date[6..]]
    } else {
        date.split([' ', '\u{a0}', '.', '-', '/', ',', '年', '月', '日'])
            .filter(|word| !word.is_empty())
            .collect()
    };
    let mut parts = Vec::new();
    for word in words {
        let word = word.to_ascii_lowercase();
        let place_among =
            |names: &[&str]| names.iter().position(|name| word.len() >= 3 && name.starts_with(&word));
        let number = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(&word);
        match number.len() {
            4 if is_digits(number) => parts.push(Part::Year(number.parse().ok()?)),
            1 | 2 if is_digits(number) => parts.push(Part::Number(number.parse().ok()?)),
            _ if word == "??" => parts.push(Part::Number(0)),
            _ if place_among(&WEEKDAYS).is_some() || word == "of" || word == "at" => {}
            _ => parts.push(Part::Month(place_among(&MONTHS)? as u8 + 1)),
        }
    }
    Some(parts)
}

fn readings_of(parts: &[Part]) -> Option<[Date; 2]> {
    use Part::{Month, Number, Year};
    let date = match *parts {
        [Year(year)] => Date::new(year, 0, 0),
        [Year(year), Number(month) | Month(month)] | [Number(month) | Month(month), Year(year)] => {
            Date::new(year, month, 0)
        }
        [Year(year), Number(month) | Month(month), Number(day)]
        | [Number(day), Month(month), Year(year)]
        | [Month(month), Number(day), Year(year)] => Date::new(year, month, day),
        [Number(first), Number(second), Year(year)] => {
            let day_first = Date::new(year, second, first);
            let month_first = Date::new(year, first, second);
            return Some([day_first.or(month_first)?, month_first.or(day_first)?]);
        }
        _ => None,
    };
    date.map(|date| [date; 2])
}

impl Date {
    /// The date, if the calendar has it.
    fn new(year: u16, month: u8, day: u8) -> Option<Date> {
        let date = Date { year, month, day };
        let has_day = match month {
            0 => day == 0,
            1..=12 => day <= date.days_in_month(),
            _ => false,
        };
        (year >= 1000 && has_day).then_some(date)
    }

    /// The one date that a text surely means, and whether a time of day follows it.
    pub fn parse(written: &str) -> Option<(Date, bool)> {
        let WrittenDate { readings: [date, other], has_time, has_later_days } = WrittenDate::read(written)?;
        (date == other && !has_later_days).then_some((date, has_time))
    }

    fn days_in_month(self) -> u8 {
        let is_leap =
            self.year.is_multiple_of(4) && (!self.year.is_multiple_of(100) || self.year.is_multiple_of(400));
        [31, 28 + u8::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][usize::from(self.month) - 1]
    }

    fn after_epoch(seconds: u64) -> Date {
        let mut date = Date { year: 1970, month: 1, day: 1 };
        let mut days = seconds / 86_400;
        while days >= u64::from(date.days_in_month()) {
            days -= u64::from(date.days_in_month());
            date = Date { year: date.year + u16::from(date.month == 12), month: date.month % 12 + 1, day: 1 };
        }
        Date { day: days as u8 + 1, ..date }
    }

    /// By the parts that both dates have, so that a day is neither before nor after its year.
    pub fn compare(self, other: Date) -> std::cmp::Ordering {
        let parts = |date: Date| [date.year, date.month.into(), date.day.into()];
        let known =
            parts(self).into_iter().zip(parts(other)).take_while(|&(one, other)| one > 0 && other > 0);
        known.fold(std::cmp::Ordering::Equal, |order, (one, other)| order.then(one.cmp(&other)))
    }

    /// This date with no part known, then with one more each time.
    pub fn coarser(self) -> [Date; 4] {
        [Date::default(), Date { month: 0, day: 0, ..self }, Date { day: 0, ..self }, self]
    }

    /// The last in order of the dates that say more than this one and agree with it.
    pub fn last_finer(self) -> Date {
        let or_most = |part: u8| if part == 0 { u8::MAX } else { part };
        Date {
            year: if self.year == 0 { u16::MAX } else { self.year },
            month: or_most(self.month),
            day: or_most(self.day),
        }
    }
}

/// As ISO 8601 writes it.
impl std::fmt::Display for Date {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", self.year)?;
        [self.month, self.day]
            .into_iter()
            .filter(|&part| part > 0)
            .try_for_each(|part| write!(out, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_mean_their_dates() {
        let date = |year, month, day, has_time| Some((Date { year, month, day }, has_time));
        let spellings = [
            ("2005", date(2005, 0, 0, false)),
            ("2005.??.??", date(2005, 0, 0, false)),
            ("2005.6.0", date(2005, 6, 0, false)),
            ("2005-06-01", date(2005, 6, 1, false)),
            ("20050601", date(2005, 6, 1, false)),
            ("2003.12.15_13:24:03.MST", date(2003, 12, 15, true)),
            ("2024-03-05T10:00:00+01:00", date(2024, 3, 5, true)),
            ("31.12.2021", date(2021, 12, 31, false)),
            ("12/31/2021 9:05 PM", date(2021, 12, 31, true)),
            ("03/03/2024", date(2024, 3, 3, false)),
            ("5 March 2024", date(2024, 3, 5, false)),
            ("5-Mar-2024", date(2024, 3, 5, false)),
            ("Tuesday, August 6th, 2024", date(2024, 8, 6, false)),
            ("Tue Mar  5 10:00:00 UTC 2024", date(2024, 3, 5, true)),
            ("Sept 2024", date(2024, 9, 0, false)),
            ("2024年3月5日", date(2024, 3, 5, false)),
            // As `date -u -d @951868799` gives it.
            ("951868799", date(2000, 2, 29, true)),
        ];
        for (written, meant) in spellings {
            assert_eq!(Date::parse(written), meant, "{written}");
        }
        for unclear in [
            "01/02/2024",
            "0.0.0",
            "????.??.??",
            "2005-2006",
            "2005.??.03",
            "2005 spring",
            "2021-02-29",
            "05/03/24",
            "1996-05-06,07",
            "",
        ] {
            assert_eq!(Date::parse(unclear), None, "{unclear}");
        }
    }
}
