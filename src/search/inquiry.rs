//! One question put to the search, which may take many solves to answer.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::line::ranked_moves;
use super::meter::Meter;
use super::solve::{solve, solve_metered};
use super::{Answer, Bounds, Deadline, Score, Searcher, Window};
use crate::rules::{Move, Position};

/// Explaining an answer may take this long, or this many times as long as finding it did.
const GRACE: Duration = Duration::from_secs(1);
const GRACE_FACTOR: u32 = 8;

/// The nodes that each move of a line game gets in the first round of sorting.
const FIRST_SHARE: u64 = 1024;

pub(crate) struct Inquiry<'a> {
    searcher: &'a Searcher,
    deadline: Deadline,
    started: Instant,
    pub nodes: u64,
}

/// The legal moves by whether they are worth some score, each list in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sorted {
    pub meeting: Vec<Move>,
    pub failing: Vec<Move>,
    /// Those that the search was cut off before deciding.
    pub open: Vec<Move>,
}

impl<'a> Inquiry<'a> {
    pub fn new(searcher: &'a Searcher, deadline: Deadline) -> Inquiry<'a> {
        Inquiry { searcher, deadline, started: Instant::now(), nodes: 0 }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Leaves only a little more time: the answer is known, and what follows only explains it.
    pub fn wind_up(&mut self) {
        self.deadline = self.deadline.within(GRACE.max(GRACE_FACTOR * self.elapsed()));
    }

    pub fn is_out_of_time(&self) -> bool {
        !self.searcher.may_continue(0, self.deadline)
    }

    pub fn solve(&mut self, position: &Position, window: Window) -> Answer {
        self.solve_within(position, window, None)
    }

    /// What a legal move is worth to the side that plays it. The answer's `best` is the reply.
    pub fn solve_move(&mut self, position: &Position, played: Move, window: Window) -> Answer {
        self.solve_move_within(position, played, window, None)
    }

    /// Sorts the moves by whether they are worth `least`, winding up once `is_enough` says so.
    pub fn sort_moves(
        &mut self,
        position: &Position,
        least: Score,
        is_enough: impl Fn(&Sorted) -> bool,
    ) -> Sorted {
        let mut sorted = Sorted { open: position.legal_moves(), ..Sorted::default() };
        self.solve_moves(position, Window::at_least(least), |played, answer| {
            let Some(meets) = answer.bounds.reach(least) else { return false };
            sorted.open.retain(|&open| open != played);
            if meets { &mut sorted.meeting } else { &mut sorted.failing }.push(played);
            is_enough(&sorted)
        });
        sorted.meeting.sort();
        sorted.failing.sort();
        sorted
    }

    /// What each legal move is worth, as far as there is time to prove it.
    pub fn value_moves(&mut self, position: &Position) -> BTreeMap<Move, Bounds> {
        let mut values = BTreeMap::new();
        self.solve_moves(position, Window::EXACT, |played, Answer { bounds, .. }| {
            values
                .entry(played)
                .and_modify(|known: &mut Bounds| *known = known.and(bounds))
                .or_insert(bounds);
            false
        });
        values
    }

    /// A move's exact worth, unless it is a line game's and needs more than `nodes`.
    pub fn glance_at_move(&mut self, position: &Position, played: Move, nodes: u64) -> Option<Score> {
        let nodes = (!position.rules().is_reversi()).then_some(nodes);
        self.solve_move_within(position, played, Window::EXACT, nodes).bounds.exact()
    }

    /// Tells `note` of every answer, settled or not. It returns whether to wind up.
    fn solve_moves(
        &mut self,
        position: &Position,
        window: Window,
        mut note: impl FnMut(Move, Answer) -> bool,
    ) {
        let mut open = likeliest_first(position);
        // A line game's moves differ hugely in cost, so they take turns and none can starve the rest.
        let mut share = (!position.rules().is_reversi()).then_some(FIRST_SHARE);
        loop {
            let nodes = share.filter(|_| open.len() > 1);
            open.retain(|&played| {
                let answer = self.solve_move_within(position, played, window, nodes);
                if note(played, answer) {
                    self.wind_up();
                }
                !answer.bounds.settle(window)
            });
            if open.is_empty() || self.is_out_of_time() {
                return;
            }
            share = share.map(|nodes| nodes.saturating_mul(4));
        }
    }

    /// Perfect play to the end from a position worth exactly `score`, or as much as there is time for.
    pub fn main_line(&mut self, position: &Position, mut score: Score) -> Vec<Move> {
        let (mut position, mut line) = (*position, Vec::new());
        while let Answer { best: Some(best), bounds, .. } = self.solve(&position, Window::at_least(score))
            && bounds.lower >= score
        {
            line.push(best);
            score = score_after(&position, score);
            position = after(&position, best);
        }
        line
    }

    /// A legal move that is worth exactly `score`, and perfect play after it.
    pub fn line_from(&mut self, position: &Position, first: Move, score: Score) -> Vec<Move> {
        let rest = self.main_line(&after(position, first), score_after(position, score));
        std::iter::once(first).chain(rest).collect()
    }

    fn solve_within(&mut self, position: &Position, window: Window, nodes: Option<u64>) -> Answer {
        let answer = match nodes {
            None => solve(self.searcher, position, window, self.deadline),
            Some(nodes) => {
                let mut meter = Meter::until(self.searcher, self.deadline).limited(nodes);
                solve_metered(&self.searcher.tables, position, window, &mut meter)
            }
        };
        self.nodes += answer.nodes;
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
        let Bounds { lower, upper } = answer.bounds;
        let bounds = Bounds { lower: score_before(position, upper), upper: score_before(position, lower) };
        Answer { bounds, ..answer }
    }
}

fn after(position: &Position, played: Move) -> Position {
    position.play(played).expect("only legal moves are searched")
}

/// The opponent's score after a move worth `score`. A line game is then one ply nearer its end.
fn score_after(position: &Position, score: Score) -> Score {
    -score - if position.rules().is_reversi() { 0 } else { score.signum() }
}

fn score_before(position: &Position, score: Score) -> Score {
    -score + if position.rules().is_reversi() { 0 } else { score.signum() }
}

fn likeliest_first(position: &Position) -> Vec<Move> {
    let (mut moves, ranked) = (position.legal_moves(), ranked_moves(position));
    let rank = |played: &Move| ranked.iter().position(|&square| Move::Place(square) == *played);
    moves.sort_by_cached_key(|played| rank(played).unwrap_or(usize::MAX));
    moves
}
