//! What a part of a file says of all the games in it, such as a round's heading.
//!
//! The splitter meets it, and the readers of those games need it later, on other threads.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// Each section with the offset where it starts. `None` starts a stretch that is in no section.
type Starts<T> = Vec<(u64, Option<Arc<T>>)>;

/// Most files have no section, and then their readers never touch the lock.
#[derive(Default)]
pub(super) struct Sections<T>(Arc<OnceLock<RwLock<Starts<T>>>>);

impl<T> Sections<T> {
    /// Two handles on the same sections: the splitter's and the reader's.
    pub fn shared() -> (Sections<T>, Sections<T>) {
        let starts = Arc::default();
        (Sections(Arc::clone(&starts)), Sections(starts))
    }

    /// Ends the section that is open, and starts `section` if there is one. Offsets must not go back.
    pub fn start(&self, offset: u64, section: Option<T>) {
        self.0
            .get_or_init(RwLock::default)
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .push((offset, section.map(Arc::new)));
    }

    /// The section that holds this offset.
    pub fn at(&self, offset: u64) -> Option<Arc<T>> {
        let starts = self.0.get()?.read().unwrap_or_else(PoisonError::into_inner);
        starts[..starts.partition_point(|&(start, _)| start <= offset)].last()?.1.clone()
    }

    /// Whether the last section has not ended.
    pub fn is_open(&self) -> bool {
        self.at(u64::MAX).is_some()
    }
}
