//! What the threads of a run have found out about positions with many empty squares.
//!
//! An entry holds its whole position, so a hit is never another position's.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::bound::{Bound, Selectivity};
use super::cache::NO_MOVE;
use super::game::{Board, Game};
use crate::search::pages::prefetch;

/// Both bounds on a position's score, and the move that gave the lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub lower: Bound,
    pub upper: Bound,
    pub best: u8,
}

impl Entry {
    pub const UNKNOWN: Entry = Entry { lower: Bound::proved(-64), upper: Bound::proved(64), best: NO_MOVE };

    /// Whether the score is above `alpha`, if that is known rigorously enough.
    #[inline(always)]
    pub fn answer(self, alpha: i32, selectivity: Selectivity) -> Option<Bound> {
        if self.lower.score > alpha && self.lower.selectivity >= selectivity {
            Some(self.lower)
        } else {
            (self.upper.score <= alpha && self.upper.selectivity >= selectivity).then_some(self.upper)
        }
    }

    #[inline(always)]
    fn learn(&mut self, alpha: i32, bound: Bound, best: u8) {
        if bound.score > alpha {
            self.lower = bound;
            if bound.score > self.upper.score {
                self.upper = Entry::UNKNOWN.upper;
            }
            if best != NO_MOVE {
                self.best = best;
            }
        } else {
            self.upper = bound;
            if bound.score < self.lower.score {
                self.lower = Entry::UNKNOWN.lower;
            }
        }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        let bound = |bound: Bound| ((bound.score + 64) as u32) << 2 | bound.selectivity.bits();
        bound(self.lower) | bound(self.upper) << 10 | u32::from(self.best) << 20
    }

    #[inline(always)]
    fn unpack(data: u32) -> Entry {
        let bound = |bits: u32| Bound {
            score: (bits >> 2 & 0xff) as i32 - 64,
            selectivity: Selectivity::from_bits(bits),
        };
        Entry { lower: bound(data), upper: bound(data >> 10), best: (data >> 20 & 0x7f) as u8 }
    }
}

/// Above a packed entry lie whether its game is `anti`, and the age of the search that wrote it.
const ANTI: u32 = 1 << 27;
const AGE_SHIFT: u32 = 28;

const WAYS: usize = 3;

/// One cache line under a sequence lock: `version` is odd during a write. Nobody waits for it, as a
/// lost read or write only costs a search.
#[repr(C, align(64))]
pub(super) struct Bucket {
    boards: [[AtomicU64; 2]; WAYS],
    data: [AtomicU32; WAYS],
    version: AtomicU32,
}

// SAFETY: it holds only atomic integers, for which zero is valid.
#[allow(unsafe_code)]
unsafe impl bytemuck::Zeroable for Bucket {}

impl Bucket {
    #[inline(always)]
    fn board(&self, way: usize) -> Board {
        Board { own: self.boards[way][0].load(Relaxed), other: self.boards[way][1].load(Relaxed) }
    }
}

/// One search's view of the table.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    /// Marked as both sides' discs in a key, which keeps boards of different sizes apart.
    off_board: u64,
    stamp: u32,
}

impl<'a> Table<'a> {
    /// `buckets` is not empty. Entries of another `age` are replaced first.
    pub fn new(buckets: &'a [Bucket], game: impl Game, age: u32) -> Table<'a> {
        Table {
            buckets,
            off_board: !game.squares(),
            stamp: age << AGE_SHIFT | if game.is_anti() { ANTI } else { 0 },
        }
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Entry {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Acquire);
        let found = self.find(bucket, board);
        fence(Acquire);
        let undisturbed = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        found.filter(|_| undisturbed).map_or(Entry::UNKNOWN, |(_, entry)| entry)
    }

    /// Records the answer to whether the score is above `alpha`.
    #[inline(always)]
    pub fn put(&self, board: Board, alpha: i32, bound: Bound, best: u8) {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (way, mut entry) =
            self.find(bucket, board).unwrap_or_else(|| (self.cheapest(bucket), Entry::UNKNOWN));
        entry.learn(alpha, bound, best);
        let key = self.key(board);
        bucket.boards[way][0].store(key.own, Relaxed);
        bucket.boards[way][1].store(key.other, Relaxed);
        bucket.data[way].store(entry.pack() | self.stamp, Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
    }

    /// Starts fetching a position's bucket from memory.
    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    fn key(&self, board: Board) -> Board {
        Board { own: board.own | self.off_board, other: board.other | self.off_board }
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &'a Bucket {
        &self.buckets[((u128::from(board.hash()) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn find(&self, bucket: &Bucket, board: Board) -> Option<(usize, Entry)> {
        (0..WAYS).find_map(|way| {
            let data = bucket.data[way].load(Relaxed);
            (bucket.board(way) == self.key(board) && (data ^ self.stamp) & ANTI == 0)
                .then(|| (way, Entry::unpack(data)))
        })
    }

    /// The way whose loss costs least: an unused one, then an older search's, then the fullest board.
    #[inline(always)]
    fn cheapest(&self, bucket: &Bucket) -> usize {
        let worth = |way: usize| {
            let Board { own, other } = bucket.board(way);
            let current = (bucket.data[way].load(Relaxed) ^ self.stamp) >> AGE_SHIFT == 0;
            (u32::from(current) * 64 + (own | other).count_zeros()) * u32::from(own != 0)
        };
        (0..WAYS).map(|way| worth(way) << 2 | way as u32).fold(u32::MAX, u32::min) as usize & 3
    }
}
