//! The order to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Stops an [`Interpreter`](crate::Interpreter)'s work from any thread. Clones share one state.
///
/// A search that is cancelled ends as if its time had run out, and no further game is read.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    parent: Option<Cancel>,
}

impl Cancel {
    /// Stops what is running, and all that is started until [`Cancel::reset`].
    pub fn cancel(&self) {
        self.0.is_set.store(true, Relaxed);
    }

    /// Lets work run again. What the searches had proved is still in their tables.
    pub fn reset(&self) {
        self.0.is_set.store(false, Relaxed);
    }

    /// Whether work is stopped.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        std::iter::successors(Some(self), |cancel| cancel.0.parent.as_ref())
            .any(|it| it.0.is_set.load(Relaxed))
    }

    /// One that this cancels too, but that can also be cancelled alone.
    pub(crate) fn child(&self) -> Cancel {
        Cancel(Arc::new(Flag { is_set: false.into(), parent: Some(self.clone()) }))
    }
}
