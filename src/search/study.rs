//! Judging a position as a puzzle.

use super::goal::asks_for_the_best;
use super::session::one_ply;
use super::{
    Bounds, Goal, Proved, Reach, Score, SearchSession, SolutionTree, Valuation, Window, after_forced_pass,
    counted_down, least_score,
};
use crate::rules::{Komi, Move, Position, State};

/// The nodes that a line game's tries share for finding their exact worth.
const NODES_FOR_TRIES: u64 = 100_000;
const NODES_FOR_FALLING_TRIES: u64 = 10_000_000;

/// What a position is, as a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No legal game reaches it.
    Impossible,
    /// The game has ended.
    Over,
    /// No move meets the goal.
    NoSolution,
    /// Several first moves do, and under a goal of fours they do not all start the same stones.
    Cooked,
    /// There is one solution, but one of its moves is not the only one. Only a strict judge says this.
    Dual,
    /// There is exactly one solution.
    Sound,
    /// The search was cut off.
    Undecided,
}

impl Verdict {
    /// The verdict as JSON writes it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Verdict::Impossible => "impossible",
            Verdict::Over => "over",
            Verdict::NoSolution => "no-solution",
            Verdict::Cooked => "cooked",
            Verdict::Dual => "dual",
            Verdict::Sound => "sound",
            Verdict::Undecided => "undecided",
        }
    }
}

/// What a puzzle is held to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    pub goal: Option<Goal>,
    /// Whether a dual is a fault.
    pub strict: bool,
}

/// Other moves that meet the goal later in the main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dual {
    /// The index in the line of the move that they could replace.
    pub index: usize,
    pub others: Vec<Move>,
}

/// A first move that misses the goal.
#[derive(Clone, Debug)]
pub(crate) struct Try {
    pub played: Move,
    pub bounds: Bounds,
    /// From the reply on: perfect play if the bounds are exact, else only a reply that is enough.
    pub refutation: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub verdict: Verdict,
    /// After any forced pass.
    pub position: Position,
    pub komi: Komi,
    /// `None` if nobody looked.
    pub reach: Option<Reach>,
    /// What is known of the position's value.
    pub bounds: Option<Bounds>,
    pub solutions: Vec<Move>,
    /// First moves that there was no time to decide.
    pub open: Vec<Move>,
    pub line: Vec<Move>,
    pub duals: Vec<Dual>,
    /// Whether the whole main line was searched for duals.
    pub has_all_duals: bool,
    /// The score that meets the goal, if that could be found out.
    pub least: Option<Score>,
}

impl Study {
    pub fn of(session: &mut SearchSession, position: &Position, reach: Option<Reach>, terms: Terms) -> Study {
        let mut study = Study {
            verdict: Verdict::Undecided,
            position: *position,
            komi: session.komi,
            reach,
            bounds: None,
            solutions: Vec::new(),
            open: Vec::new(),
            line: Vec::new(),
            duals: Vec::new(),
            has_all_duals: false,
            least: None,
        };
        study.verdict = match study.reach {
            Some(Reach::Disproved(_)) => Verdict::Impossible,
            _ if position.is_over() => Verdict::Over,
            _ => study.search(session, terms),
        };
        study
    }

    fn search(&mut self, session: &mut SearchSession, terms: Terms) -> Verdict {
        self.position = after_forced_pass(&self.position);
        let least = match least_score(session, &self.position, terms.goal) {
            Ok(least) => *self.least.insert(least),
            Err(bounds) => {
                (self.bounds, self.open) = (Some(bounds), self.position.legal_moves());
                return Verdict::Undecided;
            }
        };
        let sorted = session.sort_moves(&self.position, least, |_| false);
        self.solutions = sorted.meeting;
        self.open = sorted.open;
        if !self.solutions.is_empty() {
            let valuation = Valuation::of(session, &self.position, false);
            // Sorting the moves may have left the valuation no time, so what was proved before it is kept.
            let upper = if asks_for_the_best(terms.goal, self.position.rules()) { least } else { Score::MAX };
            let bounds = valuation.bounds.and(Bounds { lower: least, upper });
            self.bounds = Some(sorted.value.map_or(bounds, |value| bounds.and(value)));
            self.line = if valuation.line.is_empty() { vec![self.solutions[0]] } else { valuation.line };
        }
        match (self.solutions.len(), session.are_one_solution(&self.position, least, &self.solutions)) {
            (2.., Some(false)) => Verdict::Cooked,
            (_, is_one) if is_one.is_none() || !self.open.is_empty() => Verdict::Undecided,
            (0, _) => Verdict::NoSolution,
            _ => {
                let orders: Vec<Move> =
                    self.solutions.iter().copied().filter(|&other| other != self.line[0]).collect();
                self.duals.extend((!orders.is_empty()).then_some(Dual { index: 0, others: orders }));
                self.has_all_duals = self.find_duals(session, terms.goal);
                match (terms.strict, self.duals.is_empty()) {
                    (true, false) => Verdict::Dual,
                    (true, true) if !self.has_all_duals => Verdict::Undecided,
                    _ => Verdict::Sound,
                }
            }
        }
    }

