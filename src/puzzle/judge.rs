//! All that `puzzle` says of a game's last position.

use std::time::Duration;

use super::mend::Mends;
use crate::game::{Fault, Replay};
use crate::interpret::{RunContext, play_line};
use crate::language::{puzzle_claims, stated_solution};
use crate::rules::{Move, State};
use crate::search::{Goal, Limits, SearchSession, SolutionTree, Study, Terms, Try, Verdict, history};
use crate::solve::TIME_FOR_A_LINE;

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
    /// Whether the solution has all its defences, and not only its main line. That has a time limit of its own.
    pub whole_tree: bool,
    /// Whether to look for the changes of one piece that make an unsound puzzle sound. That has a time limit of
    /// its own.
    pub mend: bool,
    /// Whether the text has every try and dual, and the game that reaches the position.
    pub verbose: bool,
}

/// What a set of puzzles spends on ruling out that a game reaches one of them.
pub(super) const REACH_NODES: u64 = 300_000;

impl Default for PuzzleOptions {
    fn default() -> PuzzleOptions {
        PuzzleOptions {
            goal: None,
            strict: false,
            composed: false,
            reach_limit: Some(Duration::from_secs(2)),
            tries: false,
            whole_tree: false,
            mend: false,
            verbose: false,
        }
    }
}

/// A verdict on a puzzle, and its reasons. It displays as `plyscript puzzle` prints it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) goal: Option<Goal>,
    pub(super) study: Study,
    pub(super) tries: Option<Vec<Try>>,
    pub(super) solution: Option<SolutionTree>,
    pub(super) mends: Option<Mends>,
    pub(super) is_verbose: bool,
    /// The game ended with a side to move that must pass, so the puzzle is the other's.
    pub(super) opens_with_pass: bool,
    /// What is wrong with each `solution` claim that does not hold.
    pub(super) contradictions: Vec<String>,
}

impl Puzzle {
    /// The error is a goal that the game does not have.
    pub(super) fn judged(
        replay: &Replay,
        contradictions: Vec<String>,
        options: &PuzzleOptions,
        context: RunContext,
    ) -> Result<Puzzle, Fault> {
        let program = replay.program();
        let end = &replay.position();
        let limits = &context.settings.limits;
        let goal = options.goal.or_else(|| puzzle_claims(program).last()?.0);
        goal.and_then(|goal| replay.refusal_of(goal)).map_or(Ok(()), Err)?;
        let reach = (!options.composed).then(|| {
            // Where the answer must not depend on the clock, nodes stand in for the usual limit.
            let limits = match limits.nodes_to_explain {
                Some(_) => Limits { nodes: Some(REACH_NODES), ..limits.clone() },
                None => Limits { time: options.reach_limit, ..limits.clone() },
            };
            history(&program.start(), replay.moves(), end, &mut limits.budget())
        });
        let session = &mut context.search_session().with_komi(program.komi());
        let terms = Terms { goal, strict: options.strict };
        let study = Study::of(session, end, reach, terms);
        let tries = options.tries.then(|| study.tries(session));
        let stated = if contradictions.is_empty() { stated_solution(program) } else { &[] };
        let stated: Vec<Move> =
            play_line(&study.position, stated).0.into_iter().map(|(_, played)| played).collect();
        let mut budget = limits.budget();
        if !options.whole_tree && study.verdict == Verdict::Undecided {
            budget.end_within(TIME_FOR_A_LINE);
        }
        let session = &mut SearchSession::new(context.searcher, budget).with_komi(program.komi());
        let solution = study.solution(session, goal, &stated, options.whole_tree);
        let is_unsound = !matches!(study.verdict, Verdict::Sound | Verdict::Undecided);
        let mends = (options.mend && is_unsound).then(|| Mends::of(&study, terms, context));
        Ok(Puzzle {
            solution,
            mends,
            is_verbose: options.verbose,
            goal,
            opens_with_pass: study.position.mover() != end.mover(),
            study,
            tries,
            contradictions,
        })
    }

    /// Whether its bounds count only wins by fours.
    pub(super) fn is_by_fours(&self) -> bool {
        self.goal.is_some_and(Goal::is_by_fours)
    }
}
