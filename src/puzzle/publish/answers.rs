//! A sound puzzle worked out beforehand: the answer to each move that a reader can try.

use std::collections::HashMap;

use crate::interpret::RunContext;
use crate::puzzle::judge::Puzzle;
use crate::rules::{Komi, Move, Position, State};
use crate::search::{Goal, SearchSession, Try, counted_down, foul_that_blocks, fours_and_fives, least_score};

/// Past either of these, a right move that leaves the positions so far is not followed.
const MOST_STAGES: usize = 40;
const MOST_TRIES: usize = 1500;

/// A win by fours has few tries at each stage, and its orders make many stages.
const MOST_STAGES_OF_FOURS: usize = 3000;

#[derive(Clone, Debug)]
pub(crate) struct Answers {
    /// The first is the puzzle itself. From each, the first right moves lead to the end of the game.
    pub stages: Vec<Stage>,
}

/// A position with the solver to move.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub position: Position,
    pub goal: Option<Goal>,
    /// How many plies it is from the start of the puzzle.
    pub plies: usize,
    /// The main line's first.
    pub right: Vec<Right>,
    /// Under a goal of fours, only those that make a four or a foul.
    pub wrong: Vec<Try>,
    /// Those that could not be decided.
    pub open: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Right {
    /// The move, and all up to the solver's next choice.
    pub line: Vec<Move>,
    pub end: Position,
    /// The stage that this leads to, unless the game is over or is not followed.
    pub next: Option<usize>,
}

impl Answers {
    /// `None` if a limit cuts the main line off.
    pub fn of(judged: &Puzzle, context: RunContext) -> Option<Answers> {
        let start = judged.study.position;
        let mut position = start;
        let mut main_line = HashMap::new();
        for played in judged.solution.as_ref()?.main_line() {
            main_line.insert(position, played);
            position = position.play(played).ok()?;
        }
        let komi = judged.study.komi;
        let mut builder = Builder { context, komi, main_line, stages: Vec::new(), places: HashMap::new() };
        builder.follow(start, judged.goal, 0)?;
        let mut from = 0;
        while from < builder.stages.len() {
            for index in 1..builder.stages[from].right.len() {
                let (end, goal, plies) = builder.after(from, index);
                if !end.is_over() && (builder.places.contains_key(&end) || builder.has_room(judged)) {
                    builder.stages[from].right[index].next = builder.follow(end, goal, plies);
                }
            }
            from += 1;
        }
        Some(Answers { stages: builder.stages })
    }
}

struct Builder<'a> {
    context: RunContext<'a>,
    komi: Komi,
    /// The solution's move in each position of its main line.
    main_line: HashMap<Position, Move>,
    stages: Vec<Stage>,
    places: HashMap<Position, usize>,
}

impl Builder<'_> {
    fn has_room(&self, judged: &Puzzle) -> bool {
        match judged.is_by_fours() {
            true => self.stages.len() < MOST_STAGES_OF_FOURS,
            false => {
                self.stages.len() < MOST_STAGES
                    && self.stages.iter().map(|stage| stage.wrong.len()).sum::<usize>() < MOST_TRIES
            }
        }
    }

    /// The position that a right move leads to, its goal, and its plies.
    fn after(&self, stage: usize, index: usize) -> (Position, Option<Goal>, usize) {
        let Stage { goal, plies, right, .. } = &self.stages[stage];
        (right[index].end, counted_down(*goal), plies + right[index].line.len())
    }

    /// Gives the stage of a position. It is added only together with all that its first right move leads to, so
    /// that a reader never meets a dead end.
    fn follow(&mut self, position: Position, goal: Option<Goal>, plies: usize) -> Option<usize> {
        if let Some(&known) = self.places.get(&position) {
            return Some(known);
        }
        let index = self.stages.len();
        self.stages.push(self.stage(position, goal, plies)?);
        let (end, goal, plies) = self.after(index, 0);
        if !end.is_over() {
            let next = (end.mover() == position.mover()).then(|| self.follow(end, goal, plies)).flatten();
            if next.is_none() {
                self.stages.truncate(index);
                return None;
            }
            self.stages[index].right[0].next = next;
        }
        self.places.insert(position, index);
        Some(index)
    }

    fn stage(&self, position: Position, goal: Option<Goal>, plies: usize) -> Option<Stage> {
        let session = &mut self.context.search_session().with_komi(self.komi);
        let least = least_score(session, &position, goal).ok()?;
        let mut sorted = session.sort_moves(&position, least, |sorted| !sorted.meeting.is_empty());
        let best = self.choose(session, &position);
        sorted.meeting.sort_by_key(|&played| Some(played) != best);
        let right: Vec<Right> =
            sorted.meeting.iter().map(|&played| self.with_defence(session, &position, played)).collect();
        if session.is_restricted_to_fours() {
            let fours = fours_and_fives(&position);
            let is_foul = |square| position.placed(square).is_some_and(|end| end.is_over());
            sorted.failing.retain(|played| {
                played.square().is_some_and(|square| fours.contains(square) || is_foul(square))
            });
        }
        let wrong = Try::all(session, &position, &sorted.failing, least);
        (!right.is_empty()).then_some(Stage { position, goal, plies, right, wrong, open: sorted.open })
    }

    fn choose(&self, session: &mut SearchSession, position: &Position) -> Option<Move> {
        self.main_line.get(position).copied().or_else(|| session.best_known_move(position))
    }

    fn with_defence(&self, session: &mut SearchSession, start: &Position, played: Move) -> Right {
        let mut position = *start;
        let mut line = Vec::new();
        let mut next = Some(played);
        while let Some((played, Ok(after))) = next.map(|played| (played, position.play(played))) {
            line.push(played);
            position = after;
            next = match position.turn() {
                Some(_) if !position.can_place() => Some(Move::Pass),
                Some(side) if side != start.mover() => {
                    foul_that_blocks(&position).or_else(|| self.choose(session, &position))
                }
                _ => None,
            };
        }
        Right { line, end: position, next: None }
    }
}
