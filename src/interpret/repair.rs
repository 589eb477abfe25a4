//! Finds the one-move slips that would make a faulty record whole.

use std::ops::Range;

use super::{Replay, attempt};
use crate::fault::{Fault, Problem};
use crate::program::{Action, Attempt, Program, RecordedResult, Target};
use crate::rules::{Bitboard, Move, Square, State};
use crate::script::target_text;
use crate::text::Span;

const REPAIRS_OFFERED: usize = 3;
/// Trying every change at every ply is cubic, so longer games are searched only near the fault.
const PLIES_SEARCHED: usize = 100;

/// One change after which every move of the record is legal. A missing move has no `from`, and a
/// surplus one no `to`.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    pub ply: usize,
    pub from: Option<String>,
    pub to: Option<String>,
    /// Whether the game then also ends in its recorded result.
    pub confirmed: bool,
    /// The move to change, or the one that a missing move comes before.
    pub span: Span,
    /// Which of the main line's moves, from 0, give way to which others.
    edit: (Range<usize>, Vec<Attempt>),
}

impl Repair {
    /// The game with this change made.
    pub fn applied_to(&self, program: &Program) -> Program {
        let (replaced, moves) = &self.edit;
        let indexes: Vec<usize> = program
            .main_line()
            .filter_map(|(index, statement)| matches!(statement.action, Action::Play(_)).then_some(index))
            .collect();
        let (mut repaired, at) = (program.clone(), indexes[replaced.start]);
        if replaced.is_empty() {
            repaired.statements.insert(at, repaired.statements[at]);
        } else if moves.is_empty() {
            repaired.statements.remove(at);
        }
        for (&index, &attempt) in indexes[replaced.start..].iter().zip(moves) {
            repaired.statements[index].action = Action::Play(attempt);
        }
        for branch in repaired.branches.iter_mut().filter(|branch| branch.end > at) {
            branch.end = branch.end + moves.len() - replaced.len();
        }
        repaired
    }
}

/// The likeliest repairs for `fault`, if it is the illegal move that cut the main line short.
pub(crate) fn repairs(fault: &Fault, program: &Program, replay: &Replay) -> Vec<Repair> {
    let (mut written, mut spans) = (Vec::new(), Vec::new());
    let mut refused = None;
    for (_, statement) in program.main_line() {
        match statement.action {
            Action::Play(attempt) => {
                refused = refused.or((statement.span == fault.span).then_some(written.len()));
                written.push(attempt);
                spans.push(statement.span);
            }
            Action::Auto(_) => return Vec::new(),
            _ => {}
        }
    }
    let is_cut_here =
        matches!(&*fault.problem, Problem::Illegal(illegal) if illegal.plies == replay.plies.len());
    let Some(refused) = refused.filter(|_| is_cut_here) else { return Vec::new() };
    let record =
        Record { program, written, spans, refused, result: program.result().map(|(result, _)| result) };
    match Bitboard::of(&program.start()) {
        Some(start) => record.search(start),
        None => record.search(program.start()),
    }
}

struct Record<'a> {
    program: &'a Program,
    written: Vec<Attempt>,
    spans: Vec<Span>,
    /// The index of the first illegal move. The slip is there or before it.
    refused: usize,
    result: Option<RecordedResult>,
}

/// Lower is likelier: a confirmed result first, then a finished game, then the smallest slip.
type Rank = (bool, bool, u8, usize);

impl Record<'_> {
    fn search<S: State>(&self, mut state: S) -> Vec<Repair> {
        let mut found: Vec<(Rank, Repair)> = Vec::new();
        let mut plies = 0;
        for index in 0..=self.refused {
            if self.refused - index < PLIES_SEARCHED {
                self.try_edits(&state, index, plies, &mut found);
            }
            let Ok(accepted) = attempt(&state, self.written[index]) else { break };
            plies += 1 + usize::from(accepted.passed.is_some());
            state = accepted.state;
        }
        // Changing the last move of an unfinished game is borne out by nothing. It is offered only as
        // a rival to other repairs, or where no other move is legal.
        let is_guess = |(rank, repair): &(Rank, Repair)| {
            rank.1 && repair.edit.0.end == self.written.len() && repair.edit.1.len() == 1
        };
        if found.len() > 1 && found.iter().all(is_guess) {
            return Vec::new();
        }
        found.sort_by_key(|(rank, _)| *rank);
        let best = found.first().map(|(rank, _)| (rank.0, rank.1));
        let as_good = found.into_iter().take_while(|(rank, _)| Some((rank.0, rank.1)) == best);
        as_good.map(|(_, repair)| repair).take(REPAIRS_OFFERED).collect()
    }

    fn try_edits<S: State>(&self, state: &S, index: usize, plies: usize, found: &mut Vec<(Rank, Repair)>) {
        let (rules, here, rest) = (self.program.rules, self.written[index], &self.written[index + 1..]);
        let passed = state.passed().filter(|_| here.target != Target::Pass);
        let ply = plies + 1 + usize::from(passed.is_some());
        let name = |attempts: &[Attempt]| {
            let names: Vec<String> =
                attempts.iter().map(|attempt| target_text(attempt.target, rules)).collect();
            (!names.is_empty()).then(|| names.join(" "))
        };
        let mut consider = |from: &[Attempt], to: &[Attempt], rest: &[Attempt], size: u8| {
            let Some(end) = play_out(state, to).and_then(|state| play_out(&state, rest)) else { return };
            let agrees = self
                .result
                .filter(|_| end.has_ended())
                .map(|result| result.agrees_with(&end, self.program.komi()));
            if agrees == Some(false) {
                return;
            }
            let repair = Repair {
                ply,
                from: name(from),
                to: name(to),
                confirmed: agrees.is_some(),
                span: self.spans[index],
                edit: (index..index + from.len(), to.to_vec()),
            };
            found.push(((agrees.is_none(), !end.has_ended(), size, self.refused - index), repair));
        };
        for square in passed.as_ref().unwrap_or(state).placements() {
            let target = if let Target::Column(_) = here.target {
                Target::Column(square.column + 1)
            } else {
                Move::Place(square).into()
            };
            consider(&[here], &[Attempt { by: here.by, target }], rest, slip_size(here.target, square));
            consider(&[], &[Attempt::bare(target)], &self.written[index..], 3);
        }
        if index > 0 && self.written[index - 1].target == here.target {
            consider(&[here], &[], rest, 0);
        }
        if let Some((&next, rest)) = rest.split_first() {
            let swapped = [Attempt { by: here.by, ..next }, Attempt { by: next.by, ..here }];
            consider(&[here, next], &swapped, rest, 2);
        }
    }
}

/// The state after `attempts`, if all are legal.
fn play_out<S: State>(state: &S, attempts: &[Attempt]) -> Option<S> {
    attempts.iter().try_fold(*state, |state, &written| match written.target {
        // Most candidates fail, and need no account of why.
        Target::Square(square) | Target::Pair(square) => {
            let place =
                |state: S| state.placed(square).filter(|_| written.by.is_none_or(|by| by == state.mover()));
            place(state).or_else(|| place(state.passed()?))
        }
        _ => attempt(&state, written).ok().map(|accepted| accepted.state),
    })
}

/// One wrong character is a smaller slip than two.
fn slip_size(written: Target, meant: Square) -> u8 {
    match written {
        Target::Square(square) | Target::Pair(square)
            if square.row != meant.row && square.column != meant.column =>
        {
            4
        }
        _ => 1,
    }
}
