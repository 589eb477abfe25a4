//! Connect Four as the numbers of its columns: `4453`, `4 4 5 3`, or with a score as Pascal Pons's test sets have it.

use super::reader::{is_comment, is_separator};
use crate::formats::moves::leading_number;
use crate::language::{
    Attempt, Claim, Expectation, Program, RawFault, RecordFlaw, Remark, Target, coordinate,
};
use crate::rules::Rules;
use crate::search::Value;
use crate::text::{Span, is_digits};

#[inline]
pub(super) fn are_columns(part: &str, rules: Rules) -> bool {
    rules.discs_fall()
        && part.starts_with(|first: char| first.is_ascii_digit())
        && leading_number(part.as_bytes()).is_none()
}

fn words_in(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty()).take_while(|word| !is_comment(word.as_bytes()))
}

/// Whether some lines are in Pons's form: two words on each, with several digits in some first word. One line such
/// as `7 2` cannot show that by itself.
pub(super) fn have_scores<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    let mut has_several_digits = false;
    for line in
        lines.into_iter().filter(|line| line.trim_start().starts_with(|first: char| first.is_ascii_digit()))
    {
        match words_in(line).collect::<Vec<_>>()[..] {
            [columns, _] => has_several_digits |= columns.len() > 1,
            _ => return false,
        }
    }
    has_several_digits
}

/// `part` lies within the game's `text`. Under `has_scores` its second word is a score for the side to move.
pub(super) fn read_columns(
    part: &str,
    text: &str,
    has_scores: bool,
    program: &mut Program,
) -> Result<(), RawFault> {
    program.has_comments |= part.split(is_separator).any(|word| is_comment(word.as_bytes()));
    let words: Vec<&str> = words_in(part).collect();
    match words[..] {
        // No column is 0 or negative, so those are scores in any file.
        [columns, score] if has_scores || score == "0" || score.starts_with(['-', '+']) => {
            add_digits(columns, text, program)?;
            return add_score(score, columns.len(), text, program);
        }
        [_, _, extra, ..] if has_scores => return Err(RecordFlaw::WordAfterScore.at(Span::of(extra, text))),
        [columns, last] if columns.len() > 2 && last.len() <= 2 => {
            program.remark(Remark::ColumnLikeAScore(last.to_owned()))
        }
        _ => {}
    }
    let has_wide_numbers = program.rules.columns() > 9 && words.len() > 1;
    for word in words {
        if has_wide_numbers && is_digits(word) {
            program.push_move(Attempt::bare(Target::Column(coordinate(word))), Span::of(word, text));
        } else {
            add_digits(word, text, program)?;
        }
    }
    Ok(())
}

fn add_digits(word: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    for (at, digit) in word.char_indices() {
        let span = Span::of_character(text, Span::of(word, text).start as usize + at);
        let column = digit.to_digit(10).ok_or_else(|| RecordFlaw::NotAColumn(digit).at(span))?;
        program.push_move(Attempt::bare(Target::Column(column as u8)), span);
    }
    Ok(())
}

fn add_score(word: &str, discs: usize, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let span = Span::of(word, text);
    let score = word.parse().map_err(|_| RecordFlaw::NotAScore(word.to_owned()).at(span))?;
    let value = value_of(score, program.rules.size().area() as i64, discs as i64)
        .ok_or_else(|| RecordFlaw::ImpossibleScore { discs }.at(span))?;
    program.push_expectation(Expectation::that(Claim::Value { side: None, after: None, value }), span);
    Ok(())
}

/// A score counts the winner's discs that are still in hand when it plays its last.
fn value_of(score: i32, area: i64, plies: i64) -> Option<Value> {
    if score == 0 {
        return Some(Value::Draw);
    }
    let x_wins = (score > 0) == (plies % 2 == 0);
    let (owned, played) = if x_wins { ((area + 1) / 2, (plies + 1) / 2) } else { (area / 2, plies / 2) };
    let moves = u32::try_from(owned + 1 - i64::from(score.unsigned_abs()) - played).ok()?;
    Some(if score > 0 { Value::WinIn(moves) } else { Value::LossIn(moves) })
}
