//! Other programs: engines that choose moves, and implementations of the rules.

mod comparison;
mod dialogue;
mod gomocup;
mod gtp;
mod json_lines;
mod nboard;
mod process;
mod protocol;
mod subject;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::language::{Breakdown, Dialogue};
use dialogue::Conversation;
use process::Process;

pub(crate) use comparison::{Compared, Shown, Trial};
pub(crate) use process::{Framing, stop_all};
pub use protocol::Protocol;
pub(crate) use protocol::{Effort, EngineAnswer, Question};
pub use subject::{Declined, Implementation};
pub(crate) use subject::{Subject, SubjectKind, SubjectSession};

/// A command, and those of its processes that are waiting for a question.
#[derive(Debug)]
pub(crate) struct Engine {
    command: Vec<String>,
    framing: Framing,
    idle: Mutex<Vec<Process>>,
    was_asked: AtomicBool,
}

impl Engine {
    /// Splits `command` into words as a shell would, and starts it, so that a slip shows at once.
    pub fn start(command: &str, framing: Framing) -> io::Result<Engine> {
        // On Windows a backslash parts folders, and escapes nothing but a quote.
        #[cfg(windows)]
        let command = winsplit::split(command);
        #[cfg(not(windows))]
        let command = shell_words::split(command).map_err(io::Error::other)?;
        let first = Process::start(&command, framing)?;
        Ok(Engine { command, framing, idle: Mutex::new(vec![first]), was_asked: AtomicBool::new(false) })
    }

    pub fn command(&self) -> &[String] {
        &self.command
    }

    pub fn was_asked(&self) -> bool {
        self.was_asked.load(Ordering::Relaxed)
    }

    /// Takes a process for some dialogues, so that they all go to the same one.
    fn lease(&self) -> Lease<'_> {
        Lease { engine: self, process: None }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One of an engine's processes, which goes back to wait when this is dropped.
struct Lease<'a> {
    engine: &'a Engine,
    process: Option<Process>,
}

impl Lease<'_> {
    /// Holds one dialogue, in which each reply may take `patience`. If it breaks down the process is
    /// stopped, and the next one starts afresh. Also returns what was said.
    fn consult<T, E: From<Breakdown>>(
        &mut self,
        patience: Option<Duration>,
        talk: impl FnOnce(&mut Conversation) -> Result<T, E>,
    ) -> (Result<T, E>, Option<Dialogue>) {
        let engine = self.engine;
        engine.was_asked.store(true, Ordering::Relaxed);
        let waiting = self.process.take().or_else(|| engine.idle().pop());
        let mut process = match waiting.map_or_else(|| Process::start(&engine.command, engine.framing), Ok) {
            Ok(process) => process,
            Err(error) => return (Err(Breakdown::CannotStart(error.to_string()).into()), None),
        };
        let mut conversation = Conversation::new(&mut process, &engine.command, patience);
        let outcome = talk(&mut conversation);
        let said = conversation.into_dialogue(outcome.is_err());
        if outcome.is_ok() {
            self.process = Some(process);
        } else {
            process.kill();
        }
        (outcome, Some(said))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.engine.idle().extend(self.process.take());
    }
}