    /// Returns whether it got to the end of the game with every move decided.
    fn find_duals(&mut self, session: &mut SearchSession, mut goal: Option<Goal>) -> bool {
        let mut position = self.position;
        let mut is_complete = true;
        for (index, &played) in self.line.iter().enumerate() {
            if index > 0 && position.mover() == self.position.mover() {
                goal = counted_down(goal);
                let Ok(least) = least_score(session, &position, goal) else { return false };
                let sorted = session.sort_moves(&position, least, |_| false);
                is_complete &= sorted.open.is_empty();
                let others: Vec<Move> = sorted.meeting.into_iter().filter(|&other| other != played).collect();
                // Under a goal of fours the five is no part of the solution, so it may be either of two.
                let is_the_five = session.is_restricted_to_fours() && index + 1 == self.line.len();
                self.duals.extend((!others.is_empty() && !is_the_five).then_some(Dual { index, others }));
            }
            position = position.play(played).expect("a main line is legal");
        }
        is_complete && position.is_over()
    }

    /// The main line of the solution, or under `is_whole` the tree. It follows the `stated` line if that meets the goal.
    /// A win that is proved gets one even if it is not known to meet the goal.
    pub fn solution(
        &self,
        session: &mut SearchSession,
        goal: Option<Goal>,
        stated: &[Move],
        is_whole: bool,
    ) -> Option<SolutionTree> {
        let bounds = self.bounds.filter(|bounds| {
            !self.solutions.is_empty() || bounds.prove_a_win(self.position.mover(), self.komi)
        })?;
        if goal.is_some_and(Goal::is_by_fours) {
            session.restrict_to_fours(self.position.mover());
        }
        let best = Proved::of_mover(&self.position, bounds);
        let (proved, known) = match self.least {
            Some(least)
                if !self.line.starts_with(stated) && meets(session, &self.position, least, stated) =>
            {
                (Proved { least, is_exact: false, ..best }, stated)
            }
            // Without the exact value, the line is any move that meets the goal.
            Some(least) if !best.is_exact => (Proved { least, ..best }, &self.line[..]),
            _ => (best, &self.line[..]),
        };
        let mut solution = SolutionTree::find(session, &self.position, proved, known);
        if is_whole {
            solution.widen(session);
        }
        Some(solution)
    }

    /// Each first move that is known to miss the goal, with the answer to it.
    pub fn tries(&self, session: &mut SearchSession) -> Vec<Try> {
        let Some(least) = self.least else { return Vec::new() };
        let mut failing = self.position.legal_moves();
        failing.retain(|played| !self.solutions.contains(played) && !self.open.contains(played));
        Try::all(session, &self.position, &failing, least)
    }
}

impl Try {
    /// Moves that are known to be worth less than `least`, each played out as far as that is cheap.
    pub fn all(session: &mut SearchSession, position: &Position, failing: &[Move], least: Score) -> Vec<Try> {
        let mut tries: Vec<Try> =
            failing.iter().map(|&played| Try::refuted(session, position, played, least)).collect();
        session.limit_to_explanation();
        let nodes = if position.rules().discs_fall() { NODES_FOR_FALLING_TRIES } else { NODES_FOR_TRIES };
        let share = nodes / tries.len().max(1) as u64;
        tries.iter_mut().for_each(|tried| tried.follow_up(session, position, share));
        tries
    }

    /// A move that is known to be worth less than `least`.
    pub fn refuted(session: &mut SearchSession, position: &Position, played: Move, least: Score) -> Try {
        let answer = session.solve_move(position, played, Window::at_least(least));
        let reply = answer.best.filter(|_| answer.bounds.upper < least);
        let bounds = answer.bounds.and(Bounds { lower: Score::MIN, upper: least - 1 });
        Try { played, bounds, refutation: reply.into_iter().collect() }
    }

    /// Plays the refutation out to the end, if the exact worth is cheap to find.
    pub fn follow_up(&mut self, session: &mut SearchSession, position: &Position, nodes: u64) {
        let Some(score) = session.glance_at_move(position, self.played, nodes) else { return };
        let line = session.line_from(position, self.played, score).split_off(1);
        if !line.is_empty() || self.refutation.is_empty() {
            self.bounds = Bounds::exactly(score);
            self.refutation = line;
        }
    }
}

/// Whether each move of the first side in a legal line keeps the score of `least` that it has at the start.
fn meets(session: &mut SearchSession, start: &Position, mut least: Score, line: &[Move]) -> bool {
    let mut position = *start;
    for &played in line {
        let is_own = position.mover() == start.mover();
        if is_own && session.solve_move(&position, played, Window::at_least(least)).bounds.lower < least {
            return false;
        }
        least += one_ply(&position, least);
        position = position.play(played).expect("the line is legal");
    }
    true
}

/// The first moves of a puzzle if it has one solution, and else none. It stops as soon as it knows, so it is
/// quicker than a study. `None` if the search is cut off.
pub(crate) fn sole_solution(
    session: &mut SearchSession,
    position: &Position,
    terms: Terms,
) -> Option<Vec<Move>> {
    let least = least_score(session, position, terms.goal).ok()?;
    if !session.solve(position, Window::at_least(least)).bounds.reach(least)? {
        return Some(Vec::new());
    }
    let mut meeting = Vec::new();
    if session.is_restricted_to_fours() {
        let sorted = session.sort_moves(position, least, |_| false);
        meeting = sorted.open.is_empty().then_some(sorted.meeting)?;
    } else {
        for played in position.legal_moves() {
            if meeting.len() < 2
                && session.solve_move(position, played, Window::at_least(least)).bounds.reach(least)?
            {
                meeting.push(played);
            }
        }
    }
    let mut is_sound = session.are_one_solution(position, least, &meeting)?;
    if is_sound && terms.strict {
        let verdict = Study::of(session, position, None, terms).verdict;
        is_sound = Some(verdict).filter(|&verdict| verdict != Verdict::Undecided)? == Verdict::Sound;
    }
    Some(if is_sound { meeting } else { Vec::new() })
}
