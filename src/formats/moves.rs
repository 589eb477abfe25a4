//! Moves as game records write them: squares, passes and move numbers, run together or apart.

use crate::language::{
    Attempt, Mistyped, MoveHint, Problem, Program, RawFault, RecordFlaw, Target, coordinate,
};
use crate::rules::{RowOrder, Rules, Square};
use crate::text::Span;

pub(super) fn digits(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The move that `bytes` begin with, and its length.
#[inline(always)]
pub(super) fn leading_move(bytes: &[u8], rules: Rules) -> Option<(Target, usize)> {
    match *bytes {
        [letter, digit @ b'1'..=b'9', ref rest @ ..]
            if letter.is_ascii_alphabetic() && !rest.first().is_some_and(u8::is_ascii_digit) =>
        {
            Some((short_square(letter, digit, rules), 2))
        }
        _ => unusual_move(bytes, rules),
    }
}

/// The move that `word` is, if it is one and no more.
#[inline]
pub(super) fn whole_move(word: &str, rules: Rules) -> Option<Target> {
    leading_move(word.as_bytes(), rules).filter(|&(_, length)| length == word.len()).map(|(target, _)| target)
}

/// The run of two-character squares from `start`, which is the whole of most transcripts.
#[inline]
pub(super) fn packed_squares(
    bytes: &[u8],
    start: usize,
    rules: Rules,
) -> impl ExactSizeIterator<Item = (Attempt, Span)> {
    let (pairs, _) = bytes[start..].as_chunks();
    let is_square = |&pair: &[u8; 2]| {
        let pair = u16::from_le_bytes(pair);
        ((pair & 0xff | 0x20).wrapping_sub(b'a'.into()) < 26) & ((pair >> 8).wrapping_sub(b'1'.into()) < 9)
    };
    // With no early exit the test is vectorised, and most lines pass it.
    let is_whole = pairs.iter().fold(0, |others, pair| others | u16::from(!is_square(pair))) == 0;
    let count = if is_whole { pairs.len() } else { pairs.iter().take_while(|pair| is_square(pair)).count() };
    // A further digit belongs to the last square, or to a move number.
    let runs_on = bytes.get(start + 2 * count).is_some_and(u8::is_ascii_digit);
    // Rows count down or up. Either way a row is its digit, perhaps inverted, and a constant.
    // The letter goes along in the low byte, where taking one off never borrows.
    let inversion = if rules.row_order() == RowOrder::Up { u8::MAX } else { 0 };
    let row_offset = rules.numbered_square(0, 1).row.wrapping_sub(b'1' ^ inversion);
    let inversion = u16::from(inversion) << 8;
    let offset = (u16::from(row_offset) << 8).wrapping_sub(1);
    pairs[..count.saturating_sub(runs_on.into())].iter().enumerate().map(move |(index, &pair)| {
        let [column, row] =
            ((u16::from_le_bytes(pair) ^ inversion) & 0xff1f).wrapping_add(offset).to_le_bytes();
        let square = Square::new(row, column);
        let at = start + 2 * index;
        (Attempt::bare(Target::Square(square)), Span::new(at, at + 2))
    })
}

#[inline(always)]
pub(super) fn short_square(letter: u8, digit: u8, rules: Rules) -> Target {
    Target::Square(rules.numbered_square((letter | 0x20) - b'a', digit - b'0'))
}

fn unusual_move(bytes: &[u8], rules: Rules) -> Option<(Target, usize)> {
    if let Some((square, length)) = long_square(bytes, rules) {
        return Some((Target::Square(square), length));
    }
    let is_written =
        |pass: &&[u8]| bytes.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass));
    [&b"pass"[..], b"pa", b"ps", b"--"].into_iter().find(is_written).map(|pass| (Target::Pass, pass.len()))
}

