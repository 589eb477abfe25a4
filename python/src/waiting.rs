//! Work runs on a thread of its own, which has the stack that searches need. Python's thread waits for it without
//! the GIL, and so is free to notice Ctrl-C.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use plyscript::Interpreter;
use pyo3::prelude::*;

use crate::errors::Failure;

/// Short enough for Ctrl-C to seem immediate.
const TIME_BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(40);

pub fn worker() -> thread::Builder {
    thread::Builder::new().name("plyscript".to_owned()).stack_size(Interpreter::STACK_BYTES)
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next message, or `None` once its sender has gone. The error is what a signal's handler raised.
pub fn next_message<T: Send>(py: Python, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        match py.detach(|| locked(messages).recv_timeout(TIME_BETWEEN_SIGNAL_CHECKS)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// Runs `work`, which may borrow. So after Ctrl-C it is cancelled and waited for, and it must never block.
pub fn wait_for<T: Send>(
    py: Python,
    interpreter: &Interpreter,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (running, ended) = channel::<()>();
        let worker = worker().spawn_scoped(scope, move || {
            let _running = running;
            work()
        })?;
        let waited = next_message(py, &Mutex::new(ended)).inspect_err(|_| interpreter.canceller().cancel());
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        waited?;
        Ok(result?)
    })
}
