//! ABDADA: several threads on one question.
//!
//! Every thread searches the same tree. Once a position's first move has failed, a thread puts off
//! the moves that another is busy with, and by the time it returns to them the table has the answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::deep::Searched;
use super::game::Board;

const SLOT_BITS: u32 = 10;

pub(super) struct Abdada {
    /// Hashes of the positions being searched. A wrong one changes only the order of work.
    busy: [AtomicU64; 1 << SLOT_BITS],
    /// How the first thread to return ended. The others then give up.
    pub result: OnceLock<Searched>,
}

impl Abdada {
    pub fn new() -> Abdada {
        Abdada { busy: [const { AtomicU64::new(0) }; _], result: OnceLock::new() }
    }

    /// Marks a position as being searched. False if it already was.
    pub fn claim(&self, board: Board) -> bool {
        self.slot(board).swap(board.hash(), Relaxed) != board.hash()
    }

    pub fn release(&self, board: Board) {
        let _ = self.slot(board).compare_exchange(board.hash(), 0, Relaxed, Relaxed);
    }

    fn slot(&self, board: Board) -> &AtomicU64 {
        &self.busy[(board.hash() >> (64 - SLOT_BITS)) as usize]
    }
}
