//! One thread's memory of small searches, sized for the processor's cache.

use super::game::Board;
use crate::search::pages::prefetch;

/// What is known of a position: `lower..=upper` when searched `depth` plies deep.
#[derive(Clone, Copy)]
pub(super) struct CachedBounds {
    pub board: Board,
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best: u8,
}

/// In place of a square's index.
pub(super) const NO_MOVE: u8 = 64;

impl CachedBounds {
    #[inline(always)]
    pub fn blank(board: Board) -> CachedBounds {
        CachedBounds { board, lower: -i16::MAX, upper: i16::MAX, depth: 0, best: NO_MOVE }
    }
}

/// The newest note wins its slot. Notes hold for one set of rules only.
/// `SLOTS` is a power of two.
pub(super) struct Cache<const SLOTS: usize = { 1 << 14 }>(Box<[CachedBounds; SLOTS]>);

impl<const SLOTS: usize> Cache<SLOTS> {
    pub fn new() -> Self {
        let notes = vec![CachedBounds::blank(Board::default()); SLOTS];
        Cache(notes.try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")))
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> CachedBounds {
        let note = &self.0[slot::<SLOTS>(board)];
        if note.board == board { *note } else { CachedBounds::blank(board) }
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(&self.0[slot::<SLOTS>(board)]);
    }

    #[inline(always)]
    pub fn put(&mut self, note: CachedBounds) {
        self.0[slot::<SLOTS>(note.board)] = note;
    }
}

#[inline(always)]
fn slot<const SLOTS: usize>(board: Board) -> usize {
    (board.hash() >> (64 - SLOTS.ilog2())) as usize
}
