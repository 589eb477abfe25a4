//! What running one game leaves behind.

use std::collections::BTreeMap;

use super::cases::{KnownFailure, ReachedCase};
use super::{AskedClaims, EngineScore};
use crate::language::{GameResult, Note, Program, RawFault, RecordedResult, Status, Untried};
use crate::rules::{Move, Position, Rules, State};
use crate::text::Places;

/// One move as it was played, with the index of the statement that made or implied it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub played: Move,
    pub statement: u32,
}

/// How a line of play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every statement ran.
    Complete,
    /// At the ply or the number of empty squares that was asked for.
    Stopped,
    /// At an illegal move, or in an `auto` that ran out of time.
    Refused,
}

/// One is reused from game to game, so that checking an archive allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// The main line, with every pass.
    pub plies: Vec<Ply>,
    /// Its marks and notes: each has the plies before it, and the index of its statement.
    pub annotations: Vec<(usize, usize)>,
    /// Where the main line stopped.
    pub position: Position,
    pub ending: Ending,
    pub is_over: bool,
    pub faults: Vec<RawFault>,
    pub known: Vec<KnownFailure>,
    /// In the order written.
    pub cases: Vec<ReachedCase>,
    pub engine_score: EngineScore,
    /// How many claims were judged, and how many skipped.
    pub claims: u32,
    pub skipped: u32,
    pub asked: AskedClaims,
    /// The cases, or the game, that the implementation under test was not tried on, each with the reason.
    pub declined: BTreeMap<Option<u32>, Untried>,
    /// How many times the game was run again, turned or mirrored.
    pub turned_runs: u32,
    /// For the game's text.
    pub places: Places,
}

impl Trace {
    pub fn new() -> Trace {
        Trace {
            plies: Vec::new(),
            annotations: Vec::new(),
            position: Rules::REVERSI.start(),
            ending: Ending::Complete,
            is_over: false,
            faults: Vec::new(),
            known: Vec::new(),
            cases: Vec::new(),
            engine_score: EngineScore::default(),
            claims: 0,
            skipped: 0,
            asked: AskedClaims::default(),
            declined: BTreeMap::new(),
            turned_runs: 0,
            places: Places::default(),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.plies.clear();
        self.annotations.clear();
        self.faults.clear();
        self.known.clear();
        self.cases.clear();
        self.engine_score = EngineScore::default();
        self.claims = 0;
        self.skipped = 0;
        self.turned_runs = 0;
        self.places = Places::default();
        if self.asked.runs > 0 {
            self.asked = AskedClaims::default();
            self.declined.clear();
        }
    }

    /// Counts the claims that were not judged, and what was kept from the implementation under test.
    pub fn passed_over(&self) -> u64 {
        u64::from(self.skipped) + self.asked.withheld
    }

    #[inline]
    pub fn status(&self) -> Status {
        self.faults.iter().map(|fault| fault.code().status()).max().unwrap_or(Status::Ok)
    }

    /// The record stops before the game's end, and not because of an illegal move.
    pub fn is_unfinished(&self) -> bool {
        !self.is_over && self.ending != Ending::Refused
    }

    /// Who won, counting komi: the board says if the game was played out, and else the record does. What
    /// a record says is not believed after an illegal move.
    pub fn result(&self, program: &Program) -> Option<GameResult> {
        let end = &self.position;
        let komi = program.komi();
        let on_the_board = || komi.outcome(end).map(|outcome| GameResult { outcome, margin: None });
        match end.scores() {
            _ if self.ending == Ending::Refused && !program.has_judges_result => None,
            Some(scores) if self.is_played_out() => {
                Some(RecordedResult::Score(scores).meaning(program.rules, komi))
            }
            None if self.is_played_out() => on_the_board(),
            _ => program.recorded_result().or_else(on_the_board),
        }
    }

    /// The game went on to its end, and nobody resigned.
    pub fn is_played_out(&self) -> bool {
        self.is_over && self.position.resigner().is_none()
    }

    /// One for each ply of the main line that has a mark, a note or a label.
    pub fn notes(&self, program: &Program) -> Vec<Note> {
        let note_of = |annotations: &[(usize, usize)]| {
            let mut note = Note::blank(annotations[0].0);
            for &(_, statement) in annotations {
                note.add(program.statements[statement].action, program);
            }
            note
        };
        self.annotations.chunk_by(|one, other| one.0 == other.0).map(note_of).collect()
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.plies.iter().map(|ply| ply.played)
    }
}
