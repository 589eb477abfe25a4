//! A sound puzzle worked out beforehand: the answer to each move that a reader can try.

use std::collections::{HashMap, VecDeque};

use crate::interpret::play_line;
use crate::language::Target;
use crate::puzzle::judge::JudgedPuzzle;
use crate::rules::{Komi, Move, Position, State};
use crate::search::{Goal, Limits, SearchSession, Searcher, Try, counted_down, least_score};

/// Past either of these, a right move off the main line ends the puzzle.
const MOST_STAGES: usize = 40;
const MOST_TRIES: usize = 1500;

#[derive(Clone, Debug)]
pub(crate) struct Answers {
    /// The first is the puzzle itself.
    pub stages: Vec<Stage>,
}

/// A position with the solver to move. A move that is in neither list could not be decided.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub position: Position,
    pub goal: Option<Goal>,
    /// The main line's first.
    pub right: Vec<Right>,
    pub wrong: Vec<Try>,
}

#[derive(Clone, Debug)]
pub(crate) struct Right {
    /// The move, and all up to the solver's next choice.
    pub line: Vec<Move>,
    /// The stage that this leads to.
    pub next: Option<usize>,
}

impl Answers {
    /// Follows the `stated` line as far as it goes. Without `every_try` there is only the main line.
    /// `None` if a limit cut the first stage off.
    pub fn of(
        judged: &JudgedPuzzle,
        stated: &[(Position, Move)],
        every_try: bool,
        searcher: &Searcher,
        limits: &Limits,
    ) -> Option<Answers> {
        let start = judged.study.position;
        let main_line: Vec<Target> = judged.study.line.iter().copied().map(Target::from).collect();
        let mut preferred = HashMap::from_iter(play_line(&start, &main_line).0);
        preferred.extend(stated.iter().copied());
        let builder = Builder { searcher, limits, komi: judged.study.komi, preferred, every_try };
        let mut stages = vec![builder.stage(start, judged.goal)?];
        let mut waiting = VecDeque::from([(0, 0, true)]);
        let mut tries = 0;
        while let Some((from, index, is_main)) = waiting.pop_front() {
            let Stage { position, goal, right, .. } = &stages[from];
            let end = right[index].line.iter().try_fold(*position, |at, &played| at.play(played).ok())?;
            let goal = counted_down(*goal);
            let has_room = stages.len() < MOST_STAGES && tries < MOST_TRIES;
            let mut next = stages.iter().position(|stage| (stage.position, stage.goal) == (end, goal));
            if next.is_none()
                && end.turn() == Some(start.mover())
                && (is_main || has_room)
                && let Some(stage) = builder.stage(end, goal)
            {
                (next, tries) = (Some(stages.len()), tries + stage.wrong.len());
                waiting.extend(
                    (usize::from(is_main)..stage.right.len()).map(|index| (stages.len(), index, false)),
                );
                if is_main {
                    waiting.push_front((stages.len(), 0, true));
                }
                stages.push(stage);
            }
            stages[from].right[index].next = next;
        }
        Some(Answers { stages })
    }

    pub fn main_line(&self) -> Vec<Move> {
        let first = |stage: usize| &self.stages[stage].right[0];
        let steps = std::iter::successors(Some(first(0)), |step| step.next.map(first));
        steps.flat_map(|step| step.line.iter().copied()).collect()
    }
}

struct Builder<'a> {
    searcher: &'a Searcher,
    limits: &'a Limits,
    komi: Komi,
    preferred: HashMap<Position, Move>,
    every_try: bool,
}

impl Builder<'_> {
    fn stage(&self, position: Position, goal: Option<Goal>) -> Option<Stage> {
        let session = &mut SearchSession::new(self.searcher, self.limits.budget()).with_komi(self.komi);
        let least = least_score(session, &position, goal).ok()?;
        let mut sorted = session.sort_moves(&position, least, |sorted| !sorted.meeting.is_empty());
        let best = self.choose(session, &position);
        sorted.meeting.sort_by_key(|&played| Some(played) != best);
        sorted.meeting.truncate(if self.every_try { usize::MAX } else { 1 });
        let right =
            |&played: &Move| Right { line: self.with_defence(session, &position, played), next: None };
        let right: Vec<Right> = sorted.meeting.iter().map(right).collect();
        let wrong =
            if self.every_try { Try::all(session, &position, &sorted.failing, least) } else { Vec::new() };
        (!right.is_empty()).then_some(Stage { position, goal, right, wrong })
    }

    fn choose(&self, session: &mut SearchSession, position: &Position) -> Option<Move> {
        self.preferred.get(position).copied().or_else(|| session.best_known_move(position))
    }

    fn with_defence(&self, session: &mut SearchSession, start: &Position, played: Move) -> Vec<Move> {
        let mut position = *start;
        let mut line = Vec::new();
        let mut next = Some(played);
        while let Some((played, Ok(after))) = next.map(|played| (played, position.play(played))) {
            line.push(played);
            position = after;
            next = match position.turn() {
                Some(_) if !position.can_place() => Some(Move::Pass),
                Some(side) if side != start.mover() => self.choose(session, &position),
                _ => None,
            };
        }
        line
    }
}
