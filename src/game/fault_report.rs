//! Puts one game's faults in their places in its file.

use super::diagnostic::Diagnostic;
use super::listing::listing;
use super::{GameRun, branch_path, game_name};
use crate::formats::{Format, ReadGame};
use crate::interpret::{Repair, record_to_repair, repair_advice, repair_label, repairs};
use crate::language::{Advice, Audience, Description, Problem, RawFault, describe};
use crate::rules::{Move, Square};
use crate::text::{Origin, printable};

/// A transcript's slip this early is more likely the middle of a game that was wrapped.
const PLIES_OF_A_WRAPPED_LINE: usize = 4;

/// A fault in words, with its place and what may have caused it. Looking for that takes time, so a report is
/// made only for a fault that will be read.
pub(crate) struct FaultReport<'a> {
    pub run: GameRun<'a>,
    pub fault: &'a RawFault,
    /// Where it starts in its file.
    pub origin: Origin,
    pub repairs: Vec<Repair>,
    pub description: Description,
}

impl<'a> FaultReport<'a> {
    /// `fault` is one of the run's, known or not.
    pub fn new(run: GameRun<'a>, fault: &'a RawFault, audience: Audience) -> FaultReport<'a> {
        // A script's moves were typed to be what they are, unless it is a converted record.
        let record = record_to_repair(fault, run.program())
            .filter(|program| run.game.script().is_none() || program.result().is_some());
        let repairs = record.map_or_else(Vec::new, |program| repairs(fault, program, run.trace));

        let mut description = describe(fault, run.program(), audience);
        // A reading that mends only this move gives way to the repairs, which mend the whole game.
        if let Some(program) = run.program().filter(|_| !repairs.is_empty()) {
            let is_borne_out = |square: Square| {
                let name = Some(program.rules.name(Move::Place(square)).to_string());
                repairs.iter().any(|repair| repair.span == fault.span && repair.to == name)
            };
            description
                .help
                .retain(|advice| !matches!(advice, Advice::Reading(square, _) if !is_borne_out(*square)));
        }
        description.help.splice(..0, repairs.iter().map(repair_advice).map(Advice::Plain));
        let earlier = repairs.iter().filter(|repair| repair.span != fault.span);
        description.suspects = earlier.map(|repair| (repair.span, repair_label(repair))).collect();

        let is_early =
            matches!(&*fault.problem, Problem::Illegal(illegal) if illegal.plies < PLIES_OF_A_WRAPPED_LINE);
        let follows_a_line = run.game.format == Some(Format::Transcript) && run.game.source.number > 1;
        if repairs.is_empty() && is_early && follows_a_line {
            let advice = "each line is read as a game: if this one continues the line above, join them or number the moves";
            description.help.push(advice.into());
        }
        FaultReport { run, fault, origin: run.locate(fault.span), repairs, description }
    }

    /// Each of the run's faults, as it is asked for.
    pub fn all_of(run: GameRun<'a>, audience: Audience) -> impl Iterator<Item = FaultReport<'a>> {
        run.trace.faults.iter().map(move |fault| FaultReport::new(run, fault, audience))
    }

    /// The whole diagnostic, with the part of the game that it points at.
    pub fn draw(&self, colour: bool) -> String {
        let game = &self.run.game;
        let source = &game.source;
        let place = if game.is_whole_file() {
            source.file.to_owned()
        } else {
            let game_name = game_name(source, self.run.program());
            format!("{}, {game_name}{}", place(game, self.origin), within(&self.run, self.fault))
        };
        let labels = self.description.labels(self.fault.span);
        let mut diagnostic = Diagnostic::new(self.fault.code(), &self.description, colour);
        if let (None, Some(program)) = (source.text, self.run.program()) {
            let (text, placed) = listing(program);
            diagnostic.show(&place, Some(&text), |_| 1, labels.map(|(span, label)| (placed(span), label)));
        } else {
            diagnostic.show(&place, source.text, |span| self.run.locate(span).line, labels);
        }
        diagnostic.draw(colour)
    }
}

/// `file:line:column`, as editors read it.
fn place(game: &ReadGame, origin: Origin) -> String {
    let file = game.source.file;
    match (game.source.text, game.format) {
        (Some(_), _) => format!("{file}:{}:{}", origin.line, origin.column),
        (None, None) => file.to_owned(),
        (None, Some(_)) => format!("{file}, byte {}", origin.offset),
    }
}

pub(crate) fn one_line(run: &GameRun, fault: &RawFault) -> String {
    let place = place(&run.game, run.locate(fault.span));
    let message = describe(fault, run.program(), Audience::CommandLine).message;
    let game = match run.game.is_unread_file() {
        true => String::new(),
        false => format!(" (game {}{})", run.game.source.number, within(run, fault)),
    };
    printable(&format!("{place}: {}: {message}{game}", fault.code())).into_owned()
}

/// The titled branches around a fault, to follow its game's name.
fn within(run: &GameRun, fault: &RawFault) -> String {
    let path =
        run.program().map(|program| branch_path(program, fault.branch)).filter(|path| !path.is_empty());
    path.map_or_else(String::new, |path| format!(", in {path}"))
}
