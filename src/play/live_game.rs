//! One game's script, and where it leads. Each change makes a new one.

use super::{Seat, edits};
use crate::formats::{Record, write_script};
use crate::game::Replay;
use crate::interpret::{Ending, Moment, RunContext, Settings, Timeline, Trace, run_program};
use crate::language::{Action, Program, RawFault, parse_game};
use crate::rules::{Move, Position, Rules};
use crate::search::{Searcher, SeededRng};

/// A game in progress, for [`Interpreter::play`](crate::Interpreter::play). It is a script that grows.
#[derive(Clone)]
pub struct LiveGame {
    pub(super) text: String,
    pub(super) program: Program,
    pub(super) trace: Trace,
    pub(super) timeline: Timeline,
}

/// Why an entry was not written down.
pub(crate) struct Objection {
    pub fault: RawFault,
    /// The game with the entry, if that could be read.
    pub program: Option<Box<Program>>,
    /// Where the fault starts in the entry, in bytes.
    pub offset: usize,
}

impl LiveGame {
    /// A game at its start.
    pub fn new(rules: Rules) -> LiveGame {
        LiveGame::read(format!("game {rules}\n")).expect("rules print as a script writes them")
    }

    /// Goes on from where a game stopped. `None` if that was at an illegal move, or in an `auto` that ran
    /// out of time.
    pub fn continuing(replay: &Replay) -> Option<LiveGame> {
        let run = replay.run();
        let (program, trace) = run.played_legally()?;
        LiveGame::read(match run.game.script().filter(|_| trace.ending == Ending::Complete) {
            Some(text) => edits::with_autos_played(text, program, trace),
            None => write_script(&Record::of(program, trace), false),
        })
    }

    /// A new game from statements that begin with `game`.
    pub(crate) fn begun_with(entry: &str, context: RunContext) -> Result<LiveGame, Objection> {
        LiveGame::judged(format!("{entry}\n"), 0, context).map(|game| game.with_autos_played())
    }

    /// Whether it holds nothing but the rules.
    pub(crate) fn is_blank(&self) -> bool {
        self.text == LiveGame::new(self.program.rules).text
    }

    pub(crate) fn position(&self) -> &Position {
        &self.trace.position
    }

    /// The position, and how play got there.
    pub(crate) fn moment(&self) -> Moment {
        self.timeline.moments().pop().expect("a game has its start")
    }

    /// Adds a legal move.
    pub(crate) fn play(&self, played: Move) -> LiveGame {
        let name = self.program.rules.name(played).to_string();
        let next = LiveGame::read(edits::with_move(&self.text, &self.program, &name));
        next.expect("a move may follow any statement").without_recorded_result()
    }

    pub(crate) fn must_pass(&self) -> bool {
        self.position().legal_moves() == [Move::Pass]
    }

    /// Adds any statements, all or none. Those that fail are left out, so the script still passes.
    /// Also tells whether they ask to see the board.
    pub(crate) fn enter(&self, entry: &str, context: RunContext) -> Result<(LiveGame, bool), Objection> {
        let earlier = self.text.trim_end();
        let text = format!("{earlier}\n{entry}\n");
        let from = earlier.len() + 1;
        let next = LiveGame::judged(text, from, context)?;
        let added = &next.program.statements[self.program.statements.len()..];
        if let ([only], Some(last)) = (added, next.trace.plies.last())
            && matches!(only.action, Action::Play(_))
            && next.text[only.span.range()] == *entry
        {
            return Ok((self.play(last.played), true));
        }
        let has_moved = next.position() != self.position();
        let shows = has_moved || added.iter().any(|step| step.action == Action::Show);
        let has_own_result =
            next.program.tags.find("result").is_some_and(|tag| tag.span.range().start >= from);
        let game = next.with_autos_played();
        Ok((if has_moved && !has_own_result { game.without_recorded_result() } else { game }, shows))
    }

