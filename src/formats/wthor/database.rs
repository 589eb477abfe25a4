//! Gathers records into an archive, whose header has room for one year and one depth of theoretical scores.

use std::collections::BTreeSet;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use super::name_target::NameTarget;
use super::numbering::Names;
use super::reader::{FIRST_MOVE, STAMPED_BYTES, USUAL_DEPTH, stamp_of};
use super::writer::{SCORE, THEORETICAL};
use super::{GAME_BYTES, HEADER_BYTES};
use crate::formats::collection::spool;
use crate::formats::{AdmittedFile, Entry, Gate, Loss, Losses, WriteError, WriteFailure};
use crate::language::{EVENT_LETTERS, PLAYER_LETTERS, Program};
use crate::rules::{Move, Player, Position, Rules, Square, State};
use crate::search::Score;

/// With one square left play is forced, so the score that was made is the theoretical one.
const DEPTH_WITHOUT_ANALYSIS: u8 = 1;
/// Stands for the depth of a game that has no theoretical score.
const NO_DEPTH: u8 = 0;

/// The header of an archive that games are added to. It stays as it is, and they must fit it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExistingArchive {
    pub year: Option<u16>,
    depth: u8,
}

impl ExistingArchive {
    /// Going by any of its games.
    pub fn of(game: &Program) -> ExistingArchive {
        let year = game.tags.get("date").and_then(|year| year.parse().ok());
        ExistingArchive { year, depth: depth_of(game.tags.get("theoretical_depth")) }
    }
}

fn depth_of(tag: Option<&str>) -> u8 {
    tag.and_then(|depth| depth.parse().ok()).unwrap_or(USUAL_DEPTH)
}

/// A position whose exact value the archive needs.
pub(crate) struct Unsolved {
    pub position: Position,
    /// How many there are in all.
    pub games: u64,
}

/// Gives the value for the side to move, unless a limit stops the search.
pub(crate) type Solver<'a> = dyn FnMut(&Unsolved) -> Option<Score> + 'a;

/// A record that waits for the numbers of its names, and perhaps for its theoretical score.
struct Waiting {
    /// The provisional numbers of its event and its players.
    names: [[u8; 4]; 3],
    /// Of its theoretical score.
    depth: u8,
    record: [u8; GAME_BYTES],
}

impl Waiting {
    fn read(from: &mut impl Read) -> io::Result<Waiting> {
        let mut waiting = Waiting { names: [[0; 4]; 3], depth: NO_DEPTH, record: [0; GAME_BYTES] };
        from.read_exact(waiting.names.as_flattened_mut())?;
        from.read_exact(std::slice::from_mut(&mut waiting.depth))?;
        from.read_exact(&mut waiting.record)?;
        Ok(waiting)
    }

    /// The position to solve, unless the game has its score at this depth, or ends sooner.
    fn unsolved_at(&self, depth: u8) -> Option<Position> {
        if self.depth == depth || depth == DEPTH_WITHOUT_ANALYSIS {
            return None;
        }
        let mut position = Rules::REVERSI.start();
        for &byte in &self.record[FIRST_MOVE..GAME_BYTES.saturating_sub(depth.into()).max(FIRST_MOVE)] {
            let square = Square::new((byte / 10).checked_sub(1)?, byte % 10 - 1);
            position = position.passed().unwrap_or(position).play(Move::Place(square)).ok()?;
        }
        Some(position).filter(|position| !position.is_over())
    }
}

/// The records wait in a temporary file, because the header counts them and the names are not yet numbered.
pub(crate) struct Database {
    waiting: BufWriter<SpooledTempFile>,
    games: u32,
    players: Names,
    events: Names,
    existing: Option<ExistingArchive>,
    years: BTreeSet<u16>,
    depths: BTreeSet<u8>,
    has_undated: bool,
    /// Some game comes from an archive that has no year, because its games are of several.
    has_unknown_years: bool,
}

impl Database {
    pub fn new(
        path: &Path,
        gate: &Gate,
        existing: Option<ExistingArchive>,
    ) -> Result<Database, WriteFailure> {
        let names =
            |extension, room| NameTarget::of(path, extension, room, existing.is_some(), gate).map(Names::new);
        Ok(Database {
            waiting: BufWriter::new(spool()),
            games: 0,
            players: names("jou", PLAYER_LETTERS)?,
            events: names("trn", EVENT_LETTERS)?,
            existing,
            years: BTreeSet::new(),
            depths: BTreeSet::new(),
            has_undated: false,
            has_unknown_years: false,
        })
    }

