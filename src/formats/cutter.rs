//! Cuts a stream into games, holding no more than one game's limit of it.

use std::ops::Range;

use super::Stream;
use crate::language::ReadError;
use crate::text::Origin;

pub(crate) const GAME_BYTES_LIMIT: usize = 4 << 20;

/// How far past its limit one game is followed in search of the next, so that an endless one ends.
const SKIPPED_BYTES_LIMIT: u64 = 512 << 20;

/// Stops a small compressed file from unpacking blank lines for ever.
const FILLER_BYTES_LIMIT: u64 = 64 << 20;

/// How much of a game that is too large is kept, to point at.
const OVERSIZED_SAMPLE: usize = 40;

/// How far a splitter can always see past the bytes that it is asked about.
const LOOKAHEAD: usize = 16 << 10;

const BATCH_BYTES: usize = 256 << 10;
/// With less than this waiting in a live stream, the next game may not have arrived yet.
const BYTES_OF_A_GAME: usize = 4 << 10;

/// What the next bytes of a stream are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Part of the current game, or the start of one.
    Content(usize),
    /// Filler, which counts as part of a game only if more content follows.
    Gap(usize),
    /// The current game, if there is one, ends here.
    Boundary,
}

/// Knows where a format's games begin, and nothing of what they say.
pub(crate) trait Splitter {
    /// Classifies the start of `bytes`, which is never empty. A step should end at about `limit`
    /// or before: the bytes past it are there to be looked at.
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step;

    /// Whether `game`, which ends with its line, is whole if nothing follows at once.
    fn ends_with_its_line(&self, _game: &[u8]) -> bool {
        false
    }

    /// Whether any gap so far has held a comment or a title, which no game will keep.
    fn has_passed_comments(&self) -> bool {
        false
    }
}

/// One game in a batch.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub number: u64,
    pub origin: Origin,
    pub range: Range<usize>,
    /// The game is past the limit, and only its first few bytes are kept.
    pub oversized: bool,
}

/// Whole games that follow one another in a file.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub bytes: Vec<u8>,
    pub pieces: Vec<Piece>,
}

pub(crate) struct Cutter<'a> {
    stream: Stream<'a>,
    splitter: Box<dyn Splitter + 'a>,
    place: Cursor,
    games: u64,
    /// The bytes passed over since the current game met the limit.
    skipped: Option<u64>,
    /// The bytes of blanks and comments since a game's last content.
    filler: u64,
    /// Each game is handed on as it arrives. The splitter must look no further than the end of a line.
    pub is_live: bool,
}

struct Cursor {
    origin: Origin,
    is_text: bool,
}

impl Cursor {
    #[inline]
    fn advance(&mut self, bytes: &[u8]) {
        if self.is_text {
            self.origin.advance(bytes);
        } else {
            self.origin.offset += bytes.len() as u64;
        }
    }
}

