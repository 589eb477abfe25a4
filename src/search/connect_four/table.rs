//! A table that holds a whole position in one word, so that it has no false hits and needs no locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::pages::{Pages, prefetch};

/// An entry's low bits are a score (7), whether it is a floor (1), and the effort it took (4).
const FLOOR: u64 = 1 << 7;
const EFFORT_SHIFT: u32 = 8;
const DATA_BITS: u32 = 12;

/// Above them are the board's height (2) and the part of the key that the bucket does not give.
const MIN_INDEX_BITS: u32 = DATA_BITS + 2;

#[derive(derive_more::Debug)]
#[debug("Table of {} buckets", buckets.len())]
pub(in crate::search) struct Table {
    buckets: Pages<[AtomicU64; 2]>,
    index_bits: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    AtLeast(i32),
    AtMost(i32),
}

/// Where a position's entry is, or would be.
pub(super) struct Slot<'a> {
    bucket: &'a [AtomicU64; 2],
    name: u64,
}

impl Table {
    /// A power of two, at least 256 KiB, untouched until it is used.
    pub fn new(bytes: usize) -> Table {
        let wanted_bits = (bytes / size_of::<[u64; 2]>()).max(1).ilog2();
        let buckets = Pages::zeroed(1 << wanted_bits, 1 << MIN_INDEX_BITS);
        Table { index_bits: buckets.len().ilog2(), buckets }
    }

    #[inline]
    pub(super) fn place(&self, key: u64, rows: u8) -> Slot<'_> {
        // Multiplying by an odd number loses nothing, so the bucket and the name give back the key.
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Slot {
            bucket: &self.buckets[(mixed >> (64 - self.index_bits)) as usize],
            name: mixed << MIN_INDEX_BITS >> DATA_BITS | u64::from(rows % 4),
        }
    }
}

impl Slot<'_> {
    #[inline]
    pub fn prefetch(&self) {
        prefetch(self.bucket);
    }

    #[inline]
    pub fn get(&self) -> Option<Limit> {
        let mut entries = self.bucket.iter().map(|entry| entry.load(Relaxed));
        let entry = entries.find(|&entry| entry >> DATA_BITS == self.name && entry != 0)?;
        let score = (entry % FLOOR) as i32 - 64;
        Some(if entry & FLOOR == 0 { Limit::AtMost(score) } else { Limit::AtLeast(score) })
    }

    /// A bucket keeps its costliest result and its newest.
    #[inline]
    pub fn put(&self, limit: Limit, nodes: u64) {
        let effort = u64::from((nodes | 1).ilog2() / 2).min(15);
        let data = match limit {
            Limit::AtLeast(score) => (score + 64) as u64 | FLOOR,
            Limit::AtMost(score) => (score + 64) as u64,
        };
        let costliest = self.bucket[0].load(Relaxed);
        let displaces = costliest >> DATA_BITS == self.name || effort >= costliest >> EFFORT_SHIFT & 15;
        self.bucket[usize::from(!displaces)]
            .store(self.name << DATA_BITS | effort << EFFORT_SHIFT | data, Relaxed);
    }
}
