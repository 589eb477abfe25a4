//! Chooses the writer for a format. Each game becomes an `Entry` on any thread, and a `Collection` takes
//! the entries in order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::wthor::{self, NameFiles};
use super::{Format, Loss, Losses, Record, Recording, csv, ggf, obf, pgn, sgf, transcript, write_script};
use crate::interpret::Timeline;
use crate::language::Unfit;
use crate::rules::Rules;

/// One game, written.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) bytes: Vec<u8>,
    /// For the formats that lay out their tags only when all games are known.
    pub(crate) tags: Vec<(String, String)>,
    /// For a game that was read from WTHOR, the files that its record's numbers point into.
    pub(crate) names: Option<NameFiles>,
}

impl Entry {
    /// It tells whether two ways of reading a game come to the same.
    pub fn checksum(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.bytes, &self.tags))
    }
}

impl From<String> for Entry {
    fn from(text: String) -> Entry {
        Entry { bytes: text.into_bytes(), ..Entry::default() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Writer {
    pub format: Format,
    /// The game that a reader will assume, for the formats that do not name theirs.
    pub rules: Rules,
    /// Whether a script also pins what the game did.
    pub with_claims: bool,
    /// The year of the WTHOR archive that games are added to, if it has one.
    pub year: Option<u16>,
}

impl Writer {
    /// What must watch a game run for this writer to write it.
    pub fn recording(self) -> Recording {
        (
            matches!(self.format, Format::Pgn | Format::Sgf).then(Vec::new),
            self.with_claims.then(Timeline::default),
        )
    }

    /// The record must have no fault.
    pub fn entry(self, record: &Record, losses: &mut Losses) -> Result<Entry, Unfit> {
        if matches!(self.format, Format::Transcript | Format::Csv | Format::Pgn) {
            self.require_assumed_rules(record)?;
        }
        let keeps_comments = self.format == Format::Script && record.commented_text().is_some();
        losses.note(Loss::Comments, record.program.has_comments && !keeps_comments);
        match self.format {
            Format::Script => Ok(write_script(record, self.with_claims).into()),
            Format::Transcript => transcript::write(record, losses).map(Entry::from),
            Format::Csv => csv::write(record, losses),
            Format::Wthor => wthor::write(record, self.year, losses),
            Format::Pgn => pgn::write(record, losses).map(Entry::from),
            Format::Ggf => ggf::write(record, losses).map(Entry::from),
            Format::Sgf => sgf::write(record, losses).map(Entry::from),
            Format::Obf => obf::write(record, losses).map(Entry::from),
            _ => Err(Unfit::ReadOnlyFormat),
        }
    }

    fn require_assumed_rules(self, record: &Record) -> Result<(), Unfit> {
        let rules = record.rules();
        if rules != self.rules {
            return Err(Unfit::OtherRules { rules, assumed: self.rules });
        }
        if self.format == Format::Pgn { Ok(()) } else { record.require_usual_start() }
    }
}
