//! The move numbers of a record. They must run on, because a move that is missing or out of place would
//! give every later move to the wrong side, and in a line game nothing else would show it.

use super::moves::digits;
use crate::interpret::attempt;
use crate::language::{Attempt, Program, RawFault, RecordFlaw};
use crate::rules::{Passing, Player, Position, State};
use crate::text::Span;

/// A move number as it is written.
#[derive(Clone, Copy)]
struct Number {
    value: usize,
    /// How many moves of the main line are written before it.
    moves_before: usize,
    /// It is written `3...`, before the second move of a pair.
    resumes: bool,
    span: Span,
}

/// The numbers of one game's main line.
#[derive(Default)]
pub(super) struct Numbering(Vec<Number>);

impl Numbering {
    /// `written` is the number with any dots, and stands at the offset `at` of the game's text.
    #[inline]
    pub fn add(&mut self, written: &[u8], at: usize, moves_before: usize) {
        let (digits, dots) = written.split_at(digits(written));
        let append =
            |value: usize, digit: &u8| value.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
        if self.0.is_empty() {
            self.0.reserve(64);
        }
        self.0.push(Number {
            value: digits.iter().fold(0, append),
            moves_before,
            resumes: dots.len() > 1,
            span: Span::new(at, at + written.len()),
        });
    }

    /// Checks the numbers of a game that has been read whole, and has so many `moves` in its main line.
    /// A record may number each move, each pair or each row of moves. With `has_other_words`, it numbers
    /// more than its moves.
    #[inline]
    pub fn check(&self, program: &Program, moves: usize, has_other_words: bool) -> Result<(), RawFault> {
        if self.0.is_empty() {
            return Ok(());
        }
        // A printed sheet has more numbers than most games have moves.
        let used = &self.0[..self.0.partition_point(|number| number.moves_before < moves)];
        if let Some(first) = used.first()
            && first.value > first.moves_before + 1
            && program.setup.is_none()
        {
            return Err(RecordFlaw::NumberOutOfTurn { found: first.value, after: None }.at(first.span));
        }
        // One way of numbering must hold for the whole game, or a missing pair would pass for the other way.
        let break_in = |runs_on: &dyn Fn(Number, Number) -> bool| {
            used.windows(2).position(|pair| !runs_on(pair[0], pair[1]))
        };
        if let Some(by_ones) = break_in(&counts_by_ones)
            && let Some(by_moves) = break_in(&|last, next| counts_moves(last, next, program))
        {
            let last = used[by_ones.max(by_moves)];
            let next = used[by_ones.max(by_moves) + 1];
            return Err(
                RecordFlaw::NumberOutOfTurn { found: next.value, after: Some(last.value) }.at(next.span)
            );
        }
        // Reversi's passes need not be written, and a missing move there soon leads to an illegal one.
        if program.rules.passing() == Passing::WhenStuck || has_other_words {
            return Ok(());
        }
        check_steps(used, program)
    }
}

/// Each move, pair or row has the next number, and the second move of a pair may repeat it.
fn counts_by_ones(last: Number, next: Number) -> bool {
    let is_within_a_pair =
        next.value == last.value && (next.resumes || next.moves_before == last.moves_before + 1);
    next.value == last.value.saturating_add(1) || is_within_a_pair
}

/// Each number is that of the move after it, with or without the passes that are not written.
fn counts_moves(last: Number, next: Number, program: &Program) -> bool {
    let counts_unwritten_passes = || {
        next.value > last.value
            && plies_written(program, next.moves_before).is_some_and(|(plies, _)| next.value == plies + 1)
    };
    next.value.checked_sub(last.value) == Some(next.moves_before - last.moves_before)
        || counts_unwritten_passes()
}

/// Where the numbers count up by one, each must have as many moves as the first.
fn check_steps(numbers: &[Number], program: &Program) -> Result<(), RawFault> {
    let mut starts = numbers.to_vec();
    starts.dedup_by_key(|number| number.value);
    // The first number has one move fewer if it belongs to a pair that O finishes.
    let opens_within_a_pair =
        program.start().mover() == Player::O || starts.first().is_some_and(|first| first.resumes);
    let steps = starts.windows(2).skip(opens_within_a_pair.into());
    let mut usual = None;
    for pair in steps.filter(|pair| pair[1].value - pair[0].value == 1) {
        let found = pair[1].moves_before - pair[0].moves_before;
        let usual = *usual.get_or_insert(found.max(1));
        if found != usual {
            return Err(RecordFlaw::UnevenNumber { number: pair[0].value, found, usual }.at(pair[0].span));
        }
    }
    // No later number shows that the last one is doubled.
    match (usual, numbers) {
        (Some(1), [.., last, next])
            if next.value == last.value && next.moves_before > last.moves_before && !next.resumes =>
        {
            Err(RecordFlaw::NumberOutOfTurn { found: next.value, after: Some(last.value) }.at(next.span))
        }
        _ => Ok(()),
    }
}

/// How many plies the first so many `moves` of the main line make, and where they lead. A forced pass counts,
/// whether or not it is written. `None` if a move is illegal, which running the game will report.
pub(super) fn plies_written(program: &Program, moves: usize) -> Option<(usize, Position)> {
    let mut position = program.start();
    let mut plies = 0;
    for (_, written, _) in program.written_moves().take(moves) {
        let accepted = attempt(&position, Attempt::bare(written.target)).ok()?;
        plies += 1 + usize::from(accepted.passed.is_some());
        position = accepted.state;
    }
    Some((plies + usize::from(position.passed().is_some()), position))
}
