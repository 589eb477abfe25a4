//! One question put to the search, which may take many solves to answer.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::five::share_their_stones;
use super::line::ranked_moves;
use super::reversi::likely_move;
use super::solve::{Method, solve_by};
use super::{Answer, Bounds, Score, SearchBudget, Searcher, WIN, Window, fours_and_fives, moves_to_win};
use crate::rules::{Family, Komi, Move, Outcome, Passing, Player, Position, Scoring, State};

/// Explaining an answer may take this long, or this many times as long as finding it did.
const GRACE: Duration = Duration::from_secs(1);
const GRACE_FACTOR: u32 = 8;

/// The nodes that each move of a line game gets in the first round of sorting.
const FIRST_SHARE: u64 = 1024;
const NODES_FOR_A_MOVE: u64 = 1 << 21;

pub(crate) struct SearchSession<'a> {
    pub(super) searcher: &'a Searcher,
    pub(super) budget: SearchBudget,
    started: Instant,
    method: Method,
    /// It changes no score, only which scores are wins.
    pub komi: Komi,
}

/// The legal moves by whether they are worth some score, each list in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sorted {
    pub meeting: Vec<Move>,
    pub failing: Vec<Move>,
    /// Those that the search was cut off before deciding.
    pub open: Vec<Move>,
    /// What was proved of the position itself, if it was searched on the way.
    pub value: Option<Bounds>,
}

impl<'a> SearchSession<'a> {
    pub fn new(searcher: &'a Searcher, budget: SearchBudget) -> SearchSession<'a> {
        SearchSession {
            searcher,
            budget,
            started: Instant::now(),
            method: Method::Any,
            komi: Komi::default(),
        }
    }

    pub fn with_komi(self, komi: Komi) -> SearchSession<'a> {
        SearchSession { komi, ..self }
    }

    /// From now on only this side's wins by fours count, and anything else is a draw.
    pub fn restrict_to_fours(&mut self, attacker: Player) {
        self.method = Method::ByFours(attacker);
    }

    #[cfg(test)]
    pub(super) fn leave_the_book(&mut self) {
        self.method = Method::ByDepth;
    }

    pub fn is_restricted_to_fours(&self) -> bool {
        matches!(self.method, Method::ByFours(_))
    }

