//! Other programs: engines that choose moves, and implementations of the rules.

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
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::language::{Breakdown, Dialogue};
use dialogue::Conversation;
use process::Process;

pub(crate) use process::{Framing, stop_all};
pub use protocol::Protocol;
pub(crate) use protocol::{Effort, EngineAnswer, Question};
pub(crate) use subject::Subject;
pub use subject::{Declined, Implementation};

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

    /// Holds one dialogue, in which each reply may take `patience`. If it breaks down the process is
    /// stopped, and the next one starts afresh. Also returns what was said.
    fn consult<T, E: From<Breakdown>>(
        &self,
        patience: Option<Duration>,
        talk: impl FnOnce(&mut Conversation) -> Result<T, E>,
    ) -> (Result<T, E>, Option<Dialogue>) {
        self.was_asked.store(true, Ordering::Relaxed);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut process = match waiting.map_or_else(|| Process::start(&self.command, self.framing), Ok) {
            Ok(process) => process,
            Err(error) => return (Err(Breakdown::CannotStart(error.to_string()).into()), None),
        };
        let mut dialogue = Conversation::new(&mut process, patience);
        let outcome = talk(&mut dialogue);
        let said = dialogue.into_dialogue(outcome.is_err());
        if outcome.is_ok() {
            idle().push(process);
        } else {
            process.kill();
        }
        (outcome, Some(said))
    }
}
