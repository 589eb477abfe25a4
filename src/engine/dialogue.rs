//! Commands and replies, with a record of both.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::{History, Process};
use crate::language::{Breakdown, Dialogue, Exchange};

/// An engine may report on its search for as long as it thinks.
const MOST_LINES_OF_A_REPLY: usize = 100_000;
/// Of a long reply, for the record.
const BYTES_KEPT: usize = 1024;

pub(crate) struct Conversation<'a> {
    process: &'a mut Process,
    command: &'a [String],
    pub patience: Option<Duration>,
    /// For the reply to the last command.
    deadline: Option<Instant>,
    exchanges: Vec<Exchange>,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(
        process: &'a mut Process,
        command: &'a [String],
        patience: Option<Duration>,
    ) -> Conversation<'a> {
        Conversation { process, command, patience, deadline: None, exchanges: Vec::new() }
    }

    pub(super) fn history(&mut self) -> &mut History {
        &mut self.process.history
    }

    /// Ends the process, and goes on with a new one.
    pub fn start_afresh(&mut self) -> Result<(), Breakdown> {
        self.process.end();
        let fresh = Process::start(self.command, self.process.framing);
        *self.process = fresh.map_err(|error| Breakdown::CannotStart(error.to_string()))?;
        self.exchanges.clear();
        Ok(())
    }

    pub fn send(&mut self, command: &str) {
        self.process.write_line(command);
        self.exchanges.push(Exchange { command: command.to_owned(), reply: None });
        self.deadline = self.patience.and_then(|patience| Instant::now().checked_add(patience));
    }

    /// Sends `command`, and gives the next line that `is_reply` takes. It is shown no blank ones.
    pub fn ask(&mut self, command: &str, is_reply: impl Fn(&str) -> bool) -> Result<String, Breakdown> {
        self.send(command);
        let mut last_heard = None;
        let reply = self.read_until(|line| {
            if !line.is_empty() {
                last_heard = Some(line[..line.floor_char_boundary(BYTES_KEPT)].to_owned());
            }
            !line.is_empty() && is_reply(line)
        });
        self.last_exchange().reply = last_heard;
        reply
    }

    pub fn skip_to_blank_line(&mut self) -> Result<(), Breakdown> {
        self.read_until(str::is_empty).map(drop)
    }

    fn read_until(&mut self, mut is_wanted: impl FnMut(&str) -> bool) -> Result<String, Breakdown> {
        let mut lines = (0..MOST_LINES_OF_A_REPLY).map(|_| self.process.read_line(self.deadline));
        let ending = match lines.find(|line| line.as_deref().map_or(true, &mut is_wanted)) {
            Some(Ok(line)) => return Ok(line),
            Some(Err(error)) => Some(error),
            None => None,
        };
        let command = self.last_exchange().command.clone();
        Err(match ending {
            None => Breakdown::Endless(command),
            Some(RecvTimeoutError::Timeout) => Breakdown::Silent(command),
            Some(RecvTimeoutError::Disconnected) => Breakdown::Stopped(command, self.process.wait_briefly()),
        })
    }

    fn last_exchange(&mut self) -> &mut Exchange {
        self.exchanges.last_mut().expect("a reply is read only after a command")
    }

    pub fn into_dialogue(self, with_last_words: bool) -> Dialogue {
        let last_words = if with_last_words { self.process.last_words() } else { Vec::new() };
        Dialogue { exchanges: self.exchanges, last_words }
    }
}