    pub fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    pub fn is_out_of_nodes(&self) -> bool {
        self.budget.is_out_of_nodes()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Leaves only a little more time: the answer is known, and what follows only explains it.
    pub fn limit_to_explanation(&mut self) {
        match self.budget.nodes_to_explain {
            Some(nodes) => self.budget.end_after(nodes.max(self.nodes().saturating_mul(GRACE_FACTOR.into()))),
            None => self.budget.end_within(GRACE.max(GRACE_FACTOR * self.elapsed())),
        }
    }

    pub fn solve(&mut self, position: &Position, window: Window) -> Answer {
        self.solve_within(position, window, None)
    }

    /// What a legal move is worth to the side that plays it. The answer's `best` is the reply.
    pub fn solve_move(&mut self, position: &Position, played: Move, window: Window) -> Answer {
        self.solve_move_within(position, played, window, None)
    }

    /// Sorts the moves by whether they are worth `least`, with little more time once `is_enough` says so.
    pub fn sort_moves(
        &mut self,
        position: &Position,
        least: Score,
        is_enough: impl Fn(&Sorted) -> bool,
    ) -> Sorted {
        let mut sorted = Sorted { open: position.legal_moves(), ..Sorted::default() };
        self.sort_without_turns(position, least, &mut sorted);
        self.solve_moves(position, sorted.open.clone(), Window::at_least(least), |played, answer| {
            let Some(meets) = answer.bounds.reach(least) else { return false };
            sorted.open.retain(|&open| open != played);
            if meets { &mut sorted.meeting } else { &mut sorted.failing }.push(played);
            is_enough(&sorted)
        });
        // A pass that is a choice never wins, and counts only where no stone will do.
        if least <= 0 && sorted.meeting.is_empty() && sorted.open.is_empty() && may_pass(position) {
            match self.solve_move(position, Move::Pass, Window::at_least(least)).bounds.reach(least) {
                Some(true) => sorted.meeting.push(Move::Pass),
                Some(false) => {}
                None => sorted.open.push(Move::Pass),
            }
        }
        sorted.meeting.sort();
        sorted.failing.sort();
        sorted
    }

    /// On an open board most moves can be sorted, or one can be found, for far less than their turns would cost.
    fn sort_without_turns(&mut self, position: &Position, least: Score, sorted: &mut Sorted) {
        if self.method == Method::ByFours(position.mover()) && least > 0 {
            let fours = fours_and_fives(position);
            if fours.squares().any(|square| wins_at_once(position, Move::Place(square))) {
                // A four that stands already is still a threat after any move.
                return;
            }
            let is_no_four = |played: &mut Move| played.square().is_none_or(|square| !fours.contains(square));
            sorted.failing.extend(sorted.open.extract_if(.., is_no_four));
        } else if position.rules().is_five_in_a_row() && least == 1 {
            let answer = self.solve(position, Window::at_least(least));
            sorted.value = Some(answer.bounds);
            let winner = answer.best.filter(|_| answer.bounds.lower >= least);
            sorted.meeting.extend(sorted.open.extract_if(.., |&mut played| Some(played) == winner));
        }
    }

    /// Whether the moves that are worth `least` are one solution. Under a goal of fours, several are if they
    /// start the same stones in different orders. `None` if the search is cut off.
    pub fn are_one_solution(&mut self, position: &Position, least: Score, meeting: &[Move]) -> Option<bool> {
        if meeting.len() < 2 || !self.is_restricted_to_fours() {
            return Some(meeting.len() == 1);
        }
        // The five is no part of a solution.
        if meeting.iter().all(|&played| wins_at_once(position, played)) {
            return Some(true);
        }
        let firsts = meeting.iter().filter_map(|played| played.square()).collect();
        share_their_stones(
            position,
            firsts,
            moves_to_win(least),
            self.searcher.tables.small(),
            &mut self.budget,
        )
        .ok()
    }

    /// Whether a second move that meets the goal is enough to show that there is no single solution.
    pub fn has_two_solutions(&self) -> impl Fn(&Sorted) -> bool + use<> {
        let may_be_orders = self.is_restricted_to_fours();
        move |sorted| sorted.meeting.len() > 1 && !may_be_orders
    }

    /// Win, draw or loss, counting komi. The answer's move is one that gets that much.
    pub fn solve_outcome(&mut self, position: &Position) -> Answer {
        let least_win = self.komi.least_win(position.mover());
        let least_draw = self.komi.least_draw(position.mover());
        let win = self.solve(position, Window::at_least(least_win));
        if win.bounds.reach(least_win) != Some(false) || win.bounds.reach(least_draw) == Some(false) {
            return win;
        }
        let draw = self.solve(position, Window::at_least(least_draw));
        Answer { bounds: draw.bounds.and(win.bounds), ..draw }
    }

    /// What each legal move is worth, as far as there is time to prove it.
    pub fn value_moves(&mut self, position: &Position) -> BTreeMap<Move, Bounds> {
        let mut values = BTreeMap::new();
        self.solve_moves(position, position.legal_moves(), Window::EXACT, |played, Answer { bounds, .. }| {
            values
                .entry(played)
                .and_modify(|known: &mut Bounds| *known = known.and(bounds))
                .or_insert(bounds);
            false
        });
        let best_stone = values.values().map(|bounds| bounds.upper).max().filter(|&best| best < 0);
        if let Some(best_stone) = best_stone.filter(|_| may_pass(position)) {
            let pass = self.solve_move(position, Move::Pass, Window::EXACT).bounds;
            values.extend((pass.upper > best_stone).then_some((Move::Pass, pass)));
        }
        values
    }

    /// A move's exact worth, unless it is a line game's and needs more than `nodes`.
    pub fn glance_at_move(&mut self, position: &Position, played: Move, nodes: u64) -> Option<Score> {
        let nodes = has_uneven_moves(position).then_some(nodes);
        self.solve_move_within(position, played, Window::EXACT, nodes).bounds.exact()
    }

    /// A best move, or in a line game the best that a short search knows of.
    pub fn best_known_move(&mut self, position: &Position) -> Option<Move> {
        let nodes = has_uneven_moves(position).then_some(NODES_FOR_A_MOVE);
        let answer = self.solve_within(position, Window::EXACT, nodes);
        Some(self.first_as_good(position, answer.best?, answer.bounds.lower))
    }

    /// The move to show among those that are worth `least`, as `found` is known to be. Which of them
    /// Reversi's solver finds depends on its table and its threads, so this takes the first in a fixed order.
    pub fn first_as_good(&mut self, position: &Position, found: Move, least: Score) -> Move {
        if !position.rules().has_score() {
            return found;
        }
        let mut earlier = fixed_order(position).into_iter().take_while(|&other| other != found);
        earlier
            .find(|&other| self.solve_move(position, other, Window::at_least(least)).bounds.lower >= least)
            .unwrap_or(found)
    }

    /// Tells `note` of every answer, settled or not. It returns whether the question is answered.
    fn solve_moves(
        &mut self,
        position: &Position,
        moves: Vec<Move>,
        window: Window,
        mut note: impl FnMut(Move, Answer) -> bool,
    ) {
        let mut open = likeliest_first(position, moves);
        // Such moves take turns, so that none can starve the rest.
        let mut share = has_uneven_moves(position).then_some(FIRST_SHARE);
        loop {
            let nodes = share.filter(|_| open.len() > 1);
            open.retain(|&played| {
                let answer = self.solve_move_within(position, played, window, nodes);
                if note(played, answer) {
                    self.limit_to_explanation();
                }
                !answer.bounds.settle(window)
            });
            if open.is_empty() || self.budget.is_spent() {
                return;
            }
            share = share.map(|nodes| nodes.saturating_mul(4));
        }
    }

    /// Perfect play to the end from a position worth exactly `score`, or as much as there is time for.
    pub(super) fn main_line(&mut self, position: &Position, mut score: Score) -> Vec<Move> {
        let mut position = *position;
        let mut line = Vec::new();
        while let Answer { best: Some(best), bounds, .. } = self.solve(&position, Window::at_least(score))
            && bounds.lower >= score
        {
            let best = self.first_as_good(&position, best, score);
            line.push(best);
            score = score_after(&position, score);
            position = after(&position, best);
        }
        line
    }

    /// A legal move that is worth exactly `score`, and perfect play after it.
    pub(super) fn line_from(&mut self, position: &Position, first: Move, score: Score) -> Vec<Move> {
        let rest = self.main_line(&after(position, first), score_after(position, score));
        std::iter::once(first).chain(rest).collect()
    }

    pub(super) fn solve_within(&mut self, position: &Position, window: Window, nodes: Option<u64>) -> Answer {
        let answer = self.budget.sharing(nodes.unwrap_or(u64::MAX), |budget| {
            solve_by(self.method, self.searcher, position, window, budget)
        });
        // Only a session's first solve is of the position that is watched.
        self.budget.show(answer.bounds);
        self.budget.stop_showing_bounds();
        answer
    }

    fn solve_move_within(
        &mut self,
        position: &Position,
        played: Move,
        window: Window,
        nodes: Option<u64>,
    ) -> Answer {
        let window =
            Window { alpha: score_after(position, window.beta), beta: score_after(position, window.alpha) };
        let answer = self.solve_within(&after(position, played), window, nodes);
        Answer { bounds: worth_of_move(position, answer.bounds), ..answer }
    }
}

/// What a move in `position` is worth, from what is known of the position after it.
pub(crate) fn worth_of_move(position: &Position, Bounds { lower, upper }: Bounds) -> Bounds {
    Bounds { lower: score_before(position, upper), upper: score_before(position, lower) }
}

/// What is known of the position after a move, from what the move is known to be worth.
pub(crate) fn value_after_move(position: &Position, Bounds { lower, upper }: Bounds) -> Bounds {
    let [lower, upper] = [upper, lower].map(|score| score_after(position, score).clamp(-WIN, WIN));
    Bounds { lower, upper }
}

fn after(position: &Position, played: Move) -> Position {
    position.play(played).expect("only legal moves are searched")
}

fn may_pass(position: &Position) -> bool {
    position.rules().passing() == Passing::Allowed && !position.is_over()
}

/// Whether one move may cost vastly more to solve than another.
fn has_uneven_moves(position: &Position) -> bool {
    match position.rules().family() {
        Family::Reversi(_) => false,
        Family::Line(_) | Family::Renju(_) => true,
    }
}

/// The opponent's score after a move worth `score`.
fn score_after(position: &Position, score: Score) -> Score {
    -score - one_ply(position, score)
}

fn score_before(position: &Position, score: Score) -> Score {
    // Only a foul leaves the side to move the winner, and that is a loss in no moves at all.
    if score == WIN { -WIN } else { -score + one_ply(position, score) }
}

/// How much a score grows as the game comes one ply nearer its end.
pub(super) fn one_ply(position: &Position, score: Score) -> Score {
    match position.rules().scoring() {
        Scoring::Margin => 0,
        Scoring::Distance => score.signum(),
    }
}

fn likeliest_first(position: &Position, mut moves: Vec<Move>) -> Vec<Move> {
    let ranked = ranked_moves(position);
    let rank = |played: &Move| ranked.iter().position(|&square| Move::Place(square) == *played);
    moves.sort_by_cached_key(|played| rank(played).unwrap_or(usize::MAX));
    moves
}

/// Reversi's moves with the likeliest first, since each that comes before the best costs a search.
pub(super) fn fixed_order(position: &Position) -> Vec<Move> {
    /// With no more empty squares than this, a lookahead costs more than it saves.
    const SMALL_ENDING: u32 = 13;

    let mut moves = position.legal_moves();
    if moves.len() > 1 {
        // A search grows about twofold with each empty square, and this stays a small part of it.
        let nodes = position.empties().checked_sub(SMALL_ENDING + 1).map(|more| 128 << more.min(16));
        let likely = nodes.and_then(|nodes| likely_move(position, nodes));
        moves.sort_by_cached_key(|&played| {
            (Some(played) != likely, after(position, played).placements().count())
        });
    }
    moves
}

fn wins_at_once(position: &Position, played: Move) -> bool {
    after(position, played).outcome() == Some(Outcome::Won(position.mover()))
}
