//! Shares the parts of an array between an interpreter's threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::interpreter::{Error, Interpreter};

/// Few enough for a cancel to show at once on the largest board, and enough to hide the cost of the lock.
pub(super) const GAMES_A_PART: usize = 128;

impl Interpreter {
    /// Calls `work` for each part, in no fixed order. A part holds the place where its result goes.
    pub(super) fn for_each_part<T>(
        &self,
        parts: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) -> Result<(), Error> {
        let helpers = self.plan.jobs.min(parts.len()).saturating_sub(1);
        let cancel = self.canceller();
        let parts = Mutex::new(parts);
        let next_part = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let serve = || std::iter::from_fn(next_part).take_while(|_| !cancel.is_cancelled()).for_each(&work);
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system gives no more threads, those that there are do all the work.
                let _ =
                    thread::Builder::new().stack_size(Interpreter::STACK_BYTES).spawn_scoped(scope, serve);
            }
            serve();
        });
        self.check_not_cancelled()
    }
}
