//! What may have caused a fault. Looking takes time, so it is done only for faults that will be read.

use super::GameRun;
use crate::formats::Format;
use crate::interpret::{Repair, record_to_repair, repairs};
use crate::language::{Problem, RawFault};
use crate::text::{Origin, Places, Span};

/// A transcript's slip this early is more likely the middle of a game that was wrapped.
const PLIES_OF_A_WRAPPED_LINE: usize = 4;

pub(crate) struct Diagnosis<'a> {
    pub fault: &'a RawFault,
    pub origin: Origin,
    pub repairs: Vec<Repair>,
    /// The line may continue the game above it.
    pub may_be_wrapped: bool,
}

impl<'a> GameRun<'a> {
    /// Where a span of the game starts in its file.
    pub(crate) fn locate(&self, span: Span) -> Origin {
        Places::locate(&self.trace.places, &self.game.source, span)
    }

    /// The line on which the game starts, or one of its cases. A binary file has none.
    pub(crate) fn line_of(&self, case: Option<u32>) -> Option<u64> {
        let head = self
            .game
            .program
            .map(|program| case.map_or(program.header, |case| program.branches[case as usize].span));
        self.game.source.text.map(|_| self.locate(head.unwrap_or_default()).line)
    }

    /// Each fault with the place in the file where it starts.
    pub(crate) fn located_faults(&self) -> impl Iterator<Item = (&'a RawFault, Origin)> + use<'a> {
        let run = *self;
        self.trace.faults.iter().map(move |fault| (fault, run.locate(fault.span)))
    }

    /// `origin` is where `fault` starts in the file.
    pub(crate) fn diagnose<'f>(&self, fault: &'f RawFault, origin: Origin) -> Diagnosis<'f> {
        // A script's moves were typed to be what they are, unless it is a converted record.
        let record = record_to_repair(fault, self.program())
            .filter(|program| self.game.script().is_none() || program.result().is_some());
        let repairs = record.map_or_else(Vec::new, |program| repairs(fault, program, self.trace));
        let is_early =
            matches!(&*fault.problem, Problem::Illegal(illegal) if illegal.plies < PLIES_OF_A_WRAPPED_LINE);
        let follows_a_line = self.game.format == Some(Format::Transcript) && self.game.source.number > 1;
        Diagnosis { fault, origin, may_be_wrapped: repairs.is_empty() && is_early && follows_a_line, repairs }
    }
}