fn long_square(bytes: &[u8], rules: Rules) -> Option<(Square, usize)> {
    let (letter, rest) = bytes.split_first().filter(|(letter, _)| letter.is_ascii_alphabetic())?;
    let mut length = digits(rest);
    // The row's digit runs into the next move number in `1.f5d62.c3`, and into a transposed square in `d63ec4`.
    let runs_on =
        rest.get(length) == Some(&b'.') || length == 2 && transposed_square(&rest[1..], rules).is_some();
    if length > 1 && runs_on && rules.rows() <= 9 {
        length = 1;
    }
    let row = str::from_utf8(&rest[..length]).ok().filter(|row| !row.is_empty())?;
    Some((rules.numbered_square((letter | 0x20) - b'a', coordinate(row)), 1 + length))
}

/// The square that `bytes` begin with, if it is written number first, as in `3e`.
fn transposed_square(bytes: &[u8], rules: Rules) -> Option<Target> {
    let [digit @ b'1'..=b'9', letter, ref rest @ ..] = *bytes else { return None };
    let target = (letter.is_ascii_alphabetic() && !rest.first().is_some_and(u8::is_ascii_digit))
        .then(|| short_square(letter, digit, rules));
    target.filter(|target| !target.is_off_board(rules))
}

/// The square that `bytes` begin with, if it is written number first, or with a letter for 1 as in `al`.
pub(super) fn mistyped_square(bytes: &[u8], rules: Rules) -> Option<Target> {
    match *bytes {
        [letter, b'l' | b'I', ref rest @ ..] if letter.is_ascii_alphabetic() => {
            let ends_here = match *rest {
                [next, b'1'..=b'9' | b'l' | b'I', ..] if next.is_ascii_alphabetic() => true,
                [next, ..] => !next.is_ascii_alphanumeric(),
                [] => true,
            };
            Some(short_square(letter, b'1', rules)).filter(|target| ends_here && !target.is_off_board(rules))
        }
        _ => transposed_square(bytes, rules),
    }
}

/// Whether the mistyped square at an offset of `text` may be put right, after the `first` one if there is one.
/// A record has one slip, but whoever types a letter for 1 does so throughout.
pub(super) fn may_slip_again(first: Option<Span>, at: usize, text: &str) -> bool {
    let has_letter_for_one = |at: usize| text.as_bytes()[at].is_ascii_alphabetic();
    first.is_none_or(|first| has_letter_for_one(first.start as usize) && has_letter_for_one(at))
}

/// The fault for a record that was read whole with the mistyped square at `span` put right.
#[cold]
pub(super) fn mistyped(span: Span, text: &str, program: &Program) -> RawFault {
    let written = &text[span.range()];
    let meant = match written.starts_with(|first: char| first.is_ascii_digit()) {
        true => written.chars().rev().collect(),
        false => format!("{}1", &written[..1]),
    };
    RawFault::new(
        span,
        Problem::Mistyped(Box::new(Mistyped { written: written.to_owned(), meant, mended: program.clone() })),
    )
}

/// The length of the move number (`12.`, `3...`) that `bytes` begin with.
#[inline]
pub(super) fn number_length(bytes: &[u8]) -> usize {
    let number = digits(bytes);
    let dots = bytes[number..].iter().take_while(|&&byte| byte == b'.').count();
    if number > 0 && dots > 0 { number + dots } else { 0 }
}

/// The length of the run of `!` and `?` that `bytes` begin with.
#[inline]
pub(super) fn sign_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b'!' | b'?')).count()
}

/// The move number that `line` begins with, if it begins with one.
pub(super) fn leading_number(line: &[u8]) -> Option<&[u8]> {
    let number = digits(line);
    (number > 0 && line.get(number) == Some(&b'.')).then(|| &line[..number])
}

/// The fault for a `word` of `text` that should have been moves.
pub(super) fn not_a_move(word: &str, text: &str, hint: MoveHint) -> RawFault {
    RawFault::lookalike_in(word, text)
        .unwrap_or_else(|| RecordFlaw::NotAMove(word.to_owned(), hint).at(Span::of(word, text)))
}
