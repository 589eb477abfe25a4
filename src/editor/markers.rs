//! The faults of one game's text, which do not depend on where it stands in its file.

use std::ops::Range;
use std::time::Duration;

use crate::formats::{Format, ReadGame};
use crate::game::{FaultReport, GameRun, Runner};
use crate::interpret::{Repair, RunContext, Settings, repair_summary, repairs};
use crate::interpreter::Interpreter;
use crate::language::{Advice, Audience, FaultCode, Program, SpanEdit, claim_edits, parse_game};
use crate::rules::{Move, Rules};
use crate::search::{Limits, Searcher, Strategy};
use crate::text::{Source, Span, printable, quoted};

/// A fault, to be underlined.
#[derive(Clone, Debug)]
pub struct Marker {
    /// What is wrong.
    pub range: Range<usize>,
    /// Its kind.
    pub code: FaultCode,
    /// The message, and then each piece of advice on a line of its own.
    pub message: String,
    /// Other places that explain it, each with a few words.
    pub related: Vec<(Range<usize>, String)>,
    /// Each would mend it.
    corrections: Vec<Vec<SpanEdit>>,
}

/// A change that would mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What a menu calls it.
    pub title: String,
    /// The text to put in each place.
    pub edits: Vec<(Range<usize>, String)>,
}

impl Fix {
    fn new(title: String, edits: &[SpanEdit]) -> Fix {
        Fix { title, edits: edits.iter().map(|edit| (edit.span.range(), edit.text.clone())).collect() }
    }
}

impl Marker {
    /// The ways to mend it in its `game`. Looking for the repairs of an illegal move takes a moment.
    pub fn fixes(&self, game: &str) -> Vec<Fix> {
        let mut fixes =
            if matches!(self.code, FaultCode::Illegal(_)) { self.repairs(game) } else { Vec::new() };
        let repairs = fixes.len();
        // The text may have changed since it was judged.
        let fits = |edits: &&Vec<SpanEdit>| edits.iter().all(|edit| game.get(edit.span.range()).is_some());
        for edits in self.corrections.iter().filter(fits) {
            let title = match &edits[..] {
                [edit] => format!("Change {} to {}", quoted(&game[edit.span.range()]), quoted(&edit.text)),
                _ => "Write the board as it is".to_owned(),
            };
            let fix = Fix::new(title, edits);
            if fixes[..repairs].iter().all(|repair| repair.edits != fix.edits) {
                fixes.push(fix);
            }
        }
        fixes
    }

    fn repairs(&self, game: &str) -> Vec<Fix> {
        run_quickly(game, |run| {
            let fault = run.trace.faults.iter().find(|fault| fault.span.range() == self.range);
            let Some((program, fault)) = run.program().zip(fault) else { return Vec::new() };
            let fix = |repair: &Repair| {
                Fix::new(format!("Repair: {}", repair_summary(repair)), &repair.edits(program, game))
            };
            repairs(fault, program, run.trace).iter().map(fix).collect()
        })
    }
}

/// The faults of one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Markers {
    /// In the order met.
    pub all: Vec<Marker>,
    /// Whether nothing is left that needs search.
    pub is_complete: bool,
}

/// Runs a game with whatever needs no search, which takes next to no time.
fn run_quickly<T>(text: &str, take: impl FnOnce(GameRun) -> T) -> T {
    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let settings = Settings { skip_search: true, skip_engine: true, limits, ..Settings::default() };
    run(text, RunContext { settings: &settings, searcher: &Searcher::new(0) }, take)
}

fn run<T>(text: &str, context: RunContext, take: impl FnOnce(GameRun) -> T) -> T {
    let mut program = Program::default();
    let parsed = parse_game(text, &mut program);
    let program = parsed.as_ref().map(|()| &program);
    let game = ReadGame::new(Source::whole("", text), Some(Format::Script), program);
    take(Runner::new(context).run(&game, &mut ()))
}

impl Markers {
    /// Those that need no search, which takes next to no time.
    pub fn quick(text: &str) -> Markers {
        run_quickly(text, |run| {
            let searches = |program: &Program| {
                program
                    .expectations
                    .iter()
                    .any(|expected| expected.claim.needs_search() && !expected.claim.needs_engine())
                    || program.autos.iter().any(|auto| auto.players.contains(&Strategy::Strong))
            };
            let mut all = markers(run, text);
            all.retain(|marker| marker.code != FaultCode::Undecided);
            Markers { all, is_complete: !run.program().is_some_and(searches) }
        })
    }

    /// All of them, within the interpreter's limits.
    pub fn searched(text: &str, interpreter: &Interpreter) -> Markers {
        Markers { all: run(text, interpreter.context(), |run| markers(run, text)), is_complete: true }
    }
}

fn markers(run: GameRun, text: &str) -> Vec<Marker> {
    let marker = |FaultReport { diagnosis, description, .. }: FaultReport| {
        let fault = diagnosis.fault;
        let mut corrections = Vec::from_iter(claim_edits(text, fault));
        corrections.extend(fault.suggested_edit().map(|edit| vec![edit]));
        for advice in &description.help {
            if let (Advice::Reading(square, _), Some(program)) = (advice, run.program()) {
                let name = program.rules.name(Move::Place(*square)).to_string();
                corrections.push(vec![SpanEdit { span: without_side(fault.span, text), text: name }]);
            }
        }
        let mut lines = vec![description.message.clone()];
        lines.extend(description.help_lines(Audience::Editor));
        let related = description.cause.into_iter().chain(description.suspects);
        Marker {
            range: fault.span.range(),
            code: fault.code(),
            message: lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"),
            related: related.map(|(span, label)| (span.range(), label)).collect(),
            corrections,
        }
    };
    FaultReport::all_of(run, Audience::Editor).map(marker).collect()
}

/// The part of a move such as `X 2,3` that names its square.
fn without_side(span: Span, text: &str) -> Span {
    let written = &text[span.range()];
    let space = written.find(' ').filter(|_| written.starts_with(char::is_alphabetic));
    Span::new(span.range().start + space.map_or(0, |space| space + 1), span.range().end)
}
