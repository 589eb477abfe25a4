//! The call that converts an input, with its options and its report.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Duplicates;
use super::converter::{ConversionTally, ConvertedGame, Converter};
use super::duplicates::{Fingerprint, Originals};
use super::in_place::Holdings;
use super::words::{conversion_summary, dropped_text, repaired_text, unwritten_summary};
use crate::archive::Input;
use crate::formats::{
    AdmittedFile, Content, Entry, Format, GAME_BYTES_LIMIT, Gate, Loss, OpenOutput, Output, OutputPlace,
    ReadGame, Unsolved, WriteFailure, Writer,
};
use crate::game::{Fault, Game, Runner, full_name};
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice, Visit};
use crate::language::{FileFlaw, Status};
use crate::rules::State;
use crate::search::{Score, Window};
use crate::text::Span;

/// What [`Interpreter::convert`] writes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The format to write.
    pub format: Format,
    /// Drops each game that repeats an earlier one. Every game is remembered, so memory grows.
    pub unique: Option<Duplicates>,
    /// Leaves out the games with a fault. Otherwise one fault means that nothing is written.
    pub skip_invalid: bool,
    /// Mends an illegal game where the evidence singles out one repair.
    pub apply_repairs: bool,
    /// In a script, adds claims that pin the legal moves, the score and the final board.
    pub with_claims: bool,
}

impl Conversion {
    /// Every game as it is, or none.
    pub fn to(format: Format) -> Conversion {
        Conversion { format, unique: None, skip_invalid: false, apply_repairs: false, with_claims: false }
    }
}

/// What a conversion did. It displays as what the format had no room for, and then the counts.
#[derive(Clone, Debug)]
#[must_use = "a fault means that nothing was written, and is not returned as an error"]
pub struct ConversionReport {
    tally: ConversionTally,
    format: Format,
    file: Option<PathBuf>,
    is_written: bool,
    /// A file could not be read, so the output was not allowed to replace an older one.
    is_held_back: bool,
    /// Whether the job has a way to leave games out. Only `convert` has.
    pub(super) can_skip: bool,
}

impl ConversionReport {
    /// How many games the output now holds. With 0 it was left as it was.
    pub fn written(&self) -> u64 {
        if self.is_written { self.tally.written } else { 0 }
    }

    /// [`Status::Ok`] if the output was written, and every file was read to its end.
    pub fn status(&self) -> Status {
        match self.is_written {
            false => self.tally.games.status(),
            true if self.tally.unread > 0 => Status::Invalid,
            true => Status::Ok,
        }
    }

    /// Whether anything was dropped, changed or made up to suit the format.
    pub fn has_losses(&self) -> bool {
        !self.tally.losses.is_empty()
    }

    pub(crate) fn note_lost_comments(&mut self, are_lost: bool) {
        self.tally.losses.note(Loss::Comments, are_lost);
    }
}

impl fmt::Display for ConversionReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self.is_written {
            true => conversion_summary(&self.tally, self.format, self.file.as_deref()),
            false => unwritten_summary(&self.tally, self.is_held_back, self.can_skip),
        })
    }
}

/// Some neighbouring games.
#[derive(Default)]
struct ConvertedBatch {
    parts: Vec<Part>,
    tally: ConversionTally,
}

enum Part {
    Game(Entry, Option<Box<Identity>>),
    Notice(Notice),
}

/// What is needed of a game where repeats are dropped.
struct Identity {
    fingerprint: Box<Fingerprint>,
    name: String,
    /// It comes from the file that is being replaced.
    is_held: bool,
}

