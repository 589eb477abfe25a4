//! What searches have proved so far, for another thread to show.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use super::Bounds;
use crate::rules::Position;

/// Clones share the searches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch(Arc<Mutex<Vec<Weak<LiveSearch>>>>);

#[derive(Debug)]
pub(crate) struct LiveSearch {
    pub position: Position,
    pub started: Instant,
    nodes: AtomicU64,
    bounds: Mutex<Bounds>,
}

impl Watch {
    /// The search is watched for as long as the result lives.
    pub fn start(&self, position: &Position) -> Arc<LiveSearch> {
        let bounds = Bounds::unknown(position.rules()).into();
        let search =
            Arc::new(LiveSearch { position: *position, started: Instant::now(), nodes: 0.into(), bounds });
        let mut searches = locked(&self.0);
        searches.retain(|search| search.strong_count() > 0);
        searches.push(Arc::downgrade(&search));
        search
    }

    /// The one that has run longest.
    pub fn oldest(&self) -> Option<Arc<LiveSearch>> {
        locked(&self.0).iter().find_map(Weak::upgrade)
    }
}

impl LiveSearch {
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn bounds(&self) -> Bounds {
        *locked(&self.bounds)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.nodes.store(nodes, Relaxed);
    }

    pub(super) fn prove(&self, bounds: Bounds) {
        *locked(&self.bounds) = bounds;
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
