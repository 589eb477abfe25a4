//! The federation's binary archive and its two name files.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::collection::{Companion, spool};
use super::{Entry, Loss, Losses, Record};
use crate::fault::{Unfit, WriteError};
use crate::formats::wthor::{EVENT_BYTES, FIRST_MOVE, GAME_BYTES, HEADER_BYTES, PLAYER_BYTES, USUAL_DEPTH};
use crate::program::RecordedResult;
use crate::rules::{Move, Outcome, Player};

/// With one square left play is forced, so the score that was made is the theoretical one.
const DEPTH_WITHOUT_ANALYSIS: u8 = 1;

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<Entry, Unfit> {
    record.require_standard_reversi()?;
    record.require_usual_start()?;
    losses.all_but_main_line(record);
    losses.note(Loss::LastPass, record.replay.moves().last() == Some(Move::Pass));
    let score = black_score(record, losses);
    let mut bytes = vec![0; GAME_BYTES];
    (bytes[6], bytes[7]) = (score, score);
    for (byte, square) in bytes[FIRST_MOVE..].iter_mut().zip(record.replay.moves().filter_map(Move::square)) {
        *byte = 10 * (square.row() + 1) + square.column() + 1;
    }
    let mut tags = Vec::new();
    for (name, value) in record.tags() {
        let kept = match (name, value.parse::<u8>()) {
            ("black" | "white", _) => Some(fitted(value, PLAYER_BYTES, losses)),
            ("event", _) => Some(fitted(value, EVENT_BYTES, losses)),
            ("date", _) => year_in(value).inspect(|year| losses.note(Loss::DatesButYear, year != value)),
            ("theoretical", Ok(score)) => {
                bytes[7] = score;
                Some(String::new())
            }
            ("theoretical_depth", Ok(1..=60)) => Some(value.to_owned()),
            _ => None,
        };
        match kept {
            Some(value) => tags.push((name.to_owned(), value)),
            None => losses.tag(name),
        }
    }
    Ok(Entry { bytes, tags })
}

fn black_score(record: &Record, losses: &mut Losses) -> u8 {
    let result = record.program.result().map(|(result, _)| result);

    let score = match result {
        Some(RecordedResult::BlackScore(black)) => black,
        _ if record.is_played_out() => record.replay.position.score(Player::X).unwrap_or_default(),
        Some(RecordedResult::Score([black, white])) if black <= 64 => {
            losses.note(Loss::WhitesScore, black + white != 64);
            black
        }
        Some(RecordedResult::Margin(margin)) => {
            (32.0 + (margin + record.program.komi()) / 2.0).round().clamp(0.0, 64.0) as u32
        }
        _ => {
            losses.note(Loss::ResultsButScores, true);
            let recorded =
                result.map(RecordedResult::outcome).or(record.winner_by_forfeit().map(Outcome::Won));
            match recorded.or(record.replay.position.outcome()) {
                Some(Outcome::Won(Player::X)) => 64,
                Some(Outcome::Won(Player::O)) => 0,
                Some(Outcome::Draw) => 32,
                None => {
                    let [x, o] = [Player::X, Player::O].map(|player| record.replay.position.count(player));
                    x + (64 - x - o) / 2
                }
            }
        }
    };
    score as u8
}

/// The name in Latin-1, with room for the closing NUL unless it fills the field exactly.
fn fitted(name: &str, width: usize, losses: &mut Losses) -> String {
    let room = if name.chars().count() > width { width - 1 } else { width };
    let latin1 = |letter| if ('\u{1}'..='\u{ff}').contains(&letter) { letter } else { '?' };
    let fitted: String = name.chars().take(room).map(latin1).collect();
    losses.note(Loss::EndsOfNames, room < width);
    losses.note(Loss::LettersButLatin1, !name.starts_with(&fitted));
    fitted
}

fn year_in(date: &str) -> Option<String> {
    date.split(|mark: char| !mark.is_ascii_digit()).find(|digits| digits.len() == 4).map(str::to_owned)
}

