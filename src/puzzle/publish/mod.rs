//! Sets of puzzles, to print or to try.

mod answers;
mod page;
mod set;
mod sheet;
mod words;

use self::answers::Answers;
use super::words::reason;
use super::{Puzzle, PuzzleOptions};
use crate::game::{Fault, Replay};
use crate::interpreter::Interpreter;
use crate::language::claims_a_puzzle;
use crate::search::Verdict;

pub use set::{PuzzleSet, SetEntry, SetOptions};

impl Interpreter {
    /// Makes a game's last position ready to publish: judges it and, if it is a sound puzzle, works out
    /// the answers. [`PuzzleOptions::tries`] is needed for [`Exhibit::puzzle_page`].
    ///
    /// ```
    /// use plyscript::{DiagramOptions, Exhibit, Interpreter, PuzzleOptions, Script};
    ///
    /// let (interpreter, script) = (Interpreter::new(), Script::parse("game tictactoe; a3 b2 c1 a1; expect sound")?);
    /// let exhibit = interpreter.exhibit(&interpreter.replay(&script.games()[0]), &PuzzleOptions::default())?;
    /// assert!(Exhibit::sheet(&[exhibit], "A fork", DiagramOptions::default()).contains("X to play and win in 2."));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Interpreter::judge_puzzle`].
    pub fn exhibit(&self, replay: &Replay, options: &PuzzleOptions) -> Result<Exhibit, Fault> {
        let mut puzzle = self.judge_puzzle(replay, &PuzzleOptions { tries: false, ..*options })?;
        let is_sound = puzzle.verdict() == Verdict::Sound;
        let is_played_out = puzzle.tree().is_some_and(|solution| solution.end().is_over());
        let work_out = || Answers::of(&puzzle, self.context());
        let answers = (is_sound && is_played_out && options.tries).then(work_out);
        if is_sound && !is_played_out || matches!(answers, Some(None)) {
            puzzle.study.verdict = Verdict::Undecided;
        }
        Ok(Exhibit { replay: replay.clone(), puzzle, answers: answers.flatten() })
    }
}

impl Replay {
    /// Whether its main line has a `sound`, `solution` or `vcf` claim.
    pub fn claims_a_puzzle(&self) -> bool {
        claims_a_puzzle(self.program())
    }
}

/// A game that is ready to publish.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exhibit {
    replay: Replay,
    puzzle: Puzzle,
    answers: Option<Answers>,
}

impl Exhibit {
    /// Its verdict and remarks. Only a sound one is published as a puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Why it is not published as a puzzle, for a person.
    pub fn objection(&self) -> Option<String> {
        (!self.is_sound()).then(|| format!("{}: {}", self.puzzle.verdict().as_str(), reason(&self.puzzle)))
    }

    fn is_sound(&self) -> bool {
        self.puzzle.verdict() == Verdict::Sound
    }
}
