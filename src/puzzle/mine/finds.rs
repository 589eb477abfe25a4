//! Finds the puzzles in a played game. The cheap questions come first.

use std::ops::RangeInclusive;

use super::MOST_GRADE;
use super::grade::grade;
use crate::game::Replay;
use crate::interpreter::Interpreter;
use crate::rules::{Move, Position, Rules, State};
use crate::search::{
    BEYOND_ANY_GAME, Goal, Score, SearchSession, Searcher, SeededRng, Strategy, Study, Terms, Window,
    least_score, moves_to_win, ranked_moves, sole_solution, win_in,
};

const FEWEST_CHOICES: usize = 3;
const USUAL_EMPTIES: RangeInclusive<u32> = 8..=16;
const USUAL_LENGTHS: RangeInclusive<u32> = 3..=8;

/// What one position of a line game may cost, in its solver's own nodes.
const LINE_NODES: u64 = 300_000;
const FALLING_NODES: u64 = 20_000_000;
const LINE_TABLE_BYTES: usize = 7 << 20;

/// What [`Interpreter::mine`](crate::Interpreter::mine) looks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MineOptions {
    /// How many puzzles are wanted. The default is 20.
    pub top: usize,
    /// Empty squares in Reversi, by default 8 to 16. In the line games, moves to the win, by default 3 to 8.
    pub range: Option<RangeInclusive<u32>>,
    /// By default a win in Reversi, the shortest win by fours in gomoku and renju, and else the fastest win.
    pub goal: Option<Goal>,
    /// The grades that are wanted, of 1 to 5.
    pub grades: RangeInclusive<u8>,
    /// Whether to take a puzzle that its player did not miss.
    pub any: bool,
    /// Whether to take only puzzles with no dual in their main line, not even another order of the same stones.
    pub strict: bool,
}

impl Default for MineOptions {
    fn default() -> MineOptions {
        MineOptions { top: 20, range: None, goal: None, grades: 1..=MOST_GRADE, any: false, strict: false }
    }
}

/// A position that is proved to have exactly one solution.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub ply: usize,
    pub position: Position,
    pub goal: Goal,
    pub solution: Move,
    pub played: Option<Move>,
    pub grade: u8,
}

impl Find {
    /// The solution, and perfect play after it for as long as each of the solver's moves is the only one.
    pub fn line(&self, session: &mut SearchSession) -> Vec<Move> {
        let study = Study::of(session, &self.position, None, Terms { goal: Some(self.goal), strict: false });
        if !study.has_all_duals {
            return vec![self.solution];
        }
        let mut line = study.line;
        line.truncate(study.duals.first().map_or(usize::MAX, |dual| dual.index.max(1)));
        while line.len().is_multiple_of(2) || line.last() == Some(&Move::Pass) && line.len() > 1 {
            line.pop();
        }
        line
    }
}

/// A limit stopped the search.
struct Undecided;

/// The puzzles of a game, and how many of its positions were left undecided.
/// If the selection names players, only their turns are searched.
pub(super) fn mine_game(
    replay: &Replay,
    options: &MineOptions,
    interpreter: &Interpreter,
) -> (Vec<Find>, u64) {
    let program = replay.program();
    let rules = program.rules;
    let solvers = interpreter.plan.selection.sides_in(program);
    let positions: Vec<Position> = replay.positions().collect();
    // What a search that is cut off proves depends on its table, so no other game may touch that.
    let own = (!rules.has_score()).then(|| Searcher::new(LINE_TABLE_BYTES));
    let nodes = own.as_ref().map(|_| if rules.discs_fall() { FALLING_NODES } else { LINE_NODES });
    let searcher = own.as_ref().unwrap_or(&interpreter.searcher);
    let mut limits = interpreter.settings.limits.clone();
    limits.nodes = limits.nodes.or(nodes);
    let mut finds = Vec::new();
    let mut undecided = 0;
    // Backwards, so that the table helps.
    for (ply, position) in positions.iter().enumerate().rev().take_while(|_| !limits.cancel.is_cancelled()) {
        if !solvers.contains(&position.mover()) {
            continue;
        }
        let session = SearchSession::new(searcher, limits.budget()).with_komi(program.komi());
        match (Question { session, position, options }).find(ply, replay.moves().get(ply).copied()) {
            Ok(find) => finds.extend(find.filter(|find| options.grades.contains(&find.grade))),
            Err(Undecided) => undecided += 1,
        }
    }
    (finds, undecided)
}

