//! WTHOR archives: a header, then 68 bytes a game, with the names in two files beside them.

use std::ops::Range;

use super::{NameCache, NameFiles};
use crate::formats::{Opened, Reader, Siblings, Splitter, Step};
use crate::language::{Attempt, FAR_OFF, Program, RawFault, RecordedResult, Remark, Target, WthorFlaw};
use crate::rules::{Rules, Square};
use crate::text::{Source, Span};

pub(crate) const HEADER_BYTES: usize = 16;
pub(crate) const GAME_BYTES: usize = 68;
pub(crate) const FIRST_MOVE: usize = 8;

/// A move's byte is ten times its row plus its column, both from 1. A table spares the division.
static SQUARES: [Square; 256] = {
    const fn from_zero(number: usize) -> u8 {
        if number == 0 { FAR_OFF } else { number as u8 - 1 }
    }
    let mut squares = [Square::new(0, 0); 256];
    let mut byte = 0;
    while byte < squares.len() {
        squares[byte] = Square::new(from_zero(byte / 10), from_zero(byte % 10));
        byte += 1;
    }
    squares
};

/// The depth that a header's 0 stands for.
pub(crate) const USUAL_DEPTH: u8 = 22;

/// What Edax writes for no move.
const EDAX_PADDING: u8 = 92;

/// The bytes of a name file's header that mean nothing in it. `convert` keeps its archive's stamp there,
/// because three files cannot be replaced in one step.
pub(crate) const STAMP: Range<usize> = 12..16;
pub(crate) const OWN_STAMP_END: u8 = b'p';
/// In place of a stamp, in a name file that a set of archives shares with the archive of its own name.
pub(crate) const SET_STAMP: [u8; 4] = *b"set\0";
/// Starts an entry that holds the place of a name which was not at hand. Other programs see an empty name.
pub(crate) const UNKNOWN_NAME: &[u8] = b"\0not at hand";
pub(crate) const STAMPED_BYTES: usize = 16 << 10;

/// A checksum of the start of an archive, and a byte that marks it as one.
pub(crate) fn stamp_of(head: &[u8]) -> [u8; 4] {
    let mut checksum = flate2::Crc::new();
    checksum.update(&head[..head.len().min(STAMPED_BYTES)]);
    let [a, b, c, _] = checksum.sum().to_le_bytes();
    [a, b, c, OWN_STAMP_END]
}

/// There is no magic number, but no text starts with a date in these bytes and holds a NUL.
pub(crate) fn has_header(head: &[u8]) -> bool {
    matches!(
        head.get(..HEADER_BYTES),
        Some([19..=21, 0..=99, 1..=12, 1..=31, _, _, _, 0, _, _, _, _, 0 | 8 | 10, 0 | 1, _, _])
    )
}

pub(crate) fn open(
    head: &[u8],
    name: &str,
    siblings: &mut Siblings,
    cache: &mut NameCache,
) -> Result<Opened, RawFault> {
    let refuse = |flaw: WthorFlaw, at| Err(flaw.at(Span::new(at, at + 1)));
    let Some(header) = head.get(..HEADER_BYTES) else {
        return refuse(WthorFlaw::ShortHeader(HEADER_BYTES), 0);
    };
    let games = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
    match *header {
        [.., 10, _, _, _] => return refuse(WthorFlaw::TenByTen, 12),
        [.., 0 | 8, 1, _, _] => return refuse(WthorFlaw::Solitaire, 13),
        [.., low, high, _, _, 0 | 8, 0, _, _] if games == 0 && [low, high] != [0, 0] => {
            return refuse(WthorFlaw::NameFile, 8);
        }
        [.., 0 | 8, 0, _, _] => {}
        _ => return refuse(WthorFlaw::NotWthor, 12),
    }
    let year = u16::from_le_bytes([header[10], header[11]]);
    let (names, stale) = cache.names_of(name, stamp_of(head), siblings)?;
    let players = names.players.is_none();
    let events = names.events.is_none();
    let remark =
        stale.map(Remark::StaleNames).or((players || events).then_some(Remark::NoNames { players, events }));
    let reader = WthorReader {
        games: games.into(),
        year: if year == 0 { String::new() } else { year.to_string() },
        depth: if matches!(header[14], 0 | USUAL_DEPTH) { String::new() } else { header[14].to_string() },
        names,
    };
    Ok(Opened { remark, ..Opened::new(RecordSplitter { past_header: false, at_boundary: true }, reader) })
}

