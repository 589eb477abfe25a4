//! `plyscript mine`

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, ValueHint};
use plyscript::{Goal, MineOptions};

use super::input::{InputOptions, refusal};
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, console, interrupt};

#[derive(Args)]
pub(super) struct Mine {
    /// How many puzzles to find, spread evenly over the grades
    #[arg(long, value_name = "N", default_value = "20")]
    top: NonZeroUsize,
    /// Empty squares in Reversi [default: 8-16], or the length of the win in line games [default: 3-8]
    #[arg(long, value_name = "A-B", value_parser = range::<u32>)]
    range: Option<RangeInclusive<u32>>,
    /// What the move must achieve [default: win in Reversi, vcf in gomoku and renju, else the fastest win]
    #[arg(long, value_parser = |text: &str| text.parse::<Goal>().map_err(refusal))]
    goal: Option<Goal>,
    /// The grades to look for
    #[arg(long, value_name = "A-B", default_value = "1-5", value_parser = range::<u8>)]
    grade: RangeInclusive<u8>,
    /// Take a puzzle even if its player found the move
    #[arg(long)]
    any: bool,
    /// Take only puzzles with no dual in their main line, and no other order of their fours
    #[arg(long)]
    strict: bool,
    /// The script to write, NAME.game [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file even if it is an input
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

fn range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
    ends.filter(|(first, last)| first <= last)
        .map(|(first, last)| first..=last)
        .ok_or("give a number, or two with the lower first, as in 3-5")
}

impl Mine {
    pub fn execute(self) -> CommandResult {
        let (interpreter, input) = self.input.open()?;
        let path = console::file_named(&self.output);
        let destination = path.map(|path| interpreter.puzzle_file(&input, path, self.force)).transpose()?;
        let mut options = MineOptions::default();
        options.top = self.top.get();
        options.range = self.range;
        options.goal = self.goal;
        options.grades = self.grade;
        options.any = self.any;
        options.strict = self.strict;

        let reporter = Reporter::new(self.faults, Some((&input, &interpreter)));
        interrupt::cancel_with(interpreter.canceller(), interrupt::TIME_TO_SAVE);
        let mined = interpreter.mine(input, &options, |notice| reporter.take(notice));
        let mined = mined.inspect_err(|_| interrupt::end_if_interrupted())?;
        let mut status = mined.status();
        match destination.filter(|_| mined.count() > 0) {
            Some(destination) => {
                let reporter = Reporter::new(self.faults, None);
                status = status.max(mined.save(destination, |notice| reporter.take(notice))?.status());
            }
            None => console::print_text(mined.script().as_bytes()),
        }
        console::note(&mined.to_string());
        interrupt::end_if_interrupted();
        Ok(status)
    }
}
