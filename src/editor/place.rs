//! The position at a point of a game's text, and the hover that shows it.

use std::ops::Range;
use std::time::Duration;

use crate::interpret::{Event, Observer, RunContext, Settings, Trace, run_program};
use crate::language::{Action, Statement, parse_leniently};
use crate::rules::{Move, Position, State, TextBoard, standing};
use crate::search::{Limits, Searcher};

/// The editor waits for this, so only a short `auto` is played.
const AUTO_TIME: Duration = Duration::from_millis(300);

/// Waits for the fold to reach one note.
struct Watcher {
    note: u32,
    last_move: Option<Move>,
    position: Option<Position>,
}

impl Observer for Watcher {
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        match event {
            Event::Moved(played) => self.last_move = Some(played),
            Event::Noted(note) if note == self.note => self.position = Some(state.position()),
            _ => {}
        }
    }
}

/// Where the start of a game leads, in whatever branch it ends in, and the last move that it makes.
/// `None` if play stops before there.
pub(super) fn position_after(start: &str) -> Option<(Position, Option<Move>)> {
    let program = parse_leniently(&format!("{start}\nnote \"here\""))?;
    let is_marker =
        |step: &&Statement| matches!(step.action, Action::Note(_)) && step.span.range().start > start.len();
    let Action::Note(note) = program.statements.iter().rfind(is_marker)?.action else { return None };
    let limits = Limits { time: Some(AUTO_TIME), ..Limits::default() };
    let settings = Settings { ignore_claims: true, limits, ..Settings::default() };
    let mut watcher = Watcher { note, last_move: None, position: None };
    run_program(
        &program,
        &[],
        RunContext { settings: &settings, searcher: &Searcher::new(0) },
        &mut Trace::new(),
        &mut watcher,
    );
    Some((watcher.position?, watcher.last_move))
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