    /// Takes back a resignation, or all since a human's last move. With no human it is anyone's.
    /// Only moves are thrown away: with claims or comments among them, they stay as a branch.
    pub(crate) fn undo(&self, seats: [Seat; 2]) -> Option<LiveGame> {
        let resignation = self.program.main_line().find(|(_, step)| matches!(step.action, Action::Resign(_)));
        let is_wanted = |side: usize| seats[side] == Seat::Human || !seats.contains(&Seat::Human);
        let last_move = self.timeline.moments()[1..].iter().rposition(|moment| {
            let is_chosen = |played| played != Move::Pass || moment.position.passes() > 0;
            moment.ply.is_some_and(|(side, played)| is_chosen(played) && is_wanted(side.index()))
        });
        let cut =
            resignation.map(|(_, step)| step.span.range().start).or_else(|| self.start_of(last_move?))?;
        let text = match edits::has_only_moves_from(&self.text, &self.program, cut) {
            true => edits::cut_at(&self.text, &self.program, cut),
            false => edits::branched_at(&self.text, cut),
        };
        Some(LiveGame::read(text)?.without_recorded_result())
    }

    /// Where the statement that made the ply with this index begins.
    fn start_of(&self, ply: usize) -> Option<usize> {
        Some(self.program.statements[self.trace.plies.get(ply)?.statement as usize].span.range().start)
    }

    /// Play has left the record, whose result must no longer be checked against it.
    fn without_recorded_result(self) -> LiveGame {
        let renamed = edits::with_result_retired(&self.text, &self.program).and_then(LiveGame::read);
        let Some(renamed) = renamed else { return self };
        // An earlier `result` that this one overrode must not come back into force.
        match renamed.program.result() {
            Some(_) => {
                LiveGame::read(format!("{}\ntag result \"*\"\n", renamed.text.trim_end())).unwrap_or(renamed)
            }
            None => renamed,
        }
    }

    fn with_autos_played(&self) -> LiveGame {
        let text = edits::with_autos_played(&self.text, &self.program, &self.trace);
        LiveGame::read(text).expect("moves may stand where `auto` did")
    }

    /// Runs a text whose new part, from the offset `from` on, must have no fault.
    fn judged(text: String, from: usize, context: RunContext) -> Result<LiveGame, Objection> {
        let object = |fault: &RawFault, program: Option<&Program>| Objection {
            fault: fault.clone(),
            program: program.cloned().map(Box::new),
            offset: fault.span.range().start.saturating_sub(from),
        };
        let run = |text, from| LiveGame::run(text, from, context).map_err(|fault| object(&fault, None));
        let mut game = run(text, from)?;
        let mut judged_from = from;
        // A new `position` also changes the board that the claims before it are about.
        if from > 0 && game.program.setup.is_some_and(|(_, span)| span.range().start >= from) {
            game = run(game.text, 0)?;
            judged_from = 0;
        }
        match game.trace.faults.iter().find(|fault| fault.span.range().start >= judged_from) {
            Some(fault) => Err(object(fault, Some(&game.program))),
            None => Ok(game),
        }
    }

    pub(super) fn read(text: String) -> Option<LiveGame> {
        let settings = Settings::default();
        let searcher = Searcher::new(0);
        LiveGame::run(text, usize::MAX, RunContext { settings: &settings, searcher: &searcher }).ok()
    }

    /// Before the offset `from`, only the main line's moves are run: the rest has had its turn.
    fn run(text: String, from: usize, context: RunContext) -> Result<LiveGame, RawFault> {
        let mut program = Program::default();
        parse_game(&text, &mut program)?;
        let settings =
            Settings { judge_from: from.try_into().unwrap_or(u32::MAX), ..context.settings.clone() };
        let mut played = Trace::new();
        let mut timeline = Timeline::default();
        run_program(&program, &[], RunContext { settings: &settings, ..context }, &mut played, &mut timeline);
        Ok(LiveGame { text, program, trace: played, timeline })
    }
}

/// A forced pass, or the move of the computer whose turn it is.
pub(super) fn untyped_move(position: &Position, seats: [Seat; 2], rng: &mut SeededRng) -> Option<Move> {
    match seats[position.turn()?.index()] {
        Seat::Human => (position.legal_moves() == [Move::Pass]).then_some(Move::Pass),
        Seat::Computer(strategy) => strategy.choose(position, rng),
    }
}
