//! Transcripts: the moves of one game a line, and perhaps a title.

use super::columns::{are_columns, have_scores, read_columns};
use super::lines::{Lines, wrapped_lines};
use crate::formats::Opened;
use crate::formats::moves::{
    leading_move, may_slip_again, mistyped, mistyped_square, not_a_move, number_length, packed_squares,
    short_square, sign_length,
};
use crate::formats::numbering::Numbering;
use crate::formats::typed::open_typed;
use crate::language::{Action, Attempt, MoveHint, Program, RawFault, RecordedResult, Remark, Target};
use crate::rules::Rules;
use crate::text::{Span, line_length};

pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'%', ..] | [b'/', b'/', ..])
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}' | '\u{1a}')
}

/// Prepares to read the file that begins with `head`.
pub(crate) fn open(head: &[u8], rules: Rules) -> Opened {
    let head = String::from_utf8_lossy(head);
    // The last line may be cut short.
    let lines =
        head.rsplit_once(['\n', '\r']).filter(|_| head.len() > 4096).map_or(&*head, |(whole, _)| whole);
    let has_scores = rules.discs_fall() && have_scores(lines.split(['\n', '\r']));
    open_typed(Lines::new(rules), rules, move |moves: &str, text: &str, program: &mut Program| {
        if are_columns(moves, rules) {
            return read_columns(moves, text, has_scores, program);
        }
        read_transcript(moves, text, program)?;
        if let count @ 2.. = wrapped_lines(moves) {
            program.remark(Remark::WrappedLines(count));
        }
        Ok(())
    })
}

/// Adds the moves of `part`, which lies within the game's `text`.
pub(crate) fn read_transcript(part: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    if are_columns(part, program.rules) {
        return read_columns(part, text, have_scores([part]), program);
    }
    let Span { start, end } = Span::of(part, text);
    let mut at = start as usize;
    let end = end as usize;
    let rules = program.rules;
    let bytes = &text.as_bytes()[..end];
    let mut word_start = at;
    let mut moves_before_word = program.statements.len();
    let mut slip = None;
    let mut numbering = Numbering::default();
    // Of the statements, these are marks or claims and not moves.
    let mut others = program.statements.len();
    let packed = packed_squares(bytes, at, rules);
    at += 2 * packed.len();
    program.push_moves(packed);
    while at < end {
        if let Some((target, length)) = leading_move(&bytes[at..], rules) {
            program.push_move(Attempt::bare(target), Span::new(at, at + length));
            at += length;
        } else if let Some((target, length)) = broken_square(&bytes[at..], rules) {
            program.push_move(Attempt::bare(target), Span::new(at, at + length));
            at += length;
        } else if let length @ 1.. = number_length(&bytes[at..]) {
            numbering.add(&bytes[at..at + length], at, program.statements.len() - others);
            at += length;
        } else if let length @ 1.. = sign_length(&bytes[at..]) {
            match program.statements.last().map(|last| last.action) {
                Some(Action::Play(_)) => {
                    let before = program.statements.len();
                    program.push_sign(&text[at..at + length], Span::new(at, at + length));
                    others += program.statements.len() - before;
                }
                _ => program.has_comments = true,
            }
            at += length;
        } else {
            at += match text[at..].chars().next().filter(|&next| is_separator(next)) {
                Some(separator) => separator.len_utf8(),
                None if is_comment(&bytes[at..]) => {
                    program.has_comments = true;
                    line_length(&bytes[at..])
                }
                None => {
                    let line = &text[word_start..at + line_length(&bytes[at..])];
                    let opens_line =
                        word_start == start as usize || text[..word_start].ends_with(['\n', '\r']);
                    match (
                        title(line, at - word_start, opens_line, text),
                        mistyped_square(&bytes[at..], rules),
                    ) {
                        (Ok(title), _) => {
                            program.statements.truncate(moves_before_word);
                            set_title(title, program);
                            line_length(&bytes[at..])
                        }
                        (Err(_), Some(target)) if may_slip_again(slip, at, text) => {
                            let span = Span::new(at, at + 2);
                            slip.get_or_insert(span);
                            program.push_move(Attempt::bare(target), span);
                            2
                        }
                        (Err(fault), _) => {
                            return Err(slip.map_or(fault, |slip| {
                                not_a_move(&text[slip.range()], text, MoveHint::Square)
                            }));
                        }
                    }
                }
            };
            (word_start, moves_before_word) = (at, program.statements.len());
        }
    }
    numbering.check(program, program.statements.len().saturating_sub(others), false)?;
    slip.map_or(Ok(()), |slip| Err(mistyped(slip, text, program)))
}

