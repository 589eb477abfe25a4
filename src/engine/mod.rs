//! Another Reversi program, spoken to over the Go Text Protocol.

mod dialogue;
mod gtp;
mod process;

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use dialogue::Conversation;
use process::Process;

use crate::fault::{Breakdown, Dialogue};

pub(crate) use gtp::{EngineAnswer, ask_engine, why_not_playable};
#[cfg(feature = "cli")]
pub(crate) use process::stop_all;

/// A command, and those of its processes that are waiting for a question.
#[derive(Debug)]
pub(crate) struct Engine {
    command: Vec<String>,
    idle: Mutex<Vec<Process>>,
}

impl Engine {
    /// Splits `command` into words as a shell would, and starts it, so that a slip shows at once.
    pub fn start(command: &str) -> io::Result<Engine> {
        let command = shell_words::split(command).map_err(io::Error::other)?;
        let first = Process::start(&command)?;
        Ok(Engine { command, idle: Mutex::new(vec![first]) })
    }

    /// Holds one dialogue, in which each reply may take `patience`. If it breaks down the process is
    /// stopped, and the next one starts afresh. Also returns what was said.
    fn consult<T>(
        &self,
        patience: Option<Duration>,
        talk: impl FnOnce(&mut Conversation) -> Result<T, Breakdown>,
    ) -> (Result<T, Breakdown>, Option<Dialogue>) {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut process = match waiting.map_or_else(|| Process::start(&self.command), Ok) {
            Ok(process) => process,
            Err(error) => return (Err(Breakdown::CannotStart(error.to_string())), None),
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
