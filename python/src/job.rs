//! Work that has things to say while it runs: games, batches, remarks, and requests for the user's function.
//!
//! Its thread never calls Python. So the user's function runs on the thread that called plyscript, and a job that is
//! left unfinished cannot keep Python from exiting.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::JoinHandle;

use plyscript::{Cancel, Interpreter, Notice};
use pyo3::prelude::*;

use crate::arrays::Batch;
use crate::errors::{Failure, Fault};
use crate::game::Game;
use crate::waiting::{locked, next_message, worker};

/// Python gets the tuple `(kind, value)`.
pub type Message = (&'static str, Value);

#[derive(IntoPyObject)]
pub enum Value {
    Text(String),
    Games(Vec<Game>),
    Batch(Batch),
    Verdict(Verdict),
}

/// What `check` or `hunt` found. Python gets a dict.
#[derive(IntoPyObject)]
pub struct Verdict {
    pub status: &'static str,
    pub summary: String,
    pub faults: Vec<Fault>,
    pub counts: Vec<(&'static str, u64)>,
    pub scenario: Option<String>,
}

type Reply = Result<String, String>;

/// The worker's end of a job.
pub struct Outlet {
    messages: SyncSender<Message>,
    replies: Option<Receiver<Reply>>,
}

impl Outlet {
    /// It waits while Python has not taken the message before, and breaks once the job is closed.
    pub fn send(&self, kind: &'static str, value: Value) -> ControlFlow<()> {
        self.messages.send((kind, value)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// What passes on the first remark of each kind.
    pub fn remarks(&self) -> impl FnMut(Notice) {
        let mut kinds = HashSet::new();
        move |notice| {
            if let Notice::Remark { text, kind, .. } = notice
                && kinds.insert(kind)
            {
                let _ = self.send("remark", Value::Text(text));
            }
        }
    }

    /// Has `interpreter` put its requests to Python, one at a time.
    pub fn asked_by(&mut self, interpreter: Interpreter) -> Interpreter {
        let (messages, replies) = (self.messages.clone(), Mutex::new(self.replies.take()));
        interpreter.against_function(move |request| {
            let replies = locked(&replies);
            let sent = messages.send(("request", Value::Text(request.to_owned()))).ok();
            sent.and_then(|()| replies.as_ref()?.recv().ok())
                .unwrap_or_else(|| Err("it was stopped".to_owned()))
        })
    }
}

/// An iterator over the messages of a thread. Dropping it stops the thread.
#[pyclass(frozen, module = "plyscript._native")]
pub struct Job {
    messages: Mutex<Receiver<Message>>,
    replies: Mutex<Sender<Reply>>,
    worker: Mutex<Option<JoinHandle<Result<(), Failure>>>>,
    cancel: Cancel,
    process: u32,
}

impl Job {
    pub fn start(
        interpreter: Interpreter,
        work: impl FnOnce(Interpreter, Outlet) -> Result<(), Failure> + Send + 'static,
    ) -> PyResult<Job> {
        let (to_python, messages) = sync_channel(1);
        let (replies, from_python) = channel();
        let cancel = interpreter.canceller();
        let outlet = Outlet { messages: to_python, replies: Some(from_python) };
        let worker = worker().spawn(move || work(interpreter, outlet))?;
        Ok(Job {
            messages: messages.into(),
            replies: replies.into(),
            worker: Some(worker).into(),
            cancel,
            process: std::process::id(),
        })
    }

    /// A fork copies the job, and not its thread.
    fn is_in_its_own_process(&self) -> bool {
        self.process == std::process::id()
    }
}

#[pymethods]
impl Job {
    fn __iter__(job: Py<Job>) -> Py<Job> {
        job
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Message>> {
        if !self.is_in_its_own_process() {
            let advice = "this reading was started before a fork; start it in the process that uses it";
            return Err(Failure::of_usage(advice).into());
        }
        if let Some(message) = next_message(py, &self.messages)? {
            return Ok(Some(message));
        }
        let worker = locked(&self.worker).take();
        if let Some(worker) = worker {
            py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(None)
    }

    /// Answers the last request.
    fn reply(&self, json: String) {
        let _ = locked(&self.replies).send(Ok(json));
    }

    /// Says why the last request has no answer, and has the job end soon.
    fn fail(&self, reason: String) {
        self.cancel.cancel();
        let _ = locked(&self.replies).send(Err(reason));
    }

    /// Stops the thread without waiting for it, as it may be blocked on a pipe.
    fn close(&self, py: Python) {
        self.cancel.cancel();
        if self.is_in_its_own_process() {
            // Dropping these ends of the channels wakes a thread that waits at the others.
            py.detach(|| {
                *locked(&self.messages) = channel().1;
                *locked(&self.replies) = channel().0;
            });
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
        if !self.is_in_its_own_process() {
            // The handle is that of a thread which this process does not have.
            std::mem::forget(locked(&self.worker).take());
        }
    }
}
