//! The faults of one game's text, which do not depend on where it stands in its file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::outline::ends_of_braces;
use crate::formats::{Format, ReadGame};
use crate::game::{FaultReport, GameRun, Runner};
use crate::interpret::{Repair, RunContext, Settings, repair_summary, repairs};
use crate::interpreter::Interpreter;
use crate::language::{
    Advice, Audience, FaultCode, Program, SpanEdit, claim_edits, parse_game, parse_leniently,
};
use crate::rules::Move;
use crate::search::{Limits, Searcher, Strategy};
use crate::text::{Source, Span, closest, printable, quoted};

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
        let fixes = |run: GameRun| {
            let fault = run.trace.faults.iter().find(|fault| fault.span.range() == self.range);
            let Some((program, fault)) = run.program().zip(fault) else { return Vec::new() };
            let fix = |repair: &Repair| {
                Fix::new(format!("Repair: {}", repair_summary(repair)), &repair.edits(program, game))
            };
            repairs(fault, program, run.trace).iter().map(fix).collect()
        };
        without_search(|context| run(game, context, fixes))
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

/// Gives `judge` a context for whatever needs no search, which takes next to no time.
fn without_search<T>(judge: impl FnOnce(RunContext) -> T) -> T {
    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let settings = Settings { skip_search: true, skip_engine: true, limits, ..Settings::default() };
    judge(RunContext { settings: &settings, searcher: &Searcher::new(0) })
}

fn run<T>(text: &str, context: RunContext, take: impl FnOnce(GameRun) -> T) -> T {
    let mut program = Program::default();
    let parsed = parse_game(text, &mut program);
    let game =
        ReadGame::new(Source::whole("", text), Some(Format::Script), parsed.as_ref().map(|()| &program));
    take(Runner::new(context).run(&game, &mut ()))
}

/// The markers of a game, and whether it has anything that needs search. One with malformed statements is also
/// run without them, so that a slip of the keyboard does not hide its failed claims.
fn all_markers(text: &str, context: RunContext) -> (Vec<Marker>, bool) {
    let judge = |run: GameRun| (markers(run, text), run.program().map(needs_search));
    let (mut all, is_searched) = run(text, context, judge);
    if let Some(is_searched) = is_searched {
        return (all, is_searched);
    }
    let Some(program) = parse_leniently(text) else { return (all, false) };
    let ends = ends_of_braces(text);
    let doubtful: Vec<_> =
        all.iter().filter_map(|malformed| in_doubt(text, malformed.range.start, &ends)).collect();
    let game = ReadGame::new(Source::whole("", text), Some(Format::Script), Ok(&program));
    let more = markers(Runner::new(context).run(&game, &mut ()), text);
    all.extend(more.into_iter().filter(|marker| {
        let is_about_one_position = matches!(marker.code, FaultCode::ExpectFailed | FaultCode::Illegal(_));
        is_about_one_position && !doubtful.iter().any(|range| range.contains(&marker.range.start))
    }));
    (all, needs_search(&program))
}

/// What cannot be judged because of the malformed statement at `offset`. Unless that is plainly no move, it
/// is the rest of its line of play.
fn in_doubt(text: &str, offset: usize, ends: &BTreeMap<usize, Option<usize>>) -> Option<Range<usize>> {
    const HARMLESS: [&str; 5] = ["expect", "note", "tag", "show", "xfail"];
    let start = text[..offset].rfind(['\n', '\r', ';', '{', '}']).map_or(0, |before| before + 1);
    let word = text[start..].split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    if HARMLESS.contains(&word.as_str()) || closest(&word, HARMLESS).is_some() {
        return None;
    }
    // A brace may also be that of a `position`, which the whole game depends on.
    let is_branch = |open: usize| {
        let word = text[..open].split_whitespace().next_back().unwrap_or_default();
        word.ends_with('"') || word.eq_ignore_ascii_case("branch")
    };
    let around =
        ends.range(..start).rev().find(|&(&open, end)| end.is_none_or(|end| end > offset) && is_branch(open));
    Some(start..around.and_then(|(_, &end)| end).unwrap_or(text.len()))
}

fn needs_search(program: &Program) -> bool {
    program.expectations.iter().any(|expected| expected.claim.needs_only_search())
        || program.autos.iter().any(|auto| auto.players.contains(&Strategy::Strong))
}

impl Markers {
    /// Those that need no search, which takes next to no time.
    pub fn quick(text: &str) -> Markers {
        let (mut all, needs_search) = without_search(|context| all_markers(text, context));
        all.retain(|marker| marker.code != FaultCode::Undecided);
        Markers { all, is_complete: !needs_search }
    }

    /// All of them, within the interpreter's limits.
    pub fn searched(text: &str, interpreter: &Interpreter) -> Markers {
        Markers { all: all_markers(text, interpreter.context()).0, is_complete: true }
    }
}

fn markers(run: GameRun, text: &str) -> Vec<Marker> {
    let marker = |FaultReport { fault, description, .. }: FaultReport| {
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
