//! Where a command puts the games that it has made, in the format that the file's name asks for.

use std::path::Path;

use super::{Conversion, ConversionReport, Error, Interpreter, Notice};
use crate::archive::Input;
use crate::export::{AdmittedFile, Content, Output, Shortfall};
use crate::formats::Format;

/// A file that has passed the gate, and waits for the work to be done.
pub(crate) struct Destination {
    target: AdmittedFile,
    format: Format,
    /// It knows the rules that a reader of the file will assume.
    writer: Interpreter,
}

impl Interpreter {
    /// For the games of `input` with more said about them. The error has the first that `format` cannot hold.
    pub(crate) fn destination_for_annotated_games(
        &self,
        input: &Input,
        (path, format): (&Path, Format),
        is_forced: bool,
    ) -> Result<Destination, Error> {
        let converter = self.converter(&Conversion::to(format));
        let mut shortfall_of = |file: &Path| match self.holdings_of(file, input, &converter, true) {
            // A note needs a written move to stand after.
            Ok(holdings) => holdings.has_auto.then_some(Shortfall::AutoStatements),
            Err(shortfall) => Some(shortfall),
        };
        let target = self.gate(input, is_forced).admit(path, Content::Games(&mut shortfall_of))?;
        // A script holds any game, so a large input need not be read twice for it.
        if format != Format::Script
            && let Some(fault) = self.first_unfit(input.rereadable(), &converter)
        {
            return Err(Error {
                faults: vec![fault],
                ..Error::new(format!("cannot write {}", path.display()))
            });
        }
        let mut writer = Interpreter::new();
        writer.plan.reading.rules = self.plan.reading.rules;
        Ok(Destination { target, format, writer })
    }

    /// For a script of games that are made from those of `input`, and could not stand in for them.
    pub(crate) fn destination_for_new_games(
        &self,
        input: &Input,
        path: &Path,
        is_forced: bool,
    ) -> Result<Destination, Error> {
        let target =
            self.gate(input, is_forced).admit(path, Content::Games(&mut |_| Some(Shortfall::Everything)))?;
        Ok(Destination { target, format: Format::Script, writer: Interpreter::new() })
    }
}

impl Destination {
    pub fn path(&self) -> &Path {
        self.target.path()
    }

    /// The same, with a new file beside the one that was asked for.
    pub fn for_partial_work(self) -> Destination {
        Destination { target: self.target.for_partial_work(), ..self }
    }

    /// `has_lost_comments` if the games' own files had comments that `scripts` lack.
    pub fn write(
        self,
        scripts: &str,
        has_lost_comments: bool,
        notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        let input = Input::bytes("output", scripts).format(Format::Script);
        let mut report = self.writer.convert(
            input,
            &Conversion::to(self.format),
            Output::admitted(self.target),
            notify,
        )?;
        report.note_lost_comments(has_lost_comments);
        Ok(report)
    }
}
