//! Puts one game's faults in their places in its file.

use super::listing::listing;
use super::{Description, Diagnostic, JsonFault, describe, printable};
use crate::fault::{Fault, FaultCode, Problem};
use crate::formats::Format;
use crate::repair::{Repair, repairs};
use crate::runner::Game;
use crate::source::{Origin, Source};

/// A transcript's slip this early is more likely the middle of a game that was wrapped.
const PLIES_OF_A_WRAPPED_LINE: usize = 4;

/// A fault in words, with its place.
pub(crate) struct Finding<'a> {
    game: &'a Game<'a>,
    fault: &'a Fault,
    pub description: Description,
    pub origin: Origin,
    pub repairs: Vec<Repair>,
}

/// Describes each of `faults`, as it is asked for.
pub(crate) fn findings<'a>(game: &'a Game<'a>, faults: &'a [Fault]) -> impl Iterator<Item = Finding<'a>> {
    let mut locator = game.source.locator();
    faults.iter().map(move |fault| {
        let mut description = describe(fault, game.program);
        // A script's moves were typed to be what they are, unless it is a converted record.
        let is_script = game.format == Some(Format::Script);
        let program = game.program.filter(|program| !is_script || program.result().is_some());
        let repairs = program.map_or_else(Vec::new, |program| repairs(fault, program, game.replay));
        description.help.extend(repairs.iter().map(Repair::advice));
        let earlier = repairs.iter().filter(|repair| repair.span != fault.span);
        description.suspects = earlier.map(|repair| (repair.span, repair.label())).collect();
        if repairs.is_empty() && may_be_wrapped(game, fault) {
            let advice = "each line is read as a game: if this one continues the line above, join them or number the moves";
            description.help.push(advice.to_owned());
        }
        Finding { game, fault, description, origin: locator.locate(fault.span), repairs }
    })
}

fn may_be_wrapped(game: &Game, fault: &Fault) -> bool {
    let is_early =
        matches!(&*fault.problem, Problem::Illegal(illegal) if illegal.plies < PLIES_OF_A_WRAPPED_LINE);
    is_early && game.format == Some(Format::Transcript) && game.source.number > 1
}

/// What a person would call the game: its number, and its title or its players.
pub(crate) fn game_name(game: &Game) -> String {
    let mut name = format!("game {}", game.source.number);
    let Some(program) = game.program else { return name };
    if let Some(title) = &program.title {
        name += &format!(" \"{title}\"");
    }
    let [black, white] = ["black", "white"].map(|side| program.tags.get(side));
    if black.or(white).is_some() {
        name += &format!(", {} v {}", black.unwrap_or("?"), white.unwrap_or("?"));
    }
    let occasion = ["event", "date"].into_iter().filter_map(|tag| program.tags.get(tag));
    occasion.fold(name, |name, part| format!("{name}, {part}"))
}

impl<'a> Finding<'a> {
    pub fn code(&self) -> FaultCode {
        self.fault.code()
    }

    pub fn line_and_column(&self) -> Option<(u64, u64)> {
        self.game.source.text.map(|_| (self.origin.line, self.origin.column))
    }

    /// `file:line:column`, as editors read it.
    fn place(&self) -> String {
        let file = self.game.source.file;
        match self.line_and_column() {
            Some((line, column)) => format!("{file}:{line}:{column}"),
            None if self.game.format.is_none() => file.to_owned(),
            None => format!("{file}, byte {}", self.origin.offset),
        }
    }

    pub fn one_line(&self) -> String {
        let (place, code, message) = (self.place(), self.code().as_str(), &self.description.message);
        printable(&format!("{place}: {code}: {message} (game {})", self.game.source.number)).into_owned()
    }

    pub fn json(self) -> JsonFault<'a> {
        let (line, column) = self.line_and_column().unzip();
        JsonFault {
            code: self.code().as_str(),
            help: self.description.help_text(),
            message: self.description.message,
            line,
            column,
            offset: self.origin.offset,
            text: self.game.source.under(self.fault.span),
            repairs: self.repairs,
        }
    }

    pub fn diagnostic(&self, colour: bool) -> Diagnostic {
        let Game { source, program, .. } = self.game;
        let diagnostic = Diagnostic::new(self.code(), &self.description, colour);
        let place = if self.game.is_whole_file() {
            source.file.to_owned()
        } else {
            format!("{}, {}", self.place(), game_name(self.game))
        };
        match (source.text, program) {
            (None, Some(program)) => {
                let (text, placed) = listing(program);
                let labels =
                    self.description.labels(self.fault.span).map(|(span, label)| (placed(span), label));
                diagnostic.showing(&place, &Source::whole(source.file, &text), labels)
            }
            _ => diagnostic.showing(&place, source, self.description.labels(self.fault.span)),
        }
    }
}
