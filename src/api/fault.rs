use std::fmt;

use crate::fault::FaultCode;
use crate::report::{Diagnostic, Painter, findings};
use crate::rules::Illegal;
use crate::runner;

/// Something wrong with a game, and where. It displays as `file:line:column: code: message`.
#[derive(Clone)]
pub struct Fault(Box<Details>);

#[derive(Clone)]
struct Details {
    code: FaultCode,
    message: String,
    help: Option<String>,
    file: String,
    game: u64,
    line_and_column: Option<(u64, u64)>,
    offset: u64,
    one_line: String,
    diagnostic: Diagnostic,
}

impl Fault {
    pub(super) fn all_of(game: &runner::Game) -> Vec<Fault> {
        let described = findings(game, &game.replay.faults).map(|finding| Details {
            code: finding.code(),
            help: finding.description.help_text(),
            file: game.source.file.to_owned(),
            game: game.source.number,
            line_and_column: finding.line_and_column(),
            offset: finding.origin.offset,
            one_line: finding.one_line(),
            diagnostic: finding.diagnostic(false),
            message: finding.description.message,
        });
        described.map(|details| Fault(Box::new(details))).collect()
    }

    pub(super) fn of_invalid(game: &runner::Game) -> Fault {
        Fault::all_of(game).pop().expect("an invalid game has one fault")
    }

    /// The kind of fault.
    pub fn code(&self) -> FaultCode {
        self.0.code
    }

    /// Why the rules refused the move, if the fault is an illegal move.
    pub fn illegal(&self) -> Option<Illegal> {
        if let FaultCode::Illegal(reason) = self.0.code { Some(reason) } else { None }
    }

    /// What is wrong, for a person. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What may put it right.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The game's number in its file, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// The line, from 1. A binary file has none.
    pub fn line(&self) -> Option<u64> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column in characters, from 1. A binary file has none.
    pub fn column(&self) -> Option<u64> {
        self.0.line_and_column.map(|(_, column)| column)
    }

    /// The offset in bytes, from 0.
    pub fn offset(&self) -> u64 {
        self.0.offset
    }

    /// The whole diagnostic as the command line draws it, without colour.
    pub fn diagnostic(&self) -> String {
        Painter { colour: false }.draw(&self.0.diagnostic)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.one_line)
    }
}

/// The diagnostic, because this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", self.diagnostic())
    }
}

impl std::error::Error for Fault {}
