//! What converting does with each game: repair it, write it, and take its fingerprint.

use super::Duplicates;
use super::duplicates::Fingerprint;
use crate::archive::Tally;
use crate::formats::{Entry, Losses, ReadGame, Record, Recording, Writer};
use crate::game::{GameRun, Runner};
use crate::interpret::{Repair, record_to_repair, repairs, unwritten_ending};
use crate::language::{Problem, Program, RawFault};

pub(crate) struct Converter {
    pub writer: Writer,
    pub unique: Option<Duplicates>,
    pub apply_repairs: bool,
}

pub(crate) enum ConvertedGame {
    Written {
        entry: Entry,
        fingerprint: Option<Box<Fingerprint>>,
        repair: Option<Repair>,
    },
    /// The run's own faults keep it out.
    Faulty,
    /// The format cannot hold it.
    Unfit(RawFault),
}

/// What became of the games.
#[derive(Clone, Debug, Default, derive_more::AddAssign)]
pub(crate) struct ConversionTally {
    pub games: Tally,
    pub written: u64,
    pub repaired: u64,
    pub repeats: u64,
    /// Files that could not be read to their end, which may hold any number of games.
    pub unread: u64,
    pub losses: Losses,
}

impl ConversionTally {
    pub fn left_out(&self) -> u64 {
        self.games.games - self.written - self.repeats
    }
}

impl Converter {
    /// Runs the game and writes it, on any thread. `take` gets the run, after any repair.
    pub fn convert<T>(
        &self,
        game: &ReadGame,
        runner: &mut Runner,
        losses: &mut Losses,
        take: impl FnOnce(&GameRun, ConvertedGame) -> T,
    ) -> T {
        let context = runner.context;
        let mut recording = self.writer.recording();
        let run = runner.run(game, &mut recording);
        if let Some((repair, program)) = self.only_repair(&run) {
            let mut runner = Runner::new(context);
            let mut recording = self.writer.recording();
            let mended = runner.run(&ReadGame { program: Ok(&program), ..*game }, &mut recording);
            if mended.trace.faults.is_empty() {
                return take(&mended, self.write(&mended, &recording, Some(repair), losses));
            }
        }
        take(&run, self.write(&run, &recording, None, losses))
    }

    fn only_repair(&self, run: &GameRun) -> Option<(Repair, Program)> {
        let (program, repair) = match &run.trace.faults[..] {
            _ if !self.apply_repairs => return None,
            [] => (run.program()?, unwritten_ending(run.program()?, run.trace)?),
            [fault] => {
                let program = record_to_repair(fault, run.program())?;
                (
                    program,
                    repairs(fault, program, run.trace).into_iter().find(|repair| repair.is_singled_out)?,
                )
            }
            _ => return None,
        };
        let mended = repair.applied_to(program);
        Some((repair, mended))
    }

    fn write(
        &self,
        run: &GameRun,
        recording: &Recording,
        repair: Option<Repair>,
        losses: &mut Losses,
    ) -> ConvertedGame {
        let Some((program, trace)) = run.played().filter(|(_, trace)| trace.faults.is_empty()) else {
            return ConvertedGame::Faulty;
        };
        let script = run.game.script();
        let wthor = run.game.names.map(|names| (names, run.game.source.bytes));
        let is_changed = repair.is_some() || program.has_added_tags;
        let record = Record { program, trace, recording, script, is_changed, wthor };
        match self.writer.entry(&record, losses) {
            Ok(entry) => {
                let fingerprint = self.unique.map(|unique| Box::new(unique.fingerprint(program, trace)));
                ConvertedGame::Written { entry, fingerprint, repair }
            }
            Err(unfit) => {
                let format = self.writer.format.name();
                ConvertedGame::Unfit(RawFault::new(program.header, Problem::Unwritable { format, unfit }))
            }
        }
    }
}
