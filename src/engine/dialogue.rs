//! GTP's commands and replies, with a record of both.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::fault::quoted;

const MOST_LINES_OF_A_REPLY: usize = 200;
const EXCHANGES_SHOWN: usize = 10;
const LETTERS_SHOWN: usize = 100;

pub(crate) enum Reply {
    Accepted(String),
    Refused,
}

pub(crate) struct Dialogue<'a> {
    process: &'a mut Process,
    patience: Option<Duration>,
    exchanges: Vec<String>,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(process: &'a mut Process, patience: Option<Duration>) -> Dialogue<'a> {
        Dialogue { process, patience, exchanges: Vec::new() }
    }

    /// The error is a clause that says how the engine broke down.
    pub fn ask(&mut self, command: &str) -> Result<Reply, String> {
        self.process.write_line(command);
        self.exchanges.push(format!("> {command}"));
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
        Err(format!("the engine's reply to `{command}` does not end"))
    }

    /// The same, for a command that an engine has no reason to refuse.
    pub fn require(&mut self, command: &str) -> Result<String, String> {
        match self.ask(command)? {
            Reply::Accepted(text) => Ok(text),
            Reply::Refused => Err(format!("the engine refused `{command}`")),
        }
    }

    fn first_line(&mut self, command: &str, line: &str) -> Result<Reply, String> {
        if let Some(exchange) = self.exchanges.last_mut() {
            *exchange = format!("{exchange:<16} < {}", shortened(line));
        }
        // No id is sent, but some engines repeat an old one.
        let text =
            |rest: &str| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim().to_owned();
        match line.strip_prefix('=') {
            Some(rest) => Ok(Reply::Accepted(text(rest))),
            None if line.starts_with('?') => Ok(Reply::Refused),
            None => Err(format!("the engine answered `{command}` with {}, which is not GTP", quoted(line))),
        }
    }

    fn silence(&mut self, command: &str, error: RecvTimeoutError) -> String {
        if error == RecvTimeoutError::Timeout {
            return format!("the engine did not finish its reply to `{command}` within the time limit");
        }
        let status = self.process.wait_briefly().map_or_else(String::new, |status| format!(" ({status})"));
        format!("the engine stopped{status} before it answered `{command}`")
    }

    pub(super) fn into_text(self, with_last_words: bool) -> String {
        let hidden = self.exchanges.len().saturating_sub(EXCHANGES_SHOWN);
        let heading = match hidden {
            0 => "the dialogue:".to_owned(),
            _ => format!("the dialogue's last {EXCHANGES_SHOWN} commands, of {}:", self.exchanges.len()),
        };
        let mut lines = vec![heading];
        lines.extend_from_slice(&self.exchanges[hidden..]);
        if with_last_words {
            lines.extend(self.process.last_words().iter().map(|line| format!("stderr: {}", shortened(line))));
        }
        lines.join("\n")
    }
}

fn shortened(line: &str) -> &str {
    &line[..line.floor_char_boundary(LETTERS_SHOWN)]
}
