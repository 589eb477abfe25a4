//! Reads what the player types, with line editing on a terminal.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::entry::is_unfinished;
use crate::cli::{Failure, console};
use crate::report::reason;

const LONGEST_ENTRY: usize = 1 << 16;

pub(super) enum Typed {
    Text(String),
    End,
    Interrupt,
}

pub(super) enum Keyboard {
    Plain,
    Editing(Box<DefaultEditor>),
}

impl Keyboard {
    pub fn new(is_plain: bool) -> Result<Keyboard, Failure> {
        if is_plain {
            return Ok(Keyboard::Plain);
        }
        let editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build());
        editor
            .map(|editor| Keyboard::Editing(Box::new(editor)))
            .map_err(|error| unreadable(&error.to_string()))
    }

    /// One line, or as many as it takes to close a brace.
    pub fn entry(&mut self, prompt: &str) -> Result<Typed, Failure> {
        let mut entry = String::new();
        loop {
            match self.line(if entry.is_empty() { prompt } else { "... " })? {
                Typed::Text(line) => entry += &line,
                Typed::End if !entry.is_empty() => return Ok(Typed::Text(entry)),
                other => return Ok(other),
            }
            if entry.len() >= LONGEST_ENTRY {
                return Err(unreadable(&format!("an entry is longer than {} KiB", LONGEST_ENTRY >> 10)));
            }
            if !is_unfinished(&entry) {
                return Ok(Typed::Text(entry));
            }
            entry.push('\n');
        }
    }

    fn line(&mut self, prompt: &str) -> Result<Typed, Failure> {
        let Keyboard::Editing(editor) = self else { return plain_line(prompt) };
        match editor.readline(prompt) {
            Ok(line) => Ok(Typed::Text(line)),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(error) => Err(unreadable(&error.to_string())),
        }
    }
}

fn plain_line(prompt: &str) -> Result<Typed, Failure> {
    console::print(prompt.as_bytes());
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(LONGEST_ENTRY as u64).read_until(b'\n', &mut bytes);
    let is_end = read.map_err(|error| unreadable(&reason(&error)))? == 0;
    // Only a terminal echoes the Enter that ends the prompt's line.
    if is_end || !io::stdin().is_terminal() {
        console::print(b"\n");
    }
    let line = String::from_utf8(bytes).map_err(|_| unreadable("what was typed is not UTF-8"))?;
    Ok(if is_end { Typed::End } else { Typed::Text(line.trim_end_matches(['\r', '\n']).to_owned()) })
}

fn unreadable(why: &str) -> Failure {
    Failure(format!("cannot read the input: {why}"))
}
