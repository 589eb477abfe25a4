//! The federation's binary archive and its two name files.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::collection::{Companion, spool};
use super::wthor_names::{Names, NumberedNames};
use super::{Entry, Loss, Losses, Record};
use crate::fault::{Unfit, WriteError};
use crate::formats::wthor::{
    EVENT_BYTES, FIRST_MOVE, GAME_BYTES, HEADER_BYTES, PLAYER_BYTES, STAMPED_BYTES, USUAL_DEPTH, stamp_of,
};
use crate::program::{Date, RecordedResult, Tag};
use crate::rules::{Move, Outcome, Player, State};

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
    if let Some((_, read)) = record.wthor {
        bytes[..6].copy_from_slice(&read[..6]);
    }
    let mut tags = Vec::new();
    for Tag { name, value, .. } in record.tags(losses) {
        let kept = match (name, value.parse::<u8>()) {
            ("black" | "white" | "event", _) => Some(value.to_owned()),
            ("date", _) => year_in(value, losses),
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
    losses.note(Loss::MadeUpTheoretical, tags.iter().all(|(name, _)| name != "theoretical"));
    Ok(Entry { bytes, tags, names: record.wthor.map(|(names, _)| names.clone()) })
}

/// White's is read as the rest of 64, so a score that is made up keeps the margin, or else the winner.
fn black_score(record: &Record, losses: &mut Losses) -> u8 {
    let (result, position) = (record.program.result().map(|(result, _)| result), &record.replay.position);
    let written = record.program.tags.get("result").unwrap_or_default();
    let lead = match (result, RecordedResult::agreed_margin(written)) {
        (Some(RecordedResult::BlackScore(black)), _) => return black as u8,
        _ if record.is_played_out() => {
            if result.is_none() {
                losses.unknown_result(written);
            }
            return position.score(Player::X).unwrap_or_default() as u8;
        }
        (Some(RecordedResult::Score([black, white])), _) if black.checked_add(white) == Some(64) => {
            return black as u8;
        }
        (Some(RecordedResult::Score([black, white])), _) => f64::from(black) - f64::from(white),
        (Some(RecordedResult::Margin(margin)), _) | (None, Some(margin)) => margin,
        _ => match result
            .map(RecordedResult::outcome)
            .or(record.forfeit().map(|forfeit| Outcome::Won(forfeit.winner)))
        {
            Some(Outcome::Won(Player::X)) => f64::INFINITY,
            Some(Outcome::Won(Player::O)) => f64::NEG_INFINITY,
            Some(Outcome::Draw) => 0.0,
            None => {
                losses.note(Loss::MadeUpScores, true);
                let [x, o] = position.counts();
                return (x + (64 - x - o) / 2) as u8;
            }
        },
    };
    let half = (lead.abs() / 2.0).ceil().min(32.0).copysign(lead);
    losses.note(
        Loss::MadeUpScores,
        !matches!(result, Some(RecordedResult::Margin(margin)) if margin == 2.0 * half),
    );
    (32.0 + half) as u8
}

fn year_in(date: &str, losses: &mut Losses) -> Option<String> {
    let parsed = Date::parse(date).map(|(date, _)| date);
    let year = parsed.map(|date| date.year.to_string()).or_else(|| {
        date.split(|mark: char| !mark.is_ascii_digit()).find(|digits| digits.len() == 4).map(str::to_owned)
    })?;
    losses.note(Loss::DatesButYear, parsed.is_none_or(|date| date.month > 0));
    Some(year)
}

/// The records wait in a temporary file, because the header counts them and the names are not yet numbered.
pub(super) struct Database {
    /// Each is the provisional numbers of its event and its players, and then the rest of its record.
    records: BufWriter<SpooledTempFile>,
    games: u32,
    players: Names,
    events: Names,
    /// The header has room for one of each.
    years: BTreeSet<u16>,
    depths: BTreeSet<u8>,
    has_undated: bool,
}

impl Database {
    pub fn new() -> Database {
        let (players, events, years, depths) =
            (Names::new(PLAYER_BYTES), Names::new(EVENT_BYTES), BTreeSet::new(), BTreeSet::new());
        Database {
            records: BufWriter::new(spool()),
            games: 0,
            players,
            events,
            years,
            depths,
            has_undated: false,
        }
    }

    pub fn add(&mut self, Entry { bytes, tags, names }: Entry) -> io::Result<()> {
        let tag = |wanted| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        for (name, at) in [("event", 0), ("black", 2), ("white", 4)] {
            let table = if at == 0 { &mut self.events } else { &mut self.players };
            let file = names.as_ref().map(|names| if at == 0 { &names.events } else { &names.players });
            let read_with = file.map(|file| (file, u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            self.records.write_all(
                &table.provisional_number(tag(name).unwrap_or_default(), read_with).to_le_bytes(),
            )?;
        }
        self.years.extend(tag("date").and_then(|year| year.parse::<u16>().ok()));
        self.has_undated |= tag("date").is_none();
        if tag("theoretical").is_some() {
            self.depths
                .insert(tag("theoretical_depth").and_then(|depth| depth.parse().ok()).unwrap_or(USUAL_DEPTH));
        }
        self.games += 1;
        self.records.write_all(&bytes[6..])
    }

    pub fn finish(self, out: &mut dyn Write, losses: &mut Losses) -> Result<Vec<Companion>, WriteError> {
        losses.note(Loss::MixedYears, self.years.len() > 1);
        losses.note(Loss::MadeUpDates, self.years.len() == 1 && self.has_undated);
        losses.note(Loss::MixedDepths, self.depths.len() > 1);
        let (players, events) = (self.players.finish(losses)?, self.events.finish(losses)?);
        let year = self.years.first().filter(|_| self.years.len() == 1).map_or(0, |&year| year);
        let mut head = header(self.years.last().map_or(0, |&year| year)).to_vec();
        head[4..8].copy_from_slice(&self.games.to_le_bytes());
        head[10..12].copy_from_slice(&year.to_le_bytes());
        head[12] = 8;
        head[14] = self.depths.first().map_or(DEPTH_WITHOUT_ANALYSIS, |&depth| depth);
        out.write_all(&head)?;
        let mut records = io::BufReader::new(self.records.into_inner().map_err(io::Error::from)?);
        records.rewind()?;
        for _ in 0..self.games {
            let (mut provisional, mut record) = ([[0; 4]; 3], [0; GAME_BYTES]);
            records.read_exact(provisional.as_flattened_mut())?;
            records.read_exact(&mut record[6..])?;
            for ((field, number), names) in
                record.chunks_mut(2).zip(provisional).zip([&events, &players, &players])
            {
                field.copy_from_slice(&names.number(u32::from_le_bytes(number)).to_le_bytes());
            }
            out.write_all(&record)?;
            if head.len() < STAMPED_BYTES {
                head.extend(record);
            }
        }
        let companion = |(extension, names): (&'static str, NumberedNames)| {
            let bytes = names.file(header(year), stamp_of(&head));
            losses.new_names.extend((!names.added.is_empty()).then_some((extension, names.added)));
            Companion { extension, bytes }
        };
        Ok([("jou", players), ("trn", events)].into_iter().map(companion).collect())
    }
}

/// The file's own date is the last day of the games' year, so the same games give the same bytes.
fn header(year: u16) -> [u8; HEADER_BYTES] {
    let year = if (1900..2200).contains(&year) { year } else { 2000 };
    let mut header = [0; HEADER_BYTES];
    header[..4].copy_from_slice(&[(year / 100) as u8, (year % 100) as u8, 12, 31]);
    header
}
