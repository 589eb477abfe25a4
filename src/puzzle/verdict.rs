//! The calls that judge a puzzle, and their results.

use std::fmt;

use super::words::{verdict_note, write_puzzle};
use super::{Mend, Puzzle, PuzzleOptions};
use crate::game::{Fault, Finding, Game, Replay};
use crate::interpret::{RunContext, Settings, Trace, run_program};
use crate::interpreter::Interpreter;
use crate::language::{Action, Audience, Expectation, FaultCode, Status, describe};
use crate::rules::{Move, Position, SideNames};
use crate::search::{Goal, Reach, SolutionTree, Value, Verdict, history, obstacle_clause, value_within};
use crate::solve::solved_game;

impl Interpreter {
    /// Judges the position where a game stopped as a puzzle.
    ///
    /// ```
    /// use plyscript::{Interpreter, Position, PuzzleOptions, Verdict};
    ///
    /// let position = Position::from_cells("tictactoe".parse()?, "X.. / .O. / O.X", None)?;
    /// let interpreter = Interpreter::new();
    /// let puzzle = interpreter.judge_puzzle(&interpreter.replay(&position.into()), &PuzzleOptions::default())?;
    /// assert_eq!(puzzle.verdict(), Verdict::Sound);
    /// assert_eq!(position.rules().name(puzzle.solutions()[0]).to_string(), "c3");
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// The illegal move that kept the game from its last position, or a goal that its game does not have.
    pub fn judge_puzzle(&self, replay: &Replay, options: &PuzzleOptions) -> Result<Puzzle, Fault> {
        replay.stopped_by().map_or(Ok(()), Err)?;
        Puzzle::judged(replay, self.contradictions(replay), options, self.context())
    }

    /// What is wrong with each `solution` claim that does not hold, whatever else the interpreter ignores.
    fn contradictions(&self, replay: &Replay) -> Vec<String> {
        let read = replay.program();
        if !read.expectations.iter().any(Expectation::is_solution) {
            return Vec::new();
        }
        let mut program = read.clone();
        program.retain_statements(|action| match action {
            Action::Expect(claim) => read.expectations[claim as usize].is_solution(),
            _ => true,
        });
        let settings = Settings { ignore_claims: false, subject: None, ..self.settings.clone() };
        let mut trace = Trace::new();
        run_program(&program, &[], RunContext { settings: &settings, ..self.context() }, &mut trace, &mut ());
        let failed = trace.faults.iter().filter(|fault| fault.code() == FaultCode::ExpectFailed);
        failed.map(|fault| describe(fault, Some(&program), Audience::CommandLine).message).collect()
    }

    /// Looks for a legal game that leads from the usual start to a position. Unless a limit is set, that
    /// may take very long for a Reversi position with many discs.
    ///
    /// ```
    /// use plyscript::{Interpreter, Position};
    ///
    /// let position = Position::from_cells("tictactoe".parse()?, "XXX / OOO / ...", None)?;
    /// assert_eq!(Interpreter::new().reach(&position).is_reachable(), Some(false));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn reach(&self, position: &Position) -> Reachability {
        Reachability {
            position: *position,
            reach: history(position, &[], position, &mut self.settings.limits.budget()),
        }
    }
}

/// Whether a legal game leads to a position.
#[derive(Clone, Debug)]
pub struct Reachability {
    position: Position,
    reach: Reach,
}

impl Reachability {
    /// `None` if no game was found, and nothing rules one out.
    pub fn is_reachable(&self) -> Option<bool> {
        self.reach.is_reachable()
    }

    /// A game that gets there, with its passes.
    pub fn proof(&self) -> Option<&[Move]> {
        if let Reach::Proved(game) = &self.reach { Some(game) } else { None }
    }

    /// Why none does, for a person.
    pub fn reason(&self) -> Option<String> {
        if let Reach::Disproved(obstacle) = self.reach {
            Some(obstacle_clause(&self.position, obstacle, SideNames::LETTERS))
        } else {
            None
        }
    }
}

impl Puzzle {
    /// What it is.
    pub fn verdict(&self) -> Verdict {
        self.study.verdict
    }

    /// [`Status::Ok`] if it is sound, and [`Status::Failed`] if it is known not to be or states a wrong solution.
    pub fn status(&self) -> Status {
        match self.verdict() {
            _ if !self.contradictions.is_empty() => Status::Failed,
            Verdict::Sound => Status::Ok,
            Verdict::Undecided => Status::Undecided,
            _ => Status::Failed,
        }
    }

    /// Where it starts, after any forced pass.
    pub fn position(&self) -> Position {
        self.study.position
    }

    /// The goal that it was held to, unless that is its game's usual one.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// The position's exact value, if there is a solution and that was proved. A goal of fours proves none.
    pub fn value(&self) -> Option<Value> {
        value_within(self.position().rules(), self.study.bounds.filter(|_| !self.is_by_fours())?)
    }

    /// The first moves that meet the goal.
    pub fn solutions(&self) -> &[Move] {
        &self.study.solutions
    }

    /// The first moves that the search was cut off before deciding.
    pub fn undecided(&self) -> &[Move] {
        &self.study.open
    }

    /// Perfect play from the best solution.
    pub fn line(&self) -> &[Move] {
        &self.study.line
    }

    /// Its solution, if it has one or a win is proved. Unless [`PuzzleOptions::whole_tree`] asked for more, it is
    /// only the main line. That follows the game's `solution` claim, if one holds.
    pub fn tree(&self) -> Option<&SolutionTree> {
        self.solution.as_ref()
    }

    /// The game that was judged, going on with the solution. A note gives the verdict.
    pub fn game(&self, replay: &Replay) -> Game {
        solved_game(replay, self.tree(), verdict_note(self))
    }

    /// If [`PuzzleOptions::mend`] asked for them, the changes that make it sound, the nearest first.
    pub fn mends(&self) -> &[Mend] {
        self.mends.as_ref().map_or(&[], |mends| &mends.found)
    }

    /// Each index of [`Puzzle::line`] where other moves meet the goal too, with those moves.
    pub fn duals(&self) -> impl Iterator<Item = (usize, &[Move])> {
        self.study.duals.iter().map(|dual| (dual.index, &dual.others[..]))
    }

    /// If [`PuzzleOptions::tries`] asked for them, each wrong first move with the line that refutes it.
    pub fn tries(&self) -> impl Iterator<Item = (Move, &[Move])> {
        self.tries.iter().flatten().map(|tried| (tried.played, &tried.refutation[..]))
    }

    /// What its author should know, though it is no part of the verdict: that its first move is forced, or
    /// that a `solution` claim of its game is wrong.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let [only] = self.position().legal_moves()[..] {
            let only = self.position().rules().name(only);
            remarks.push(format!("{only} is the only legal move, so there is nothing to find"));
        }
        remarks.extend(self.contradictions.iter().map(|why| format!("the stated solution is wrong: {why}")));
        remarks
    }

    /// `None` for a puzzle that was judged as composed.
    pub fn reachability(&self) -> Option<Reachability> {
        Some(Reachability { position: self.position(), reach: self.study.reach.clone()? })
    }
}

impl Finding for Puzzle {
    fn status(&self) -> Status {
        Puzzle::status(self)
    }

    fn text(&self, colour: bool) -> String {
        fmt::from_fn(|out| write_puzzle(out, self, colour)).to_string()
    }

    fn remarks(&self) -> Vec<String> {
        Puzzle::remarks(self)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_puzzle(out, self, false)
    }
}
