//! Transcripts: the moves of one game a line, and perhaps a title.

use crate::formats::lines::LineSplitter;
use crate::formats::moves::{
    leading_move, leading_number, not_a_move, number_length, packed_squares, sign_length, transposed,
    transposed_square,
};
use crate::formats::numbering::Numbering;
use crate::formats::{Splitter, Step};
use crate::language::{
    Action, Attempt, Claim, Expectation, MoveHint, Program, RawFault, RecordFlaw, RecordedResult, Remark,
    Target,
};
use crate::search::Value;
use crate::text::{Span, line_length};

fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'%', ..] | [b'/', b'/', ..])
}

pub(crate) fn splitter() -> impl Splitter {
    let starts_game = |line: &[u8]| {
        leading_number(line).is_none_or(|number| matches!(number, b"0" | b"1" | b"01" | b"001"))
    };
    TranscriptSplitter(LineSplitter::new(is_comment, starts_game))
}

struct TranscriptSplitter<S>(S);

impl<S: Splitter> Splitter for TranscriptSplitter<S> {
    #[inline]
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        self.0.step(bytes, limit)
    }

    /// Only a game with move numbers goes on in the next line.
    fn ends_with_its_line(&self, game: &[u8]) -> bool {
        game.ends_with(b"\n") && !game.contains(&b'.')
    }

    fn has_passed_comments(&self) -> bool {
        self.0.has_passed_comments()
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}' | '\u{1a}')
}

/// Adds the moves of `part`, which lies within the game's `text`.
pub(crate) fn read_transcript(part: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    if program.rules.discs_fall()
        && part.starts_with(|first: char| first.is_ascii_digit())
        && leading_number(part.as_bytes()).is_none()
    {
        return read_columns(part, text, program);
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
                        transposed_square(&bytes[at..], rules),
                    ) {
                        (Ok(title), _) => {
                            program.statements.truncate(moves_before_word);
                            set_title(title, program);
                            line_length(&bytes[at..])
                        }
                        (Err(_), Some(target)) if slip.is_none() => {
                            program.push_move(Attempt::bare(target), *slip.insert(Span::new(at, at + 2)));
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
    slip.map_or(Ok(()), |slip| Err(transposed(slip, text, program)))
}

fn set_title(title: &str, program: &mut Program) {
    let words = || title.split(is_separator).filter(|word| !word.is_empty());
    let is_score = |word: &str| RecordedResult::parse(word.trim_matches(['(', ')', '[', ']'])).is_some();
    if is_score(title) || words().any(is_score) {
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

/// Connect Four: a word of column digits, then perhaps a score for the side to move.
fn read_columns(part: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    program.has_comments |= part.split(is_separator).any(|word| is_comment(word.as_bytes()));
    let mut words = part
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .take_while(|word| !is_comment(word.as_bytes()));
    let columns = words.next().unwrap_or_default();
    for (at, digit) in columns.char_indices() {
        let span = Span::of_character(text, Span::of(columns, text).start as usize + at);
        let column = digit.to_digit(10).ok_or_else(|| RecordFlaw::NotAColumn(digit).at(span))?;
        program.push_move(Attempt::bare(Target::Column(column as u8)), span);
    }
    let Some(word) = words.next() else { return Ok(()) };
    let span = Span::of(word, text);
    if let Some(extra) = words.next() {
        return Err(RecordFlaw::WordAfterScore.at(Span::of(extra, text)));
    }
    let score = word.parse().map_err(|_| RecordFlaw::NotAScore(word.to_owned()).at(span))?;
    let value = value_of(score, program.rules.size().area() as i64, columns.len() as i64)
        .ok_or_else(|| RecordFlaw::ImpossibleScore { discs: columns.len() }.at(span))?;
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
