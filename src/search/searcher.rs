//! What all the searches of one run share: memory, spare threads and the order to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::solve::Tables;

/// When one question must be given up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Deadline = Deadline(None);

    pub fn after(limit: Option<Duration>) -> Deadline {
        Deadline(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    /// When half of the time that is left will have gone.
    pub fn halved(self) -> Deadline {
        Deadline::after(self.0.map(|end| end.saturating_duration_since(Instant::now()) / 2))
    }

    /// This deadline, or `limit` from now if that is sooner.
    pub fn within(self, limit: Duration) -> Deadline {
        Deadline(self.0.into_iter().chain(Deadline::after(Some(limit)).0).min())
    }
}

/// Costs nothing until a search needs its table.
#[derive(Debug)]
pub(crate) struct Searcher {
    spare_threads: AtomicUsize,
    cancelled: AtomicBool,
    nodes: AtomicU64,
    pub(super) tables: Tables,
    pub(super) reversi: super::reversi::Memory,
}

impl Searcher {
    pub const DEFAULT_MEMORY: usize = 224 << 20;

    /// One run may solve every kind of game, so the solvers' tables divide `memory` bytes between them.
    pub fn new(memory: usize) -> Searcher {
        let seventh = memory.min(isize::MAX as usize) / 7;
        Searcher {
            spare_threads: 0.into(),
            cancelled: false.into(),
            nodes: 0.into(),
            tables: Tables::sized(seventh, 2 * seventh),
            reversi: super::reversi::Memory::new(4 * seventh),
        }
    }

    /// Lets running and later searches use one more thread between them.
    pub fn lend_thread(&self) {
        self.spare_threads.fetch_add(1, Relaxed);
    }

    pub(super) fn has_spare_thread(&self) -> bool {
        self.spare_threads.load(Relaxed) > 0
    }

    /// Takes all the spare threads, until they are returned.
    pub(super) fn borrow_threads(&self) -> usize {
        self.spare_threads.swap(0, Relaxed)
    }

    pub(super) fn return_threads(&self, count: usize) {
        self.spare_threads.fetch_add(count, Relaxed);
    }

    /// Ends every search, now and later, as if its deadline had passed.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Positions visited so far by all searches, so that a test can wait for one to be under way.
    #[cfg(test)]
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Called every so often by a search, with the nodes since its last call. False means stop.
    pub(super) fn may_continue(&self, nodes: u64, deadline: Deadline) -> bool {
        self.nodes.fetch_add(nodes, Relaxed);
        !self.is_cancelled() && deadline.0.is_none_or(|end| Instant::now() < end)
    }
}
