//! A fault put into words. This is done only for faults that someone will read.

use super::board::{describe_board, describe_lookalike};
use super::claim::describe_claim;
use super::disagreement::describe_disagreements;
use super::file::describe_file;
use super::illegal::describe_illegal;
use super::record::{describe_record, describe_tag};
use super::script::{describe_bad_claim, describe_header, describe_script};
use super::write::describe_unfit;
use super::{Advice, Audience, Problem, RawFault};
use crate::language::{Contradiction, Program};
use crate::rules::{Grid, Player, Position, SideNames, Wording, standing};
use crate::text::{Span, counted, quoted, shortened};

#[derive(Clone, Debug, Default)]
pub(crate) struct Description {
    pub message: String,
    /// A few words for under the fault's span.
    pub label: Option<String>,
    /// Another place that explains the fault.
    pub cause: Option<(Span, String)>,
    /// Earlier moves that a repair would change.
    pub suspects: Vec<(Span, String)>,
    /// The board at that moment, and the squares to mark on it.
    pub board: Option<(Position, Grid)>,

    /// One piece of advice a line.
    pub help: Vec<Advice>,
}

pub(super) fn say(message: impl Into<String>) -> Description {
    Description { message: message.into(), ..Description::default() }
}

impl Description {
    pub fn advising(mut self, advice: impl Into<Advice>) -> Description {
        self.help.push(advice.into());
        self
    }

    /// Puts what the script's author said of a claim before any other advice.
    pub fn with_note(mut self, note: Option<&str>) -> Description {
        let lines = note.into_iter().flat_map(str::lines);
        self.help.splice(..0, lines.map(|line| Advice::Plain(format!("note: {line}"))));
        self
    }

    /// The fault's own `span` first, then each other place that is worth pointing at.
    pub fn labels(&self, span: Span) -> impl Iterator<Item = (Span, Option<String>)> {
        let others =
            self.suspects.iter().chain(&self.cause).map(|(span, label)| (*span, Some(label.clone())));
        [(span, self.label.clone())].into_iter().chain(others)
    }

    pub fn help_lines(&self, audience: Audience) -> impl Iterator<Item = String> {
        self.help.iter().filter_map(move |advice| advice.text_for(audience))
    }

    pub fn help_text(&self) -> Option<String> {
        (!self.help.is_empty()).then(|| self.help_lines(Audience::CommandLine).collect::<Vec<_>>().join("\n"))
    }
}

/// `program` is the game that the fault is in, unless that could not be read.
pub(crate) fn describe(fault: &RawFault, program: Option<&Program>, audience: Audience) -> Description {
    let description = describe_problem(fault, program, audience);
    match fault.symmetry {
        Some(symmetry) => Description {
            message: format!("with the game {symmetry}: {}", description.message),
            ..description
        },
        None => description,
    }
}

fn describe_problem(fault: &RawFault, program: Option<&Program>, audience: Audience) -> Description {
    let mut wording = Wording::from(program.map(Program::komi).unwrap_or_default());
    if let (Audience::Page, Some(program)) = (audience, program) {
        wording.sides = SideNames::of(program.rules, false);
    }
    match &*fault.problem {
        Problem::File(flaw) => describe_file(flaw, audience),
        Problem::Record(flaw) => describe_record(flaw, audience),
        Problem::Wthor(flaw) => say(flaw.to_string()),
        Problem::RenLib(flaw) => say(flaw.to_string()),
        Problem::Script(flaw) => describe_script(flaw),
        Problem::Header(flaw) => describe_header(flaw),
        Problem::BadClaim(flaw) => describe_bad_claim(flaw),
        Problem::Board { flaw, .. } => describe_board(flaw),
        Problem::Lookalike(lookalike) => describe_lookalike(*lookalike),
        Problem::Mistyped(slip) => {
            let why = if slip.is_transposed() {
                "the letter comes first"
            } else {
                "a letter stands for the digit 1"
            };
            say(format!("`{}` is not a move", slip.written))
                .advising(format!("{why}: did you mean `{}`?", slip.meant))
        }
        Problem::WrongForcedResult(end, forced) => {
            describe_wrong_result(end, program, wording).advising(format!(
                "the record stops early, but the rest is forced: {}; for a win on time, write `B+T` or `W+T`",
                end.rules().names(forced, " ")
            ))
        }
        Problem::AddedClaim { written, fault } => {
            say(format!("--expect {}: {}", quoted(written), describe(fault, None, audience).message))
        }
        Problem::Several(faults) => describe(&faults[0], program, audience),
        Problem::UnexpectedPass(reason) => {
            let reason =
                reason.as_deref().map_or_else(String::new, |reason| format!(" ({})", shortened(reason)));
            say(format!("this is marked as known to fail{reason}, but nothing failed"))
                .advising("if it has been fixed, take out the `xfail`")
        }
        Problem::Illegal(illegal) => describe_illegal(illegal, program, wording),
        Problem::Disagreement(found) => {
            describe_disagreements(found, program.map(|program| program.rules).unwrap_or_default())
        }
        Problem::Claim(unmet) => describe_claim(unmet, wording).with_note(unmet.expectation.note.as_deref()),
        Problem::SlowAuto(plies) => say(format!(
            "the time limit stopped `auto` after {}, so the rest of its line is not run",
            counted(*plies, "move")
        ))
        .advising(Advice::MoreTime),
        Problem::Contradiction(Contradiction { closing, tagged }) => say(format!(
            "the game closes with {}, but its tag says {}",
            shortened(closing),
            shortened(tagged)
        )),
        Problem::Unwritable { format, unfit } => describe_unfit(format, unfit),
        Problem::WrongResult(position) => describe_wrong_result(position, program, wording),
        Problem::Tag(flaw) => describe_tag(flaw),
    }
}

fn describe_wrong_result(position: &Position, program: Option<&Program>, wording: Wording) -> Description {
    let tag = |name| program.and_then(|program| program.tags.get(name));
    let recorded = quoted(tag("result").unwrap_or_default());
    let mut help = Vec::new();
    if position.rules().has_score() {
        let [x, o] = Player::BOTH.map(|side| position.count(side));
        let komi =
            tag("komi").map_or_else(String::new, |komi| format!(", less the komi of {}", quoted(komi)));
        let [black, white] = wording.sides.0;
        let colour = if wording.sides == SideNames::LETTERS { " (Black's)" } else { "" };
        help.push(Advice::Plain(format!("{black} has {x} discs and {white} has {o}; a result gives {black}'s{colour} score first, or {black}'s margin{komi}")));
    }
    Description {
        message: format!(
            "the recorded result is {recorded}, but the moves lead to another: {}",
            standing(position, wording)
        ),
        label: Some("the recorded result".to_owned()),
        board: Some((*position, Grid::EMPTY)),
        help,
        ..Description::default()
    }
}