/// The records wait in a temporary file, because the header counts them.
pub(super) struct Database {
    records: BufWriter<SpooledTempFile>,
    games: u32,
    players: Names,
    events: Names,
    /// The header has room for one of each.
    years: BTreeSet<u16>,
    depths: BTreeSet<u8>,
}

impl Database {
    pub fn new() -> Database {
        let (players, events) = (Names::default(), Names::default());
        Database {
            records: BufWriter::new(spool()),
            games: 0,
            players,
            events,
            years: BTreeSet::new(),
            depths: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, Entry { mut bytes, tags }: Entry) -> Result<(), WriteError> {
        let tag = |wanted| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        bytes[0..2].copy_from_slice(&self.events.index(tag("event"))?);
        bytes[2..4].copy_from_slice(&self.players.index(tag("black"))?);
        bytes[4..6].copy_from_slice(&self.players.index(tag("white"))?);
        self.years.insert(tag("date").and_then(|year| year.parse().ok()).unwrap_or(0));
        if tag("theoretical").is_some() {
            self.depths
                .insert(tag("theoretical_depth").and_then(|depth| depth.parse().ok()).unwrap_or(USUAL_DEPTH));
        }
        self.games += 1;
        Ok(self.records.write_all(&bytes)?)
    }

    pub fn finish(self, out: &mut dyn Write, losses: &mut Losses) -> io::Result<Vec<Companion>> {
        losses.note(Loss::MixedYears, self.years.len() > 1);
        losses.note(Loss::MixedDepths, self.depths.len() > 1);
        let year = self.years.first().filter(|_| self.years.len() == 1).map_or(0, |&year| year);
        let mut head = header(self.years.last().map_or(0, |&year| year));
        head[4..8].copy_from_slice(&self.games.to_le_bytes());
        head[10..12].copy_from_slice(&year.to_le_bytes());
        head[12] = 8;
        head[14] = self.depths.first().map_or(DEPTH_WITHOUT_ANALYSIS, |&depth| depth);
        out.write_all(&head)?;
        let mut records = self.records.into_inner()?;
        records.rewind()?;
        io::copy(&mut records, out)?;
        Ok(vec![
            Companion { extension: "jou", bytes: self.players.file(PLAYER_BYTES, year) },
            Companion { extension: "trn", bytes: self.events.file(EVENT_BYTES, year) },
        ])
    }
}

/// The file's own date is the last day of the games' year, so the same games give the same bytes.
fn header(year: u16) -> [u8; HEADER_BYTES] {
    let year = if (1900..2200).contains(&year) { year } else { 2000 };
    let mut header = [0; HEADER_BYTES];
    header[..4].copy_from_slice(&[(year / 100) as u8, (year % 100) as u8, 12, 31]);
    header
}

#[derive(Default)]
struct Names(HashMap<String, u16>);

impl Names {
    fn index(&mut self, name: Option<&str>) -> Result<[u8; 2], WriteError> {
        let name = name.unwrap_or_default();
        if let Some(index) = self.0.get(name) {
            return Ok(index.to_le_bytes());
        }
        let index = self.0.len() as u16;
        if index == u16::MAX {
            return Err(WriteError::TooManyNames);
        }
        self.0.insert(name.to_owned(), index);
        Ok(index.to_le_bytes())
    }

    fn file(self, width: usize, year: u16) -> Vec<u8> {
        let mut bytes = header(year).to_vec();
        bytes[8..10].copy_from_slice(&(self.0.len() as u16).to_le_bytes());
        bytes.resize(HEADER_BYTES + width * self.0.len(), 0);
        for (name, index) in self.0 {
            let field = &mut bytes[HEADER_BYTES + width * usize::from(index)..];
            field.iter_mut().zip(name.chars()).for_each(|(byte, letter)| *byte = letter as u8);
        }
        bytes
    }
}