fn set_title(title: &str, program: &mut Program) {
    let words = || title.split(is_separator).filter(|word| !word.is_empty());
    let is_score = |word: &str| RecordedResult::parse(word.trim_matches(['(', ')', '[', ']'])).is_some();
    let is_resignation = |word: &str| word.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("resign"));
    if is_score(title) || words().any(is_score) || words().any(is_resignation) {
        program.remark(Remark::TitleLikeAScore(title.to_owned()));
    } else if words().all(|word| word.is_ascii() && word.len() <= 2) {
        program.remark(Remark::TitleLikeAMove(title.to_owned()));
    }
    program.title = Some(title.to_owned());
}

/// The title that `line` is, unless it may be a mistyped move. `good` bytes of it read as moves.
fn title<'a>(line: &'a str, good: usize, opens_line: bool, text: &str) -> Result<&'a str, RawFault> {
    let comment =
        line.char_indices().find(|&(at, _)| line[..at].ends_with(' ') && is_comment(&line.as_bytes()[at..]));
    // `Game #12` is a title, and `Tiger # sharp` a title with a comment.
    let comment = comment.filter(|&(at, _)| {
        line[at..]
            .split(' ')
            .next()
            .is_some_and(|mark| mark.len() <= 2 && !mark.ends_with(char::is_alphanumeric))
    });
    let title = line[..comment.map_or(line.len(), |(at, _)| at)].trim_end_matches(is_separator);
    let word = title.split(is_separator).next().unwrap_or(title);
    let holds_a_square = title
        .chars()
        .zip(title.chars().skip(1))
        .any(|(letter, digit)| letter.is_alphabetic() && digit.is_ascii_digit());
    if !opens_line && word.chars().count() > 1 && !holds_a_square {
        return Ok(title);
    }
    // In a run of moves, point at the slip and not at the whole game.
    let slip = if word[..good.min(word.len())].contains(|digit: char| digit.is_ascii_digit()) {
        &word[good..]
    } else {
        word
    };
    let next_move = slip.char_indices().skip(1).find(|&(at, _)| {
        matches!(slip.as_bytes()[at..], [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
    });
    let slip = if slip.len() > 3 { &slip[..next_move.map_or(slip.len(), |(at, _)| at)] } else { slip };
    let hint = if opens_line && slip.bytes().all(|byte| byte.is_ascii_digit()) {
        MoveHint::ConnectFour
    } else if opens_line && good == 0 && slip.is_ascii() {
        MoveHint::Transcript
    } else {
        MoveHint::Square
    };
    Err(not_a_move(slip, text, hint))
}

/// A square with a line end between its letter and its digit, as a long line is wrapped, and its length.
fn broken_square(bytes: &[u8], rules: Rules) -> Option<(Target, usize)> {
    let ([letter, b'\r', b'\n', digit, rest @ ..] | [letter, b'\n' | b'\r', digit, rest @ ..]) = bytes else {
        return None;
    };
    let is_square = letter.is_ascii_alphabetic()
        && (b'1'..=b'9').contains(digit)
        && !matches!(rest, [b'0'..=b'9' | b'.', ..]);
    is_square.then(|| (short_square(*letter, *digit, rules), bytes.len() - rest.len()))
}
