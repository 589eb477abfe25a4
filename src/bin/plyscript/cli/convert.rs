//! `plyscript convert`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use plyscript::{Conversion, Duplicates, Format, Output};

use super::input::{InputOptions, format_among};
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console, interrupt};

#[derive(Args)]
pub(super) struct Convert {
    /// The format to write; the extension of -o implies one
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = format_among(Format::all().filter(|&format| format.is_writable())))]
    to: Option<Format>,
    /// Write to FILE, not to standard output; a name ending in .gz is compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file even if that loses some of an input
    #[arg(long)]
    force: bool,
    /// Drop and list each game with the players, event, date and moves of an earlier one, however the board is turned; --unique=moves compares the moves alone
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true, default_missing_value = "game")]
    unique: Option<UniqueBy>,
    /// Leave out the games with a fault, and write the rest
    #[arg(long)]
    skip_invalid: bool,
    /// Repair each faulty game where the evidence singles out one repair, and list the repairs
    #[arg(long)]
    apply_repairs: bool,
    /// In a script, add claims that pin the legal moves, the score and the final board
    #[arg(long)]
    with_claims: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum UniqueBy {
    Game,
    Moves,
}

impl Convert {
    pub fn execute(self) -> CommandResult {
        let path = console::file_named(&self.output);
        let format = (self.to.or_else(|| Format::of_file(&path?.to_string_lossy()))).ok_or_else(|| {
            Failure("say what to write: give --to FORMAT, or -o with a known extension".to_owned())
        })?;
        let unique = self.unique.map(|by| match by {
            UniqueBy::Game => Duplicates::Games,
            UniqueBy::Moves => Duplicates::Moves,
        });
        let mut conversion = Conversion::to(format);
        conversion.unique = unique;
        conversion.skip_invalid = self.skip_invalid;
        conversion.apply_repairs = self.apply_repairs;
        conversion.with_claims = self.with_claims;
        let output = path.map_or_else(|| Output::writer(console::TextOutput::default()), Output::file);
        let output = if self.force { output.force() } else { output };
        let (interpreter, input) = self.input.open()?;
        let reporter = Reporter::new(self.faults, Some((&input, &interpreter)));
        interrupt::watch();
        let report = interpreter.convert(input, &conversion, output, |notice| reporter.take(notice))?;
        console::note(&report.to_string());
        Ok(report.status())
    }
}