struct RecordSplitter {
    past_header: bool,
    at_boundary: bool,
}

impl Splitter for RecordSplitter {
    fn step(&mut self, bytes: &[u8], _: usize) -> Step {
        if !std::mem::replace(&mut self.past_header, true) {
            return Step::Gap(HEADER_BYTES);
        }
        self.at_boundary = !self.at_boundary;
        if self.at_boundary { Step::Boundary } else { Step::Content(GAME_BYTES.min(bytes.len())) }
    }
}

struct WthorReader {
    games: u64,
    year: String,
    depth: String,
    names: NameFiles,
}

impl Reader for WthorReader {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let Ok(record) = <&[u8; GAME_BYTES]>::try_from(source.bytes) else {
            let bytes = source.bytes.len();
            return Err(WthorFlaw::CutGame { bytes, needed: GAME_BYTES }.at(Span::new(0, bytes)));
        };
        program.reset(Rules::REVERSI);
        self.read_tags(record, program);
        let moves = &record[FIRST_MOVE..];
        let length =
            moves.iter().rposition(|&byte| byte != 0 && byte != EDAX_PADDING).map_or(0, |last| last + 1);
        if let Some(gap) = memchr::memchr(0, &moves[..length]) {
            let span = Span::new(FIRST_MOVE + gap, FIRST_MOVE + gap + 1);
            return Err(WthorFlaw::Gap(gap + 1).at(span));
        }
        program.push_moves(moves[..length].iter().zip(FIRST_MOVE..).map(|(&byte, at)| {
            (Attempt::bare(Target::Square(SQUARES[usize::from(byte)])), Span::new(at, at + 1))
        }));
        Ok(())
    }

    fn name_files(&self) -> Option<&NameFiles> {
        Some(&self.names)
    }

    fn finish(&self, games: u64, bytes: u64) -> Option<RawFault> {
        let ends_on_a_game = (bytes - HEADER_BYTES as u64).is_multiple_of(GAME_BYTES as u64);
        (games != self.games && ends_on_a_game)
            .then(|| WthorFlaw::WrongCount { promised: self.games, found: games }.at(Span::default()))
    }
}

impl WthorReader {
    fn read_tags(&self, record: &[u8; GAME_BYTES], program: &mut Program) {
        let mut unnamed = None;
        let mut add = |name, value: &[&str], at| {
            if !value[0].is_empty() {
                program.tags.add_known(name, value, Span::new(at, at + 1));
            }
        };
        for (name, table, at) in [
            ("black", &self.names.players, 2),
            ("white", &self.names.players, 4),
            ("event", &self.names.events, 0),
        ] {
            let index = u16::from_le_bytes([record[at], record[at + 1]]);
            match table.as_ref().map(|file| file.names.get(usize::from(index))) {
                Some(Some(known)) => add(name, &[known], at),
                Some(None) => unnamed = Some((if at == 0 { "event" } else { "player" }, index)),
                None => {}
            }
        }
        add("date", &[&self.year], 0);
        let mut black = itoa::Buffer::new();
        let mut white = itoa::Buffer::new();
        add("result", &[black.format(record[6]), "-", white.format(64u8.saturating_sub(record[6]))], 6);
        add("theoretical", &[black.format(record[7])], 7);
        add("theoretical_depth", &[&self.depth], 7);
        if let Some((tag, number)) = unnamed {
            program.remark(Remark::NumberWithoutName { tag, number });
        }
        program.stored_result = Some(RecordedResult::BlackScore(record[6].into()));
    }
}
