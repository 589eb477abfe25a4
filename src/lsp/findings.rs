//! The faults of one game's text, which do not depend on where it stands in its file.

use std::time::Duration;

use crate::fault::{FaultCode, SpanEdit};
use crate::formats::{Format, ReadGame};
use crate::interpret::{GameRun, RunContext, Runner, Settings};
use crate::program::{Program, Strategy};
use crate::report::{Description, FaultReport};
use crate::rules::{Move, Rules};
use crate::script::{claim_edits, parse_game};
use crate::search::{Limits, Searcher};
use crate::text::{Source, Span, printable};

pub(super) struct Finding {
    pub span: Span,
    pub code: FaultCode,
    pub message: String,
    pub related: Vec<(Span, String)>,
    /// Each would mend it.
    pub fixes: Vec<Vec<SpanEdit>>,
}

pub(super) struct Findings {
    pub all: Vec<Finding>,
    /// Whether nothing is left that needs search.
    pub is_complete: bool,
}

/// Runs a game with whatever needs no search, which takes next to no time.
pub(super) fn run_quickly<T>(text: &str, take: impl FnOnce(GameRun) -> T) -> T {
    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let settings = Settings { skip_search: true, skip_engine: true, limits, ..Settings::default() };
    run(text, RunContext { settings: &settings, searcher: &Searcher::new(0) }, take)
}

fn run<T>(text: &str, context: RunContext, take: impl FnOnce(GameRun) -> T) -> T {
    let mut program = Program::new(Rules::REVERSI);
    let parsed = parse_game(text, &mut program);
    let program = parsed.as_ref().map(|()| &program);
    let game = ReadGame::new(Source::whole("", text), Some(Format::Script), program);
    take(Runner::new(context).run(&game, &mut ()))
}

impl Findings {
    pub fn quick(text: &str) -> Findings {
        run_quickly(text, |run| {
            let searches = |program: &Program| {
                program
                    .expectations
                    .iter()
                    .any(|expected| expected.claim.needs_search() && !expected.claim.needs_engine())
                    || program.autos.iter().any(|auto| auto.players.contains(&Strategy::Strong))
            };
            let mut all = findings(run, text);
            all.retain(|finding| finding.code != FaultCode::Undecided);
            Findings { all, is_complete: !run.program().is_some_and(searches) }
        })
    }

    pub fn searched(text: &str, context: RunContext) -> Findings {
        Findings { all: run(text, context, |run| findings(run, text)), is_complete: true }
    }
}

fn findings(run: GameRun, text: &str) -> Vec<Finding> {
    let finding = |FaultReport { diagnosis, description, .. }: FaultReport| {
        let (fault, Description { message, cause, suspects, readings, help, .. }) =
            (diagnosis.fault, description);
        let readings = readings.iter().filter_map(|&(square, _)| {
            // A side that is named stays.
            let start = text[fault.span.range()]
                .find(' ')
                .filter(|_| text[fault.span.range()].starts_with(char::is_alphabetic));
            let span = Span::new(
                fault.span.range().start + start.map_or(0, |space| space + 1),
                fault.span.range().end,
            );
            Some(vec![SpanEdit { span, text: run.program()?.rules.name(Move::Place(square)).to_string() }])
        });
        let fixes = claim_edits(text, fault).into_iter().chain(fault.suggested_edit().map(|edit| vec![edit]));
        let advice = |line: &String| {
            if line.contains("--time-limit") {
                "`plyscript check` searches for longer".into()
            } else {
                printable(line).into_owned()
            }
        };
        Finding {
            span: fault.span,
            code: fault.code(),
            message: [message].iter().chain(&help).map(advice).collect::<Vec<_>>().join("\n"),
            related: cause.into_iter().chain(suspects).collect(),
            fixes: fixes.chain(readings).collect(),
        }
    };
    FaultReport::all_of(run).map(finding).collect()
}