    pub fn add(&mut self, Entry { bytes, tags, names }: Entry) -> io::Result<()> {
        let tag = |wanted| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        for (name, at) in [("event", 0), ("black", 2), ("white", 4)] {
            let table = if at == 0 { &mut self.events } else { &mut self.players };
            let file = names.as_ref().map(|names| if at == 0 { &names.events } else { &names.players });
            let read_with = file.map(|file| (file, u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            self.waiting.write_all(
                &table.provisional_number(tag(name).unwrap_or_default(), read_with).to_le_bytes(),
            )?;
        }
        if names.is_none()
            && let Some((black, white)) = tag("black").zip(tag("white"))
        {
            self.players.keep_apart(black, white);
        }
        self.years.extend(tag("date").and_then(|year| year.parse::<u16>().ok()));
        self.has_undated |= tag("date").is_none();
        self.has_unknown_years |= tag("date").is_none() && names.is_some();
        let depth = tag("theoretical").map_or(NO_DEPTH, |_| depth_of(tag("theoretical_depth")));
        self.depths.extend(Some(depth).filter(|&depth| depth > DEPTH_WITHOUT_ANALYSIS));
        self.games += 1;
        self.waiting.write_all(&[depth])?;
        self.waiting.write_all(&bytes)
    }

    /// The year and the depth for the header. 0 is no year.
    fn year_and_depth(&self, losses: &mut Losses) -> (u16, u8) {
        let only_year = self.years.first().filter(|_| self.years.len() == 1 && !self.has_unknown_years);
        // To bring games of several depths to one might take days, and nobody has asked for that.
        let only_depth = self.depths.first().filter(|_| self.depths.len() == 1);
        let ExistingArchive { year, depth } = self.existing.unwrap_or(ExistingArchive {
            year: only_year.copied(),
            depth: only_depth.copied().unwrap_or(DEPTH_WITHOUT_ANALYSIS),
        });
        losses.note(Loss::MixedYears, year.is_none() && !self.years.is_empty());
        losses.note(Loss::MadeUpDates, year.is_some() && self.has_undated);
        losses.note(Loss::MixedDepths, self.depths.iter().any(|&other| other != depth));
        (year.unwrap_or(0), depth)
    }

    /// Writes the archive to `out`, and gives its name files.
    pub fn finish(
        self,
        out: &mut dyn Write,
        losses: &mut Losses,
        solver: &mut Solver,
    ) -> Result<Vec<(AdmittedFile, Vec<u8>)>, WriteError> {
        let (year, depth) = self.year_and_depth(losses);
        let players = self.players.finish(losses)?;
        let events = self.events.finish(losses)?;
        let mut head = header(self.years.last().map_or(0, |&year| year)).to_vec();
        head[4..8].copy_from_slice(&self.games.to_le_bytes());
        head[10..12].copy_from_slice(&year.to_le_bytes());
        head[12] = 8;
        head[14] = depth;
        out.write_all(&head)?;

        let mut records = BufReader::new(self.waiting.into_inner().map_err(io::Error::from)?);
        records.rewind()?;
        let mut unsolved = 0;
        for _ in 0..self.games {
            unsolved += u64::from(Waiting::read(&mut records)?.unsolved_at(depth).is_some());
        }
        records.rewind()?;
        for game in 1..=self.games {
            let mut waiting = Waiting::read(&mut records)?;
            if let Some(position) = waiting.unsolved_at(depth) {
                let value = solver(&Unsolved { position, games: unsolved })
                    .ok_or(WriteError::Unsolved { game, depth })?;
                let margin = if position.mover() == Player::X { value } else { -value };
                waiting.record[THEORETICAL] = (32 + margin / 2) as u8;
            } else if waiting.depth != depth {
                waiting.record[THEORETICAL] = waiting.record[SCORE];
            }
            let fields = waiting.record.chunks_mut(2).zip(waiting.names);
            for ((field, number), names) in fields.zip([&events, &players, &players]) {
                field.copy_from_slice(&names.number(u32::from_le_bytes(number)).to_le_bytes());
            }
            out.write_all(&waiting.record)?;
            if head.len() < STAMPED_BYTES {
                head.extend(waiting.record);
            }
        }
        Ok([players, events]
            .into_iter()
            .map(|names| names.into_file(header(year), stamp_of(&head), losses))
            .collect())
    }
}

/// The file's own date is the last day of the games' year, so the same games give the same bytes.
fn header(year: u16) -> [u8; HEADER_BYTES] {
    let year = if (1900..2200).contains(&year) { year } else { 2000 };
    let mut header = [0; HEADER_BYTES];
    header[..4].copy_from_slice(&[(year / 100) as u8, (year % 100) as u8, 12, 31]);
    header
}
