//! What searches share: the tables, which last from question to question, and spare threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::table::Table;
use super::{connect_four, reversi};

const SMALL_SHARE: usize = 16;

/// Each is made when a search first needs it.
#[derive(Debug)]
pub(super) struct Tables {
    general_bytes: usize,
    connect_four_bytes: usize,
    reversi_bytes: usize,
    general: OnceLock<Table>,
    small: OnceLock<Table>,
    connect_four: OnceLock<connect_four::Table>,
    pub reversi: reversi::Memory,
}

impl Tables {
    pub fn general(&self) -> &Table {
        self.general.get_or_init(|| Table::new(self.general_bytes))
    }

    /// For searches that are over before the general one could be paged in.
    pub fn small(&self) -> &Table {
        self.small.get_or_init(|| Table::new(self.general_bytes / SMALL_SHARE))
    }

    pub fn connect_four(&self) -> &connect_four::Table {
        self.connect_four.get_or_init(|| connect_four::Table::new(self.connect_four_bytes))
    }
}

#[derive(Debug)]
pub(crate) struct Searcher {
    pub(super) tables: Arc<Tables>,
    spare_threads: AtomicUsize,
}

impl Searcher {
    pub const DEFAULT_MEMORY: usize = 224 << 20;

    /// One run may solve every kind of game, so the solvers' tables divide `memory` bytes between them.
    pub fn new(memory: usize) -> Searcher {
        let seventh = memory.min(isize::MAX as usize) / 7;
        Searcher::with_tables(seventh - seventh / SMALL_SHARE, 2 * seventh, 4 * seventh)
    }

    pub(super) fn with_tables(
        general_bytes: usize,
        connect_four_bytes: usize,
        reversi_bytes: usize,
    ) -> Searcher {
        let (general, small, connect_four) = Default::default();
        let reversi = reversi::Memory::new(reversi_bytes);
        let tables = Tables {
            general_bytes,
            connect_four_bytes,
            reversi_bytes,
            general,
            small,
            connect_four,
            reversi,
        };
        Searcher { tables: Arc::new(tables), spare_threads: 0.into() }
    }

    /// One with the same tables, whose searches may use so many more threads between them.
    pub fn with_spare_threads(&self, count: usize) -> Searcher {
        Searcher { tables: Arc::clone(&self.tables), spare_threads: count.into() }
    }

    /// One with empty tables of the same sizes and no threads, so that what it proves depends on nothing earlier.
    pub fn fresh(&self) -> Searcher {
        Searcher::with_tables(
            self.tables.general_bytes,
            self.tables.connect_four_bytes,
            self.tables.reversi_bytes,
        )
    }

    /// Lets running and later searches use more threads.
    pub fn lend_threads(&self, count: usize) {
        self.spare_threads.fetch_add(count, Relaxed);
    }

    pub(super) fn has_spare_thread(&self) -> bool {
        self.spare_threads.load(Relaxed) > 0
    }

    /// Takes all the spare threads, until they are lent again.
    pub(super) fn borrow_threads(&self) -> usize {
        self.spare_threads.swap(0, Relaxed)
    }
}
