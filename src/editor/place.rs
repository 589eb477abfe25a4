//! The position at a point of a game's text, and the hover that shows it.

use std::ops::Range;
use std::time::Duration;

use super::outline::ends_of_braces;
use crate::interpret::{Event, Observer, RunContext, Settings, Trace, run_program};
use crate::language::{Action, parse_leniently};
use crate::rules::{Move, Position, State, TextBoard, standing};
use crate::search::{Limits, Searcher};
use crate::text::Span;

/// The editor waits for this, so only a short `auto` is played.
const AUTO_TIME: Duration = Duration::from_millis(300);

/// Keeps the position at the last `show` that the fold reaches.
#[derive(Default)]
struct Watcher {
    last_move: Option<Move>,
    shown: Option<(Position, Option<Move>)>,
}

impl Observer for Watcher {
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        match event {
            Event::Moved(played) => self.last_move = Some(played),
            Event::Shown => self.shown = Some((state.position(), self.last_move)),
            _ => {}
        }
    }
}

/// Where the start of a game leads, in whatever branch it ends in, and the last move that it makes.
/// `None` if play stops before there.
pub(super) fn position_after(start: &str) -> Option<(Position, Option<Move>)> {
    let mut program = parse_leniently(start)?;
    program.retain_statements(|action| action != Action::Show);
    program.push(Action::Show, Span::default());
    let ends = ends_of_braces(start);
    for branch in &mut program.branches {
        if ends.range(branch.span.range().start..).next().is_some_and(|(_, end)| end.is_none()) {
            branch.end = program.statements.len();
        }
    }
    let limits = Limits { time: Some(AUTO_TIME), ..Limits::default() };
    let settings = Settings { ignore_claims: true, limits, ..Settings::default() };
    let context = RunContext { settings: &settings, searcher: &Searcher::new(0) };
    let mut watcher = Watcher::default();
    run_program(&program, &[], context, &mut Trace::new(), &mut watcher);
    watcher.shown
}

/// The statement at an offset of a game, and the board there as text. An illegal move gets the board before it.
pub fn hover(game: &str, offset: usize) -> Option<(Range<usize>, String)> {
    let program = parse_leniently(game)?;
    let statements =
        program.statements.iter().map(|step| (step.span, matches!(step.action, Action::Play(_))));
    let mut spans = statements.chain(program.setup.map(|(_, span)| (span, false)));
    let (span, is_move) = spans.find(|(span, _)| span.range().contains(&offset))?;
    let (position, played) = match position_after(game.get(..span.range().end)?) {
        Some((position, played)) => (position, played.filter(|_| is_move)),
        None => (position_after(&game[..span.range().start])?.0, None),
    };
    let board = TextBoard::new(&position, false).marking(played.and_then(Move::square).into_iter().collect());
    Some((span.range(), format!("{}\n{}", board.with_hints(), standing(&position, program.komi()))))
}