impl<'a> Cutter<'a> {
    pub fn new(stream: Stream<'a>, splitter: Box<dyn Splitter + 'a>, is_text: bool) -> Cutter<'a> {
        Cutter {
            stream,
            splitter,
            place: Cursor { origin: Origin::START, is_text },
            games: 0,
            skipped: None,
            filler: 0,
            is_live: false,
        }
    }

    /// How many games have been cut so far.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The place that has been read up to.
    pub fn origin(&self) -> Origin {
        self.place.origin
    }

    /// Whether any text between the games so far was more than blank space.
    pub fn has_passed_comments(&self) -> bool {
        self.splitter.has_passed_comments()
    }

    /// Why the stream ended early, if it did.
    pub fn take_error(&mut self) -> Option<ReadError> {
        if self.skipped.is_some_and(|bytes| bytes > SKIPPED_BYTES_LIMIT) {
            Some(ReadError::EndlessGame { game: self.games, limit: SKIPPED_BYTES_LIMIT })
        } else if self.filler > FILLER_BYTES_LIMIT {
            Some(ReadError::EndlessFiller { limit: FILLER_BYTES_LIMIT })
        } else {
            self.stream.take_error().map(ReadError::from)
        }
    }

    /// Up to `games` more games; none at the end of the stream.
    pub fn next_batch(&mut self, games: usize) -> Batch {
        let room = if games > 64 { BATCH_BYTES + LOOKAHEAD } else { 0 };
        let mut batch = Batch { bytes: Vec::with_capacity(room), pieces: Vec::with_capacity(games) };
        while batch.pieces.len() < games && batch.bytes.len() < BATCH_BYTES {
            let Some(piece) = self.next_piece(&mut batch.bytes) else { break };
            let oversized = piece.oversized;
            batch.pieces.push(piece);
            // Report it before spending time on finding its end.
            if oversized || self.is_live && self.stream.arrived().len() < BYTES_OF_A_GAME {
                break;
            }
        }
        batch
    }

    #[inline]
    fn next_piece(&mut self, kept: &mut Vec<u8>) -> Option<Piece> {
        let start = kept.len();
        let mut origin = self.place.origin;
        let mut content_end = start;
        // Filler too long to keep has been counted into the place, as has all that is kept.
        let mut overflowed = false;
        let mut oversized = false;
        while !oversized && self.skipped.is_none_or(|bytes| bytes <= SKIPPED_BYTES_LIMIT) {
            if self.is_live
                && content_end > start
                && self.stream.arrived().is_empty()
                && self.splitter.ends_with_its_line(&kept[start..])
            {
                break;
            }
            let bytes = if self.is_live {
                self.stream.peek_lines(2 * LOOKAHEAD)
            } else {
                self.stream.peek(2 * LOOKAHEAD)
            };
            if bytes.is_empty() || self.filler > FILLER_BYTES_LIMIT {
                break;
            }
            let (taken, is_content) = match self.splitter.step(bytes, step_limit(bytes)) {
                Step::Content(length) => (&bytes[..length], true),
                Step::Gap(length) => (&bytes[..length], false),
                Step::Boundary if content_end > start => break,
                Step::Boundary => {
                    self.skipped = None;
                    continue;
                }
            };
            if self.skipped.is_some() || (content_end == start && !is_content) {
                self.skipped = self.skipped.map(|bytes| bytes + taken.len() as u64);
                self.place.advance(taken);
                origin = self.place.origin;
            } else if !overflowed && kept.len() - start + taken.len() <= GAME_BYTES_LIMIT {
                kept.extend_from_slice(taken);
                content_end = if is_content { kept.len() } else { content_end };
            } else {
                self.place.advance(if overflowed { &[] } else { &kept[start..] });
                self.place.advance(taken);
                overflowed = true;
                oversized = is_content;
            }
            let length = taken.len();
            self.filler = if is_content { 0 } else { self.filler + length as u64 };
            self.stream.consume(length);
        }
        if !overflowed {
            self.place.advance(&kept[start..]);
        }
        if oversized {
            self.skipped = Some(0);
            content_end =
                start + character_boundary(&kept[start..], OVERSIZED_SAMPLE.min(content_end - start));
        }
        kept.truncate(content_end);
        (content_end > start || oversized).then(|| {
            self.games += 1;
            Piece { number: self.games, origin, range: start..content_end, oversized }
        })
    }
}

#[inline]
fn step_limit(bytes: &[u8]) -> usize {
    if bytes.len() < 2 * LOOKAHEAD { bytes.len() } else { character_boundary(bytes, bytes.len() - LOOKAHEAD) }
}

/// The nearest offset at or before `at` that does not cut a UTF-8 character in two.
#[inline]
fn character_boundary(bytes: &[u8], at: usize) -> usize {
    let continues = |at: &usize| bytes.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (at.saturating_sub(3)..=at).rev().find(|at| !continues(at)).unwrap_or(at)
}

impl Step {
    /// How many bytes it takes from the stream.
    pub fn length(self) -> u64 {
        match self {
            Step::Content(length) | Step::Gap(length) => length as u64,
            Step::Boundary => 0,
        }
    }
}
