//! All that `solve` says of a position.

use std::collections::BTreeMap;
use std::time::Duration;

use super::guess::Guess;
use super::{Answer, Bounds, LiveSearch, Proved, SearchSession, SolutionTree, Value, Window, outcome_value};
use crate::rules::{Komi, Move, Position, State};

/// What five in a row spends on the length of a win, when the solution is what is wanted.
const NODES_FOR_THE_LENGTH: u64 = 300_000;

#[derive(Clone, Debug)]
pub(crate) struct Valuation {
    pub position: Position,
    pub komi: Komi,
    /// For the side to move.
    pub bounds: Bounds,
    /// Perfect play, from a best move. It is empty unless the value is exact.
    pub line: Vec<Move>,
    /// The winner's, or in a draw the mover's, if the outcome is proved and a line was asked for.
    pub solution: Option<SolutionTree>,
    /// It is worth the lower bound, if that is a win. It stands in if there is no time to find the solution.
    pub(crate) good_move: Option<Move>,
    /// Only the outcome had to be proved.
    pub asks_only_outcome: bool,
    /// Each move's worth, if that was asked for.
    pub moves: Option<BTreeMap<Move, Bounds>>,
    /// Where Reversi's value was not proved.
    pub guess: Option<Guess>,
    pub nodes: u64,
    pub time: Duration,
}

impl Valuation {
    pub fn of(session: &mut SearchSession, position: &Position, every_move: bool) -> Valuation {
        let prove = |session: &mut SearchSession| session.solve(position, Window::EXACT);
        let (answer, estimate) =
            session.prove_or_estimate(position, prove, |bounds| bounds.exact().is_some());
        let mut valuation = Valuation::of_answer(session, position, answer);
        if let Some(&found) = valuation.line.first() {
            let score = valuation.bounds.lower;
            let best = session.first_as_good(position, found, score);
            valuation.line = session.line_from(position, best, score);
        }
        valuation.moves = every_move.then(|| session.value_moves(position));
        if position.rules().has_score() && valuation.bounds.exact().is_none() {
            valuation.guess = Guess::of(position, valuation.bounds, estimate);
        }
        Valuation { nodes: session.nodes(), time: session.elapsed(), ..valuation }
    }

    /// Win, draw or loss. Under `glances`, also the exact value if a short search finds it.
    pub fn of_outcome(session: &mut SearchSession, position: &Position, glances: bool) -> Valuation {
        let komi = session.komi;
        let prove = |session: &mut SearchSession| session.solve_outcome(position);
        let has_outcome = |bounds| outcome_value(bounds, position.mover(), komi).is_some();
        let (mut answer, estimate) = session.prove_or_estimate(position, prove, has_outcome);
        if glances && answer.bounds.exact().is_none() {
            let glance = session.solve_within(position, Window::EXACT, Some(NODES_FOR_THE_LENGTH));
            answer = if glance.bounds.exact().is_some() {
                glance
            } else {
                Answer { bounds: answer.bounds.and(glance.bounds), ..answer }
            };
        }
        let mut valuation =
            Valuation { asks_only_outcome: true, ..Valuation::of_answer(session, position, answer) };
        if position.rules().has_score() && valuation.outcome().is_none() {
            valuation.guess = Guess::of(position, valuation.bounds, estimate);
        }
        valuation
    }

    /// Finds the solution's main line, and under `is_whole` its other defences too.
    pub fn add_solution(&mut self, session: &mut SearchSession, is_whole: bool) {
        let Some(proved) = Proved::of_outcome(&self.position, self.bounds, self.komi) else { return };
        if proved.is_exact && self.asks_only_outcome {
            self.line = session.main_line(&self.position, self.bounds.lower);
        }
        let mut solution = SolutionTree::find(session, &self.position, proved, &self.line);
        if solution.moves() == 0 && self.outcome() == Some(Value::Win) {
            solution = SolutionTree::find(session, &self.position, proved, self.good_move.as_slice());
        }
        if is_whole && self.outcome() != Some(Value::Draw) {
            solution.widen(session);
        }
        self.solution = Some(solution);
        self.nodes += session.nodes();
        self.time += session.elapsed();
    }

    /// What one search with this window proves, with its best move if the value is exact.
    pub fn within(session: &mut SearchSession, position: &Position, window: Window) -> Valuation {
        let answer = session.solve(position, window);
        Valuation::of_answer(session, position, answer)
    }

    fn of_answer(session: &SearchSession, position: &Position, answer: Answer) -> Valuation {
        let line = answer.bounds.exact().and(answer.best).into_iter().collect();
        let bounded = Valuation::bounded(position, answer.bounds, session.nodes(), session.elapsed());
        Valuation { komi: session.komi, line, good_move: answer.best, ..bounded }
    }

    /// What a search that is still running has proved.
    pub fn so_far(live: &LiveSearch) -> Valuation {
        Valuation::bounded(&live.position, live.bounds(), live.nodes(), live.started.elapsed())
    }

    fn bounded(position: &Position, bounds: Bounds, nodes: u64, time: Duration) -> Valuation {
        let komi = Komi::default();
        Valuation {
            position: *position,
            komi,
            bounds,
            line: Vec::new(),
            solution: None,
            good_move: None,
            asks_only_outcome: false,
            moves: None,
            guess: None,
            nodes,
            time,
        }
    }

    /// Win, draw or loss for the side to move, if that is proved.
    pub fn outcome(&self) -> Option<Value> {
        outcome_value(self.bounds, self.position.mover(), self.komi)
    }

    /// The solution's main line, if the side to move is proved to win.
    pub fn winning_line(&self) -> Vec<Move> {
        let solution = self.solution.as_ref().filter(|_| self.outcome() == Some(Value::Win));
        solution.map_or_else(Vec::new, SolutionTree::main_line)
    }

    pub fn is_decided(&self) -> bool {
        if self.asks_only_outcome {
            return self.outcome().is_some();
        }
        let moves = self.moves.iter().flat_map(BTreeMap::values);
        moves.chain([&self.bounds]).all(|bounds| bounds.exact().is_some())
    }
}