fn usual_goal(rules: Rules) -> Goal {
    match rules {
        _ if rules.has_score() => Goal::Win,
        _ if rules.is_five_in_a_row() => Goal::Vcf,
        _ => Goal::Best,
    }
}

struct Question<'a> {
    session: SearchSession<'a>,
    position: &'a Position,
    options: &'a MineOptions,
}

impl Question<'_> {
    fn find(&mut self, ply: usize, played: Option<Move>) -> Result<Option<Find>, Undecided> {
        let position = self.position;
        let missed = played.filter(|_| !self.options.any);
        if missed.is_none() && !self.options.any || position.placements().nth(FEWEST_CHOICES - 1).is_none() {
            return Ok(None);
        }
        let Some(goal) = self.goal_in_range()? else { return Ok(None) };
        let least = least_score(&mut self.session, position, Some(goal)).map_err(|_| Undecided)?;
        let greedy = || Strategy::Greedy.choose(position, &mut SeededRng::new(0));
        for easy in missed.into_iter().chain(std::iter::once_with(greedy).flatten()) {
            if self.meets(easy, least)? {
                return Ok(None);
            }
        }
        let terms = Terms { goal: Some(goal), strict: self.options.strict };
        let solutions = sole_solution(&mut self.session, position, terms).ok_or(Undecided)?;
        // Of several orders of the same stones, a reader will find the likeliest.
        let likeliest =
            || ranked_moves(position).into_iter().map(Move::Place).find(|played| solutions.contains(played));
        let Some(solution) = solutions.get(1).and_then(|_| likeliest()).or(solutions.first().copied()) else {
            return Ok(None);
        };
        let score =
            self.session.solve_move(position, solution, Window::EXACT).bounds.exact().ok_or(Undecided)?;
        // A win is as narrow as its margin is beyond the komi.
        let beyond_komi = score - self.session.komi.least_draw(position.mover());
        let grade = grade(position, solution, beyond_komi);
        Ok(Some(Find { ply, position: *position, goal, solution, played, grade }))
    }

    /// The goal as the puzzle will state it, if the position is in the range.
    fn goal_in_range(&mut self) -> Result<Option<Goal>, Undecided> {
        let rules = self.position.rules();
        let range = self.options.range.clone();
        let goal = self.options.goal.unwrap_or(usual_goal(rules));
        if rules.has_score() {
            return Ok(range.unwrap_or(USUAL_EMPTIES).contains(&self.position.empties()).then_some(goal));
        } else if goal == Goal::Draw {
            // A draw has no length.
            return Ok(Some(goal));
        } else if goal.is_by_fours() {
            self.session.restrict_to_fours(self.position.mover());
        }
        let lengths = range.unwrap_or(USUAL_LENGTHS);
        let [shortest, longest] = [lengths.start(), lengths.end()]
            .map(|&moves| win_in(moves.clamp(1, BEYOND_ANY_GAME.into()) as u16));
        let window = Window { alpha: longest - 1, beta: shortest + 1 };
        let bounds = self.session.solve(self.position, window).bounds;
        let score = bounds.settle(window).then(|| bounds.exact()).ok_or(Undecided)?;
        let moves = score.filter(|&score| score > 0).map(|score| moves_to_win(score).into());
        Ok(moves.filter(|moves| lengths.contains(moves)).map(|moves| match goal {
            Goal::Vcf => Goal::VcfIn(moves),
            Goal::Best => Goal::WinIn(moves),
            other => other,
        }))
    }

    fn meets(&mut self, played: Move, least: Score) -> Result<bool, Undecided> {
        self.session
            .solve_move(self.position, played, Window::at_least(least))
            .bounds
            .reach(least)
            .ok_or(Undecided)
    }
}
