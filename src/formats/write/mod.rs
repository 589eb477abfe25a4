//! The writers. Each game becomes an [`Entry`] on any thread, and an [`Archive`] takes them in order.

mod archive;
mod csv;
mod ggf;
mod losses;
mod obf;
mod pgn;
mod properties;
mod record;
mod script;
mod sgf;
mod transcript;
mod tree;
mod wthor;

pub(crate) use archive::{Archive, Companion};
pub(crate) use losses::Losses;
pub(crate) use record::Record;

use super::Format;
use crate::rules::Rules;

/// One game, written.
#[derive(Default)]
pub(crate) struct Entry {
    bytes: Vec<u8>,
    /// For the formats that lay out their tags only when all games are known.
    tags: Vec<(String, String)>,
}

impl From<String> for Entry {
    fn from(text: String) -> Entry {
        Entry { bytes: text.into_bytes(), tags: Vec::new() }
    }
}

/// Why a format cannot hold a game.
pub(crate) struct Unfit {
    pub reason: String,
    pub advice: String,
}

impl Unfit {
    fn new(reason: impl Into<String>) -> Unfit {
        Unfit { reason: reason.into(), advice: "a script holds any game: use --to script".to_owned() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Writer {
    pub format: Format,
    /// The game that a reader will assume, for the formats that do not name theirs.
    pub rules: Rules,
    /// Whether a script also pins what the game did.
    pub with_claims: bool,
}

impl Writer {
    /// The record must have been run with a journal, and have no fault.
    pub fn entry(self, record: &Record, losses: &mut Losses) -> Result<Entry, Unfit> {
        if matches!(self.format, Format::Transcript | Format::Csv | Format::Pgn) {
            self.require_assumed_rules(record)?;
        }
        let is_verbatim = self.format == Format::Script && record.own_text().is_some();
        losses.note("comments and annotations", record.program.has_remarks && !is_verbatim);
        match self.format {
            Format::Script => Ok(script::write(record, self.with_claims).into()),
            Format::Transcript => transcript::write(record, losses).map(Entry::from),
            Format::Csv => csv::write(record, losses),
            Format::Wthor => wthor::write(record, losses),
            Format::Pgn => pgn::write(record, losses).map(Entry::from),
            Format::Ggf => ggf::write(record, losses).map(Entry::from),
            Format::Sgf => sgf::write(record, losses).map(Entry::from),
            Format::Obf => obf::write(record, losses).map(Entry::from),
            Format::Psq => Err(Unfit::new("it can only be read")),
        }
    }

    fn require_assumed_rules(self, record: &Record) -> Result<(), Unfit> {
        let rules = record.rules();
        if rules != self.rules {
            return Err(Unfit {
                reason: format!("it is {rules}, and would be read back as {}", self.rules),
                advice: format!("give --rules \"{rules}\" now and when reading it, or use --to script"),
            });
        }
        record.require_usual_start()
    }
}
