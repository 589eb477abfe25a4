//! A score sheet: one game's script, and where it leads. Each change makes a new sheet.

use super::{Seat, edits};
use crate::fault::{Fault, FaultCode};
use crate::formats::{Archive, Format, Losses, Record, Writer};
use crate::interpret::{Ending, Replay, Settings, Tools, replay};
use crate::render::picture::Story;
use crate::report::{Description, describe};
use crate::rules::{Move, Position, Rules};
use crate::runner::Game;
use crate::script::parse_game;
use crate::search::Searcher;
use crate::syntax::{Action, Program};

#[derive(Clone)]
pub(crate) struct Sheet {
    text: String,
    program: Program,
    replay: Replay,
}

/// Why an entry was not written down.
pub(crate) struct Objection {
    pub code: FaultCode,
    pub description: Box<Description>,
    /// Where the fault starts in the entry, in bytes.
    pub offset: usize,
}

impl Sheet {
    pub fn new(rules: Rules) -> Sheet {
        Sheet::read(format!("game {rules}\n")).expect("rules print as a script writes them")
    }

    /// The game as far as it was run, unless it is invalid or its main line has an illegal move.
    pub fn of(game: &Game) -> Option<Sheet> {
        let (program, replay) = game.played_legally()?;
        let is_whole_script = game.format == Some(Format::Script) && replay.ending == Ending::Complete;
        Sheet::read(match game.source.text.filter(|_| is_whole_script) {
            Some(text) => edits::with_autos_played(text, program, replay),
            None => as_script(&Record { program, replay, script: None })?,
        })
    }

    /// A new game from statements that begin with `game`.
    pub fn begun_with(entry: &str, tools: Tools) -> Result<Sheet, Objection> {
        Sheet::judged(format!("{entry}\n"), 0, tools).map(|sheet| sheet.with_autos_played())
    }

