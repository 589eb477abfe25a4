//! Tries each single slip against the rest of a record.

use super::{Change, Repair, Slip};
use crate::interpret::attempt;
use crate::language::{Attempt, FaultCode, Mistyped, Problem, Program, RawFault, Target, target_text};
use crate::rules::{Illegal, Placing, Square, State};
use crate::text::Span;

/// Lower is likelier: a confirmed result first, then a finished game, then the smallest slip, then the nearest.
type Rank = (bool, bool, u8, usize);

pub(super) struct Search<'a> {
    record: &'a Program,
    fault: &'a RawFault,
    written: &'a [Attempt],
    spans: &'a [Span],
    /// The index of the first illegal move. The slip is there or before it.
    refused: usize,
    /// How many more moves may be tried.
    work_left: usize,
    found: Vec<(Rank, Repair)>,
}

/// The game just before one of its written moves.
#[derive(Clone, Copy)]
struct Point<S> {
    index: usize,
    state: S,
    ply: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        record: &'a Program,
        fault: &'a RawFault,
        written: &'a [Attempt],
        spans: &'a [Span],
        refused: usize,
    ) -> Search<'a> {
        let work_left = match record.rules.placing() {
            // Most wrong tries fail within a few moves, so this is rarely all used.
            Placing::Flanking => 500_000,
            Placing::Falling => 40_000,
            // Nearly any square would be legal, so more tries would only find more guesses.
            Placing::Anywhere => 3_000,
        };
        Search { record, fault, written, spans, refused, work_left, found: Vec::new() }
    }

    /// The repairs, likeliest first, and whether every slip was tried.
    pub fn run<S: State>(mut self, start: S) -> (Vec<Repair>, bool) {
        let points = self.points(start);
        match (&*self.fault.problem, points.get(self.refused)) {
            (Problem::Mistyped(mistyped), Some(point)) => self.try_mistyped(point, mistyped),
            (Problem::Mistyped(_), None) => {}
            _ => {
                self.try_turns(&points[0]);
                for point in points.iter().rev() {
                    self.try_slips_at(point);
                }
            }
        }
        self.found.sort_by_key(|(rank, _)| *rank);
        (self.found.into_iter().map(|(_, repair)| repair).collect(), self.work_left > 0)
    }

    /// From the start up to the refused move.
    fn points<S: State>(&self, start: S) -> Vec<Point<S>> {
        let point = |index: usize, state: S, plies: usize| {
            let has_passed = state.passed().is_some() && self.written[index].target != Target::Pass;
            Point { index, state, ply: plies + 1 + usize::from(has_passed) }
        };
        let next = |last: &Point<S>| {
            let state = play(&last.state, self.written[last.index]).filter(|_| last.index < self.refused)?;
            Some(point(last.index + 1, state, last.ply))
        };
        std::iter::successors(Some(point(0, start, 0)), next).collect()
    }

    fn try_mistyped<S: State>(&mut self, point: &Point<S>, mistyped: &Mistyped) {
        let moves = self.written[point.index..].iter().copied();
        let slip = if mistyped.is_transposed() { Slip::Transposed } else { Slip::LetterForOne };
        if let Some(repair) = self.consider(point, moves, slip, Change::Replace(Vec::new()), 0) {
            repair.from = Some(mistyped.written.clone());
            repair.to = Some(mistyped.meant.clone());
        }
    }

    /// The turns that mend a game all give the same one, seen from another side. Records usually open with f5.
    fn try_turns<S: State>(&mut self, start: &Point<S>) {
        let rules = self.record.rules;
        let written = self.written;
        if rules.placing() != Placing::Flanking || written.len() < 3 || !self.record.expectations.is_empty() {
            return;
        }
        let mut symmetries = rules.symmetries()[1..].to_vec();
        symmetries.sort_by_key(|&symmetry| {
            Some(written[0].turned(symmetry, rules).target) != rules.square("f5").map(Target::Square)
        });
        for symmetry in symmetries {
            let moves = written.iter().map(|&attempt| attempt.turned(symmetry, rules));
            if self.consider(start, moves, Slip::Turned, Change::Turn(symmetry), 0).is_some() {
                return;
            }
        }
    }

    fn try_slips_at<S: State>(&mut self, point: &Point<S>) {
        let index = point.index;
        let written = self.written;
        let here = written[index];
        let rest = written[index + 1..].iter().copied();
        // Where any empty square may be played, a square that is played twice is wrong in one of the two places.
        let is_cleared = self.record.rules.placing() == Placing::Anywhere
            && self.fault.code() != FaultCode::Illegal(Illegal::GameOver)
            && here.target != written[self.refused].target;
        if self.work_left == 0 || is_cleared {
            return;
        }
        if index > 0 && written[index - 1].target == here.target {
            self.consider(point, rest.clone(), Slip::Doubled, Change::Remove(index), 0);
        }
        let passed = point.state.passed().filter(|_| here.target != Target::Pass);
        let mut squares: Vec<Square> = passed.unwrap_or(point.state).placements().collect();
        if self.record.rules.placing() == Placing::Anywhere {
            squares.sort_by_key(|&square| (slip_size(here.target, square), distance(here.target, square)));
        }
        for square in squares {
            let target = if let Target::Column(_) = here.target {
                Target::Column(square.column + 1)
            } else {
                Target::Square(square)
            };
            let meant = Attempt { by: here.by, target };
            let added = Attempt::bare(target);
            let size = slip_size(here.target, square);
            let replaced = [meant].into_iter().chain(rest.clone());
            self.consider(point, replaced, Slip::WrongSquare, Change::Replace(vec![(index, meant)]), size);
            let inserted = [added, here].into_iter().chain(rest.clone());
            self.consider(point, inserted, Slip::Missing, Change::Insert(index, added), 3);
        }
        for (later, &other) in written.iter().enumerate().skip(index + 1) {
            let first = Attempt { by: here.by, ..other };
            let second = Attempt { by: other.by, ..here };
            if play(&point.state, first).is_none() {
                continue;
            }
            let between = written[index + 1..later].iter().copied();
            let through_second = [first].into_iter().chain(between).chain([second]);
            let moves = through_second.clone().chain(written[later + 1..].iter().copied());
            let change = Change::Replace(vec![(index, first), (later, second)]);
            let size = if later - index <= 2 { 2 } else { 5 };
            if let Some(repair) = self.consider(point, moves, Slip::Exchanged(0), change, size) {
                repair.slip = Slip::Exchanged(point.ply + plies_between(&point.state, through_second));
                repair.other_number = number_of(written, later);
            }
        }
    }

    /// Keeps a change if `moves`, which are the record's from `point` on with it made, are legal and do
    /// not end in another result.
    fn consider<S: State>(
        &mut self,
        point: &Point<S>,
        mut moves: impl Iterator<Item = Attempt>,
        slip: Slip,
        change: Change,
        size: u8,
    ) -> Option<&mut Repair> {
        let end = moves.try_fold(point.state, |state, written| {
            self.work_left = self.work_left.checked_sub(1)?;
            play(&state, written)
        })?;
        let is_played_out = end.has_ended();
        let rules = self.record.rules;
        let agrees = self
            .record
            .result()
            .filter(|_| is_played_out)
            .map(|(result, _)| result.agrees_with(&end, self.record.komi()));
        if agrees == Some(false) {
            return None;
        }
        let (from, to) = match change {
            Change::Replace(ref moves) => moves.iter().map(|&(at, meant)| (self.written[at], meant)).unzip(),
            Change::Insert(_, added) => (Vec::new(), vec![added]),
            Change::Remove(at) => (vec![self.written[at]], Vec::new()),
            Change::Append(_) => Default::default(),
            Change::Turn(symmetry) => (vec![self.written[0]], vec![self.written[0].turned(symmetry, rules)]),
        };
        let [from, to] = [from, to].map(|moves| {
            let names: Vec<String> = moves.iter().map(|attempt| target_text(attempt.target, rules)).collect();
            (!names.is_empty()).then(|| names.join(" "))
        });
        let confirmed = agrees.is_some();
        let span = self.spans[point.index];
        let repair = Repair {
            slip,
            ply: point.ply,
            number: number_of(self.written, point.index),
            other_number: 0,
            from,
            to,
            confirmed,
            is_singled_out: false,
            is_best_played: false,
            span,
            is_played_out,
            change,
        };
        let rank = (!confirmed, !is_played_out, size, self.refused - point.index);
        Some(&mut self.found.push_mut((rank, repair)).1)
    }
}

