//! The terminal of `play`, with line editing where there is a person at it.

use std::cell::RefCell;
use std::io::{self, BufRead, IsTerminal, Read};

use plyscript::{Error, Terminal, Typed};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::{Failure, console};

const LONGEST_LINE: u64 = 1 << 16;

pub(super) enum Keyboard {
    Plain,
    Editing(Box<RefCell<DefaultEditor>>),
}

impl Keyboard {
    pub fn new(is_plain: bool) -> Result<Keyboard, Failure> {
        if is_plain {
            return Ok(Keyboard::Plain);
        }
        match DefaultEditor::with_config(Config::builder().auto_add_history(true).build()) {
            Ok(editor) => Ok(Keyboard::Editing(Box::new(editor.into()))),
            Err(error) => Err(Failure(format!("cannot read the input: {error}"))),
        }
    }
}

impl Terminal for Keyboard {
    fn say(&self, text: &str) {
        console::print(format!("{text}\n").as_bytes());
    }

    fn warn(&self, error: Error) {
        Failure::from(error).show();
    }

    fn read_line(&self, prompt: &str) -> io::Result<Typed> {
        let Keyboard::Editing(editor) = self else { return plain_line(prompt) };
        match editor.borrow_mut().readline(prompt) {
            Ok(line) => Ok(Typed::Text(line)),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

fn plain_line(prompt: &str) -> io::Result<Typed> {
    console::print(prompt.as_bytes());
    let mut bytes = Vec::new();
    let is_end = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0;
    // Only a terminal echoes the Enter that ends the prompt's line.
    if is_end || !io::stdin().is_terminal() {
        console::print(b"\n");
    }
    let line = String::from_utf8(bytes).map_err(|_| io::Error::other("what was typed is not UTF-8"))?;
    Ok(if is_end { Typed::End } else { Typed::Text(line.trim_end_matches(['\r', '\n']).to_owned()) })
}