impl Interpreter {
    /// Writes the games of an input in another format. It judges moves, results and added claims, but
    /// not a game's own claims. Faults and progress go to `notify`.
    ///
    /// ```
    /// use plyscript::{Conversion, Format, Input, Interpreter, Output};
    ///
    /// let mut pgn = Vec::new();
    /// let (input, output) = (Input::bytes("club", "f5d6c3"), Output::writer(&mut pgn));
    /// let report = Interpreter::new().convert(input, &Conversion::to(Format::Pgn), output, drop)?;
    /// assert_eq!(report.written(), 1);
    /// assert!(pgn.ends_with(b"1. f5 d6 2. c3 *\n"));
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the output does not suit the format or cannot be written, if it is a file that the conversion
    /// uses and something of it would be lost, if no game is selected, or if the work is cancelled. The
    /// output is then left as it was.
    pub fn convert<'a>(
        &self,
        input: impl Into<Input<'a>>,
        conversion: &Conversion,
        output: Output,
        mut notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        let input = input.into();
        let mut converter = self.converter(conversion);
        output.check(converter.writer).map_err(|misuse| Error::new(ErrorKind::Usage, misuse))?;
        let file = output.path().map(Path::to_owned);
        let gate = self.gate(&input, output.is_forced);
        let mut holdings = Holdings::default();
        let mut needs_the_whole_job = false;
        let output = match output.place {
            OutputPlace::Writer(stream) => OpenOutput::stream(stream, converter.writer),
            OutputPlace::File(path) => {
                let mut refusal_of = |file: &Path| {
                    self.holdings_of(file, &input, &converter, conversion.skip_invalid)
                        .map(|found| holdings = found)
                        .err()
                };
                let target = gate.admit(&path, Content::Games(&mut refusal_of))?;
                needs_the_whole_job = target.needs_the_whole_job();
                converter.writer.year = holdings.archive.and_then(|archive| archive.year);
                OpenOutput::file(&target, converter.writer, &gate, holdings.archive)?
            }
        };
        let held_in = file.as_deref().and_then(|file| gate.named_input(file));
        let mut collector = Collector::new(output, holdings.originals);
        let mut outcome = Ok(());
        let work = |visit: &mut Visit, batch: &mut ConvertedBatch| {
            batch.add(&converter, held_in, visit.game, visit.runner);
            Some(Status::Ok)
        };
        let scanned =
            self.clone().ignore_claims().scan_and_notify(input, work, &mut notify, |batch, notify| {
                outcome = collector.take(batch, notify);
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        outcome?;
        self.check_not_cancelled()?;
        collector.tally.losses.note(Loss::Comments, scanned?.comments > 0);

        let is_held_back = needs_the_whole_job && collector.tally.unread > 0;
        let report = self.finish_conversion(collector, conversion, file, is_held_back, notify);
        if report.is_err() {
            // A search that is cancelled makes the write fail, and then the cancel is the cause to report.
            self.check_not_cancelled()?;
        }
        Ok(report?)
    }

    /// Writes games that another job has built, all or none.
    pub(super) fn write_games(
        &self,
        games: &[Game],
        format: Format,
        file: &AdmittedFile,
        mut notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        let conversion = Conversion::to(format);
        let converter = self.converter(&conversion);
        let output = OpenOutput::file(file, converter.writer, &Gate::default(), None)?;
        let mut collector = Collector::new(output, Originals::default());
        let runner = &mut Runner::new(self.context());
        let too_long = FileFlaw::GameTooLong { limit: GAME_BYTES_LIMIT }.at(Span::default());
        for game in games {
            let mut game = game.0.get();
            // It could be written, but never read again.
            if game.source.bytes.len() > GAME_BYTES_LIMIT {
                game.program = Err(&too_long);
            }
            let mut batch = ConvertedBatch::default();
            batch.add(&converter, None, &game, runner);
            collector.take(batch, &mut notify)?;
        }
        Ok(self.finish_conversion(collector, &conversion, Some(file.path().to_owned()), false, notify)?)
    }

    /// Puts the collected games in the output's place, unless a fault or `is_held_back` forbids it.
    fn finish_conversion(
        &self,
        Collector { output, mut tally, .. }: Collector,
        conversion: &Conversion,
        file: Option<PathBuf>,
        is_held_back: bool,
        mut notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, WriteFailure> {
        let is_written =
            tally.written > 0 && (conversion.skip_invalid || tally.left_out() == 0) && !is_held_back;
        if is_written {
            output.commit(&mut tally.losses, &mut self.solver_for_archive(&mut notify))?;
        }
        Ok(ConversionReport {
            tally,
            format: conversion.format,
            file,
            is_written,
            is_held_back,
            can_skip: true,
        })
    }

    pub(crate) fn converter(&self, conversion: &Conversion) -> Converter {
        let Conversion { format, unique, apply_repairs, with_claims, .. } = *conversion;
        let writer = Writer { format, rules: self.plan.reading.rules_or_usual(), with_claims, year: None };
        Converter { writer, unique, apply_repairs }
    }

    /// Finds the theoretical scores that a WTHOR archive lacks, and tells how far it has come.
    fn solver_for_archive(&self, notify: &mut impl FnMut(Notice)) -> impl FnMut(&Unsolved) -> Option<Score> {
        let started = Instant::now();
        let mut solved = 0;
        move |&Unsolved { position, games }| {
            let mut tell = |solved: u64| {
                let time_left =
                    (solved > 0).then(|| started.elapsed().mul_f64((games - solved) as f64 / solved as f64));
                notify(Notice::Solving { solved, games, empties: position.empties(), time_left });
            };
            if solved == 0 {
                tell(0);
            }
            let value = self.context().search_session().solve(&position, Window::EXACT).bounds.exact()?;
            solved += 1;
            tell(solved);
            Some(value)
        }
    }
}

impl ConvertedBatch {
    /// `held_in` is the input that is being replaced, if one is.
    fn add(&mut self, converter: &Converter, held_in: Option<&Path>, game: &ReadGame, runner: &mut Runner) {
        let ConvertedBatch { parts, tally: ConversionTally { games, repaired, unread, losses, .. } } = self;
        converter.convert(game, runner, losses, |run, converted| {
            let mut status = run.status();
            match converted {
                ConvertedGame::Written { entry, fingerprint, repair } => {
                    *repaired += u64::from(repair.is_some());
                    parts.extend(repair.map(|repair| {
                        Part::Notice(Notice::Change(repaired_text(&full_name(game), &repair)))
                    }));
                    let is_held = game.path.is_some() && game.path == held_in;
                    let identity =
                        |fingerprint| Box::new(Identity { fingerprint, name: full_name(game), is_held });
                    parts.push(Part::Game(entry, fingerprint.map(identity)));
                }
                ConvertedGame::Faulty => {
                    *unread += u64::from(game.format.is_none() || game.is_whole_file());
                    parts.extend(run.faults(usize::MAX).into_iter().map(Notice::Fault).map(Part::Notice));
                }
                ConvertedGame::Unfit(fault) => {
                    status = fault.code().status();
                    parts.push(Part::Notice(Notice::Fault(Fault::in_game(game, &fault))));
                }
            }
            games.count(run, status);
        });
    }
}

/// Takes the batches in order.
struct Collector<'a> {
    output: OpenOutput<'a>,
    tally: ConversionTally,
    originals: Originals,
    /// The games of the file that is being replaced. A copy from elsewhere never takes the place of one.
    held: Originals,
}

impl Collector<'_> {
    fn new(output: OpenOutput, held: Originals) -> Collector {
        Collector { output, tally: ConversionTally::default(), originals: Originals::default(), held }
    }

    fn take(&mut self, batch: ConvertedBatch, mut notify: impl FnMut(Notice)) -> Result<(), WriteFailure> {
        self.tally += batch.tally;
        for part in batch.parts {
            let (entry, identity) = match part {
                Part::Game(entry, identity) => (entry, identity),
                Part::Notice(notice) => {
                    notify(notice);
                    continue;
                }
            };
            if let Some(Identity { fingerprint, name, is_held }) = identity.map(|identity| *identity) {
                let held = if is_held { None } else { self.held.first_of(&fingerprint) };
                if let Some(first) = held.or_else(|| self.originals.first_of(&fingerprint)) {
                    notify(Notice::Change(dropped_text(&name, first)));
                    self.tally.repeats += 1;
                    continue;
                }
                self.originals.keep(&fingerprint, name);
            }
            self.output.add(entry)?;
            self.tally.written += 1;
        }
        Ok(())
    }
}