/// The number that a score sheet gives the written move with this index.
fn number_of(written: &[Attempt], index: usize) -> usize {
    1 + written[..index].iter().filter(|attempt| attempt.target != Target::Pass).count()
}

/// The state after a written move, and any pass that it implies.
pub(super) fn play<S: State>(state: &S, written: Attempt) -> Option<S> {
    match written.target {
        // Most tries fail, and need no account of why.
        Target::Square(square) | Target::Pair(square) => {
            let place =
                |state: &S| state.placed(square).filter(|_| written.by.is_none_or(|by| by == state.mover()));
            place(state).or_else(|| place(&state.passed()?))
        }
        _ => attempt(state, written).ok().map(|accepted| accepted.state),
    }
}

/// How many plies after the first of some legal `moves` the last comes.
fn plies_between<S: State>(start: &S, moves: impl Iterator<Item = Attempt>) -> usize {
    let movers = moves.scan(*start, |state, written| {
        *state = play(state, written)?;
        Some(state.mover())
    });
    movers.collect::<Vec<_>>().windows(2).map(|pair| 1 + usize::from(pair[0] == pair[1])).sum()
}

/// One wrong character is a smaller slip than two, and so are a row and a column in each other's places.
fn slip_size(written: Target, meant: Square) -> u8 {
    let Some(square) = written.square() else { return 1 };
    let is_transposed = square == Square::new(meant.column, meant.row);
    if square.row != meant.row && square.column != meant.column && !is_transposed { 4 } else { 1 }
}

fn distance(written: Target, meant: Square) -> u8 {
    written
        .square()
        .map_or(0, |square| square.row.abs_diff(meant.row).max(square.column.abs_diff(meant.column)))
}
