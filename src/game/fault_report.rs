//! Puts one game's faults in their places in its file.

use super::diagnosis::Diagnosis;
use super::diagnostic::Diagnostic;
use super::listing::listing;
use super::{GameRun, branch_path, game_name};
use crate::formats::ReadGame;
use crate::interpret::{repair_advice, repair_label};
use crate::language::{Advice, Audience, Description, FaultCode, RawFault, describe};
use crate::rules::{Move, Square};
use crate::text::{Origin, printable};

/// A fault in words, with its place and what may have caused it.
pub(crate) struct FaultReport<'a> {
    pub run: GameRun<'a>,
    pub diagnosis: Diagnosis<'a>,
    pub description: Description,
}

impl<'a> FaultReport<'a> {
    pub fn new(run: GameRun<'a>, diagnosis: Diagnosis<'a>, audience: Audience) -> FaultReport<'a> {
        let mut description = describe(diagnosis.fault, run.program(), audience);
        // A reading that mends only this move gives way to the repairs, which mend the whole game.
        if let Some(program) = run.program().filter(|_| !diagnosis.repairs.is_empty()) {
            let is_borne_out = |square: Square| {
                let name = Some(program.rules.name(Move::Place(square)).to_string());
                diagnosis
                    .repairs
                    .iter()
                    .any(|repair| repair.span == diagnosis.fault.span && repair.to == name)
            };
            description
                .help
                .retain(|advice| !matches!(advice, Advice::Reading(square, _) if !is_borne_out(*square)));
        }
        description.help.splice(..0, diagnosis.repairs.iter().map(repair_advice).map(Advice::Plain));
        let earlier = diagnosis.repairs.iter().filter(|repair| repair.span != diagnosis.fault.span);
        description.suspects = earlier.map(|repair| (repair.span, repair_label(repair))).collect();
        if diagnosis.may_be_wrapped {
            let advice = "each line is read as a game: if this one continues the line above, join them or number the moves";
            description.help.push(advice.into());
        }
        FaultReport { run, diagnosis, description }
    }

    /// Each of the run's faults, as it is asked for.
    pub fn all_of(run: GameRun<'a>, audience: Audience) -> impl Iterator<Item = FaultReport<'a>> {
        run.located_faults()
            .map(move |(fault, origin)| FaultReport::new(run, run.diagnose(fault, origin), audience))
    }

    /// One of the run's faults, known or not.
    pub fn of(run: GameRun<'a>, fault: &'a RawFault) -> FaultReport<'a> {
        FaultReport::new(run, run.diagnose(fault, run.locate(fault.span)), Audience::CommandLine)
    }

    pub fn code(&self) -> FaultCode {
        self.diagnosis.fault.code()
    }

    pub fn diagnostic(&self, colour: bool) -> Diagnostic {
        let game = &self.run.game;
        let source = &self.run.game.source;
        let diagnostic = Diagnostic::new(self.code(), &self.description, colour);
        let place = if game.is_whole_file() {
            source.file.to_owned()
        } else {
            let game_name = game_name(source, self.run.program());
            let branches = within(&self.run, self.diagnosis.fault);
            format!("{}, {game_name}{branches}", place(game, self.diagnosis.origin))
        };
        let labels = self.description.labels(self.diagnosis.fault.span);
        match (source.text, self.run.program()) {
            (None, Some(program)) => {
                let (text, placed) = listing(program);
                diagnostic.showing(
                    &place,
                    Some(&text),
                    |_| 1,
                    labels.map(|(span, label)| (placed(span), label)),
                )
            }
            _ => diagnostic.showing(&place, source.text, |span| self.run.locate(span).line, labels),
        }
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

pub(crate) fn one_line(run: &GameRun, fault: &RawFault, origin: Origin) -> String {
    let place = place(&run.game, origin);
    let message = describe(fault, run.program(), Audience::CommandLine).message;
    let number = run.game.source.number;
    let branches = within(run, fault);
    printable(&format!("{place}: {}: {message} (game {number}{branches})", fault.code())).into_owned()
}

/// The titled branches around a fault, to follow its game's name.
fn within(run: &GameRun, fault: &RawFault) -> String {
    let path =
        run.program().map(|program| branch_path(program, fault.branch)).filter(|path| !path.is_empty());
    path.map_or_else(String::new, |path| format!(", in {path}"))
}
