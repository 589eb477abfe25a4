//! All that `puzzle` says of a game's last position.

use std::time::Duration;

use crate::language::{Program, puzzle_claims};
use crate::rules::{Move, Position, State};
use crate::search::{Goal, Limits, SearchSession, Searcher, Study, Terms, Try, history};

/// How [`Interpreter::judge_puzzle`](crate::Interpreter::judge_puzzle) judges.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// What the first move must achieve. With `None` it is the goal of the game's last `sound`,
    /// `solution` or `vcf` claim, else a win in Reversi and the fastest win in line games.
    pub goal: Option<Goal>,
    /// Whether a second way to the goal later in the main line makes the puzzle unsound.
    pub strict: bool,
    /// Whether to leave out the question of how a legal game reaches the position.
    pub composed: bool,
    /// How long to look for such a game. The default is two seconds.
    pub reach_limit: Option<Duration>,
    /// Whether to refute each wrong first move.
    pub tries: bool,
}

impl Default for PuzzleOptions {
    fn default() -> PuzzleOptions {
        let reach_limit = Some(Duration::from_secs(2));
        PuzzleOptions { goal: None, strict: false, composed: false, reach_limit, tries: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct JudgedPuzzle {
    pub goal: Option<Goal>,
    pub study: Study,
    pub tries: Option<Vec<Try>>,
    /// The game ended with a side to move that must pass, so the puzzle is the other's.
    pub opens_with_pass: bool,
    /// What is wrong with each `solution` claim that does not hold.
    pub contradictions: Vec<String>,
}

impl JudgedPuzzle {
    /// `moves` lead from the program's start to `end`. The error is a goal that the game does not have.
    pub fn of(
        program: &Program,
        (moves, end): (&[Move], &Position),
        options: &PuzzleOptions,
        searcher: &Searcher,
        limits: &Limits,
    ) -> Result<JudgedPuzzle, Goal> {
        let goal = options.goal.or_else(|| puzzle_claims(program).last()?.0);
        if let Some(unsuited) = goal.filter(|goal| !goal.suits(program.rules)) {
            return Err(unsuited);
        }
        let reach = (!options.composed).then(|| {
            let budget = &mut Limits { time: options.reach_limit, ..limits.clone() }.budget();
            history(&program.start(), moves, end, budget)
        });
        let session = &mut SearchSession::new(searcher, limits.budget()).with_komi(program.komi());
        let study = Study::of(session, end, reach, Terms { goal, strict: options.strict });
        let tries = options.tries.then(|| study.tries(session));
        Ok(JudgedPuzzle {
            goal,
            opens_with_pass: study.position.mover() != end.mover(),
            study,
            tries,
            contradictions: Vec::new(),
        })
    }

    /// Whether its bounds count only wins by fours.
    pub fn is_by_fours(&self) -> bool {
        self.goal.is_some_and(Goal::is_by_fours)
    }
}
