//! Commands and replies, with a record of both.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::fault::{Breakdown, Dialogue, Exchange};

const MOST_LINES_OF_A_REPLY: usize = 200;
/// Of a long reply, for the record.
const BYTES_KEPT: usize = 1024;

pub(super) enum Reply {
    Accepted(String),
    Refused,
}

pub(super) struct Conversation<'a> {
    process: &'a mut Process,
    patience: Option<Duration>,
    exchanges: Vec<Exchange>,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(process: &'a mut Process, patience: Option<Duration>) -> Conversation<'a> {
        Conversation { process, patience, exchanges: Vec::new() }
    }

    pub fn ask(&mut self, command: &str) -> Result<Reply, Breakdown> {
        self.process.write_line(command);
        self.exchanges.push(Exchange { command: command.to_owned(), reply: None });
        let deadline = self.patience.and_then(|patience| Instant::now().checked_add(patience));
        let mut reply = None;
        for _ in 0..MOST_LINES_OF_A_REPLY {
            let line = self.process.read_line(deadline).map_err(|error| self.silence(command, error))?;
            match reply {
                Some(reply) if line.is_empty() => return Ok(reply),
                None if !line.is_empty() => reply = Some(self.first_line(command, &line)?),
                _ => {}
            }
        }
        Err(Breakdown::Endless(command.to_owned()))
    }

    /// The same, for a command that an engine has no reason to refuse.
    pub fn require(&mut self, command: &str) -> Result<String, Breakdown> {
        match self.ask(command)? {
            Reply::Accepted(text) => Ok(text),
            Reply::Refused => Err(Breakdown::Refused(command.to_owned())),
        }
    }

    /// For a protocol whose reply is the next line that is not blank.
    pub fn one_line(&mut self, request: &str) -> Result<String, Breakdown> {
        self.process.write_line(request);
        let deadline = self.patience.and_then(|patience| Instant::now().checked_add(patience));
        let mut lines = (0..MOST_LINES_OF_A_REPLY).map(|_| self.process.read_line(deadline));
        let line = lines.find(|line| line.as_deref() != Ok(""));
        let reply =
            line.iter().flatten().map(|line| line[..line.floor_char_boundary(BYTES_KEPT)].to_owned()).next();
        self.exchanges.push(Exchange { command: request.to_owned(), reply });
        line.ok_or_else(|| Breakdown::Endless(request.to_owned()))?
            .map_err(|error| self.silence(request, error))
    }

    fn first_line(&mut self, command: &str, line: &str) -> Result<Reply, Breakdown> {
        if let Some(exchange) = self.exchanges.last_mut() {
            exchange.reply = Some(line.to_owned());
        }
        // No id is sent, but some engines repeat an old one.
        let text =
            |rest: &str| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim().to_owned();
        match line.strip_prefix('=') {
            Some(rest) => Ok(Reply::Accepted(text(rest))),
            None if line.starts_with('?') => Ok(Reply::Refused),
            None => Err(Breakdown::NotGtp { command: command.to_owned(), reply: line.to_owned() }),
        }
    }

    fn silence(&mut self, command: &str, error: RecvTimeoutError) -> Breakdown {
        match error {
            RecvTimeoutError::Timeout => Breakdown::Silent(command.to_owned()),
            RecvTimeoutError::Disconnected => {
                Breakdown::Stopped(command.to_owned(), self.process.wait_briefly())
            }
        }
    }

    pub fn into_dialogue(self, with_last_words: bool) -> Dialogue {
        let last_words = if with_last_words { self.process.last_words() } else { Vec::new() };
        Dialogue { exchanges: self.exchanges, last_words }
    }
}
