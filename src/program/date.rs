//! The dates of records, which come in many spellings and precisions.

/// A part that is not known is 0, and so are those after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// A date that starts with its year, or GGS's count of seconds, and whether a time of day follows.
    /// `None` for one such as `01/02/2024`, whose order would be a guess.
    pub fn parse(written: &str) -> Option<(Date, bool)> {
        let written = written.trim();
        let (date, time) = written.split_once(['_', 'T', ' ']).unwrap_or((written, ""));
        if !time.is_empty() && !time.starts_with(|first: char| first.is_ascii_digit()) | !time.contains(':') {
            return None;
        }
        let parts: Vec<&str> = match date.len() {
            _ if !date.bytes().all(|byte| byte.is_ascii_digit()) => date.split(['.', '-', '/']).collect(),
            9 | 10 => return Some((Date::after_epoch(date.parse().ok()?), true)),
            8 => vec![&date[..4], &date[4..6], &date[6..]],
            _ => vec![date],
        };
        let part = |index: usize, most: u8| match parts.get(index) {
            None | Some(&"??") => Some(0),
            Some(part) => part.parse().ok().filter(|&number| number <= most && part.len() <= 2),
        };
        let year =
            parts[0].parse().ok().filter(|&year| year >= 1000 && parts[0].len() == 4 && parts.len() <= 3)?;
        let (month, day) = (part(1, 12)?, part(2, 31)?);
        (month > 0 || day == 0).then_some((Date { year, month, day }, !time.is_empty()))
    }

    fn after_epoch(seconds: u64) -> Date {
        let (mut date, mut days) = (Date { year: 1970, month: 1, day: 1 }, seconds / 86_400);
        loop {
            let is_leap = date.year.is_multiple_of(4)
                && (!date.year.is_multiple_of(100) || date.year.is_multiple_of(400));
            let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
                [usize::from(date.month) - 1];
            if days < length {
                return Date { day: days as u8 + 1, ..date };
            }
            days -= length;
            date = Date { year: date.year + u16::from(date.month == 12), month: date.month % 12 + 1, day: 1 };
        }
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
            "1996-05-06,07",
            "",
        ] {
            assert_eq!(Date::parse(unclear), None, "{unclear}");
        }
    }
}