    /// Whether it holds nothing but the rules.
    pub fn is_blank(&self) -> bool {
        self.text == Sheet::new(self.program.rules).text
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn position(&self) -> &Position {
        &self.replay.position
    }

    pub fn story(&self) -> Story {
        Story::of(&self.program, &self.replay)
    }

    /// Adds a legal move.
    pub fn play(&self, played: Move) -> Sheet {
        let name = self.program.rules.name(played).to_string();
        let next = Sheet::read(edits::with_move(&self.text, &self.program, &name));
        next.expect("a move may follow any statement").departed()
    }

    pub fn must_pass(&self) -> bool {
        self.position().legal_moves() == [Move::Pass]
    }

    /// Adds any statements, all or none. Those that fail are left out, so the script still passes.
    /// Also tells whether they ask to see the board.
    pub fn enter(&self, entry: &str, tools: Tools) -> Result<(Sheet, bool), Objection> {
        let earlier = self.text.trim_end();
        let (text, from) = (format!("{earlier}\n{entry}\n"), earlier.len() + 1);
        let next = Sheet::judged(text, from, tools)?;
        let added = &next.program.statements[self.program.statements.len()..];
        if let ([only], Some(last)) = (added, next.replay.plies.last())
            && matches!(only.action, Action::Play(_))
            && next.text[only.span.range()] == *entry
        {
            return Ok((self.play(last.played), true));
        }
        let has_moved = next.position() != self.position();
        let shows = has_moved || added.iter().any(|step| step.action == Action::Show);
        let has_own_result =
            next.program.tags.find("result").is_some_and(|tag| tag.span.range().start >= from);
        let sheet = next.with_autos_played();
        Ok((if has_moved && !has_own_result { sheet.departed() } else { sheet }, shows))
    }

    /// Takes back a resignation, or all since a human's last move. With no human it is anyone's.
    /// Only moves are thrown away: with claims or comments among them, they stay as a branch.
    pub fn undo(&self, seats: [Seat; 2]) -> Option<Sheet> {
        let resignation = self.program.main_line().find(|(_, step)| matches!(step.action, Action::Resign(_)));
        let is_wanted = |side: usize| seats[side] == Seat::Human || !seats.contains(&Seat::Human);
        let last_move = self.story().moments[1..].iter().rposition(|moment| {
            moment.ply.is_some_and(|(side, played)| played != Move::Pass && is_wanted(side.index()))
        });
        let cut =
            resignation.map(|(_, step)| step.span.range().start).or_else(|| self.start_of(last_move?))?;
        let text = match edits::has_only_moves_from(&self.text, &self.program, cut) {
            true => edits::cut_at(&self.text, &self.program, cut),
            false => edits::branched_at(&self.text, cut),
        };
        Some(Sheet::read(text)?.departed())
    }

    /// Goes back to the position after `ply` plies, keeping what followed as a branch.
    /// `None` if branches would nest too deep.
    pub fn reopened_at(&self, ply: usize) -> Option<Sheet> {
        match self.start_of(ply) {
            Some(cut) => Sheet::read(edits::branched_at(&self.text, cut)),
            None => Some(self.clone()),
        }
    }

    /// Where the statement that made the ply with this index begins.
    fn start_of(&self, ply: usize) -> Option<usize> {
        Some(self.program.statements[self.replay.plies.get(ply)?.statement as usize].span.range().start)
    }

    /// Play has left the record, whose result must no longer be checked against it.
    fn departed(self) -> Sheet {
        let renamed = edits::with_result_retired(&self.text, &self.program).and_then(Sheet::read);
        let Some(renamed) = renamed else { return self };
        // An earlier `result` that this one overrode must not come back into force.
        match renamed.program.result() {
            Some(_) => {
                Sheet::read(format!("{}\ntag result \"*\"\n", renamed.text.trim_end())).unwrap_or(renamed)
            }
            None => renamed,
        }
    }

    fn with_autos_played(&self) -> Sheet {
        let text = edits::with_autos_played(&self.text, &self.program, &self.replay);
        Sheet::read(text).expect("moves may stand where `auto` did")
    }

    /// Runs a text whose new part, from the offset `from` on, must have no fault.
    fn judged(text: String, from: usize, tools: Tools) -> Result<Sheet, Objection> {
        let object = |fault: &Fault, program| Objection {
            code: fault.code(),
            description: Box::new(describe(fault, program)),
            offset: fault.span.range().start.saturating_sub(from),
        };
        let run = |text, from| Sheet::run(text, from, tools).map_err(|fault| object(&fault, None));
        let (mut sheet, mut judged_from) = (run(text, from)?, from);
        // A new `position` also changes the board that the claims before it are about.
        if from > 0 && sheet.program.setup.is_some_and(|(_, span)| span.range().start >= from) {
            (sheet, judged_from) = (run(sheet.text, 0)?, 0);
        }
        match sheet.replay.faults.iter().find(|fault| fault.span.range().start >= judged_from) {
            Some(fault) => Err(object(fault, Some(&sheet.program))),
            None => Ok(sheet),
        }
    }

    fn read(text: String) -> Option<Sheet> {
        let (settings, searcher) = (Settings::default(), Searcher::new(Searcher::DEFAULT_MEMORY));
        Sheet::run(text, usize::MAX, Tools { settings: &settings, searcher: &searcher }).ok()
    }

    /// Before the offset `from`, only the main line's moves are run: the rest has had its turn.
    fn run(text: String, from: usize, tools: Tools) -> Result<Sheet, Fault> {
        let mut program = Program::new(Rules::REVERSI);
        parse_game(&text, &mut program)?;
        let mut lean = program.clone();
        let earlier = lean.statements.iter_mut().filter(|step| step.span.range().start < from);
        earlier.for_each(|step| step.action = Action::Show);
        for (index, step) in program.main_line() {
            if matches!(step.action, Action::Play(_) | Action::Resign(_)) {
                lean.statements[index] = step;
            }
        }
        let mut played = Replay::new();
        replay(&lean, &[], tools, &mut played);
        Ok(Sheet { text, program, replay: played })
    }
}

fn as_script(record: &Record) -> Option<String> {
    let writer = Writer { format: Format::Script, rules: record.program.rules, with_claims: false };
    let (entry, mut bytes) = (writer.entry(record, &mut Losses::default()).ok()?, Vec::new());
    Archive::new(Format::Script, None).add(entry, &mut bytes).ok()?;
    String::from_utf8(bytes).ok()
}
