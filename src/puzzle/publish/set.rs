//! Which games go into a set, and what its editor is told of the others.

use std::fmt;

use super::Exhibit;
use crate::game::{Fault, Finding, Replay, full_name};
use crate::interpreter::Interpreter;
use crate::language::Status;
use crate::picture::DiagramOptions;
use crate::puzzle::PuzzleOptions;
use crate::search::Goal;
use crate::text::counted;

/// What a [`PuzzleSet`] is for, and what its puzzles are held to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SetOptions {
    /// A page on which a reader tries each puzzle. Otherwise it is a sheet to print, which may also have
    /// plain diagrams.
    pub to_try: bool,
    /// As [`PuzzleOptions::goal`].
    pub goal: Option<Goal>,
    /// As [`PuzzleOptions::composed`].
    pub composed: bool,
}

/// One game that has been judged for a [`PuzzleSet`].
#[derive(Clone, Debug)]
pub struct SetEntry {
    exhibit: Exhibit,
    is_left_out: bool,
    remarks: Vec<String>,
}

impl Interpreter {
    /// Judges a game for a set. One that should be a puzzle and is not sound will be left out.
    ///
    /// # Errors
    /// Those of [`Interpreter::judge_puzzle`].
    pub fn set_entry(&self, replay: &Replay, options: &SetOptions) -> Result<SetEntry, Fault> {
        let must_be_sound = options.to_try || options.goal.is_some() || replay.claims_a_puzzle();
        let judge = self.repeatable(replay.position().rules(), !must_be_sound);
        let SetOptions { goal, composed, to_try } = *options;
        let exhibit = judge
            .exhibit(replay, &PuzzleOptions { goal, composed, tries: to_try, ..PuzzleOptions::default() })?;

        // Nobody takes a finished game for a puzzle, so that needs no remark.
        let objection = exhibit.objection().filter(|_| must_be_sound || !replay.position().is_over());
        let is_left_out = objection.is_some() && must_be_sound;
        let fate = if is_left_out { "is left out" } else { "gets no solution" };
        let name = full_name(&replay.run().game);
        let mut remarks = Vec::from_iter(objection.map(|why| format!("{name} {fate}: {why}")));
        remarks.extend(exhibit.puzzle().remarks().iter().map(|remark| format!("{name}: {remark}")));
        Ok(SetEntry { exhibit, is_left_out, remarks })
    }
}

impl Finding for SetEntry {
    const STATUS_WITHOUT: Status = Status::Undecided;

    fn status(&self) -> Status {
        if self.is_left_out || self.exhibit.is_sound() { self.exhibit.puzzle().status() } else { Status::Ok }
    }

    fn text(&self, colour: bool) -> String {
        self.exhibit.puzzle().text(colour)
    }

    fn remarks(&self) -> Vec<String> {
        self.remarks.clone()
    }
}

/// Games to publish together, as `render --sheet` and `--puzzle` do. It displays as a line of counts.
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    options: SetOptions,
    exhibits: Vec<Exhibit>,
    left_out: u64,
    remarks: Vec<String>,
}

impl PuzzleSet {
    /// An empty one.
    pub fn new(options: SetOptions) -> PuzzleSet {
        PuzzleSet { options, exhibits: Vec::new(), left_out: 0, remarks: Vec::new() }
    }

    /// Takes the next game. It has no entry if it could not be judged.
    pub fn add(&mut self, entry: Option<SetEntry>) {
        self.remarks.extend(entry.iter().flat_map(SetEntry::remarks));
        match entry.filter(|entry| !entry.is_left_out) {
            Some(entry) => self.exhibits.push(entry.exhibit),
            None => self.left_out += 1,
        }
    }

    /// Why games were left out or got no solution, and what else their author should know.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The set as one HTML file, unless no game is fit for it. The usual title says what it holds.
    pub fn html(&self, title: Option<&str>, options: DiagramOptions) -> Option<String> {
        let title = title.unwrap_or(if self.puzzles() > 0 { "Puzzles" } else { "Diagrams" });
        let write = if self.options.to_try { Exhibit::puzzle_page } else { Exhibit::sheet };
        (!self.exhibits.is_empty()).then(|| write(&self.exhibits, title, options))
    }

    fn puzzles(&self) -> u64 {
        self.exhibits.iter().filter(|exhibit| exhibit.is_sound()).count() as u64
    }
}

impl fmt::Display for PuzzleSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&counted(self.puzzles(), "puzzle"))?;
        if let diagrams @ 1.. = self.exhibits.len() as u64 - self.puzzles() {
            write!(out, ", {}", counted(diagrams, "plain diagram"))?;
        }
        if self.left_out > 0 {
            write!(out, "; {} left out", counted(self.left_out, "game"))?;
        }
        if self.exhibits.is_empty() {
            write!(out, ", so nothing is written")?;
        }
        Ok(())
    }
}
