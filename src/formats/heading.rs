//! The lines that people type above a game: `Roe Ada 48-16 Lee Bo`, `Black: Ada Roe` or `Round 2`.

use super::heading_forms::{Parts, Unclear, parts_of, score_at};
use crate::language::{Program, RawFault, RecordFlaw};
use crate::rules::Player;
use crate::text::{Span, blank_length, line_length};

/// A longer line is no heading, which keeps the search of any line short.
const LONGEST_LINE: usize = 400;

/// One line, as tags. Each value is a slice of the line.
pub(super) struct Heading<'a>(Result<Parts<'a>, Unclear>);

impl<'a> Heading<'a> {
    /// The first line of `bytes`, if that is a heading.
    #[inline]
    pub fn at_start_of(bytes: &'a [u8]) -> Option<Heading<'a>> {
        // Nearly every line starts with a square, and no heading does.
        let words = match bytes {
            [b'1'..=b'9', b'.' | b')', b' ', rest @ ..] | [b'1'..=b'9', _, b'.' | b')', b' ', rest @ ..] => {
                rest
            }
            _ => bytes,
        };
        if !matches!(words, [b'A'..=b'Z' | b'a'..=b'z' | 0x80.., second, ..] if !second.is_ascii_digit()) {
            return None;
        }
        let line = &bytes[..line_length(&bytes[..bytes.len().min(LONGEST_LINE)])];
        // A name that is not UTF-8 must not hide the heading: the fault that it gets names the encoding.
        let text = line.utf8_chunks().next()?.valid();
        let stand_in = (text.len() < line.len()).then(|| Heading(Ok(Vec::new())));
        if line.len() == LONGEST_LINE { None } else { stand_in.or_else(|| Heading::of(text)) }
    }

    fn of(line: &'a str) -> Option<Heading<'a>> {
        let line = without_comment(line).trim();
        parts_of(line).filter(|_| !has_moves(line)).map(Heading)
    }

    pub fn parts(&self) -> &[(&'static str, &'a str)] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn is_clear(&self) -> bool {
        self.0.is_ok()
    }

    pub fn has(&self, tag: &str) -> bool {
        self.names().any(|name| name == tag)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.parts().iter().map(|&(name, _)| name)
    }

    /// Its `line` lies within the game's `text`.
    fn add_to(&self, program: &mut Program, line: &str, text: &str) -> Result<(), RawFault> {
        if !self.is_clear() {
            return Err(RecordFlaw::UnclearHeading.at(Span::of(line, text)));
        }
        for &(name, value) in self.parts().iter().filter(|(_, value)| !value.is_empty()) {
            let score = score_at(value).filter(|&(_, length)| name == "result" && length == value.len());
            program.add_tag(name, score.as_ref().map_or(value, |(score, _)| score), Span::of(value, text));
        }
        program.has_comments |= without_comment(line).len() < line.len();
        Ok(())
    }
}

/// Takes the headings from around a game's `text`, and gives the rest. Only a result may stand below the game.
#[inline]
pub(super) fn read_headings<'a>(text: &'a str, program: &mut Program) -> Result<&'a str, RawFault> {
    let mut rest = text;
    let mut last_line = None;
    loop {
        let length = || line_length(rest.as_bytes());
        match Heading::at_start_of(rest.as_bytes()) {
            Some(heading) => {
                heading.add_to(program, &rest[..length()], text)?;
                last_line = Some(&rest[..length()]);
            }
            None if rest.starts_with(['#', '%']) && last_line.is_some() => program.has_comments = true,
            None => break,
        }
        rest = &rest[length()..];
        rest = &rest[blank_length(rest.as_bytes())..];
    }
    if let Some(line) = last_line.filter(|_| rest.is_empty()) {
        return Err(RecordFlaw::HeadingWithoutGame.at(Span::of(line, text)));
    }
    if let Some(end) = memchr::memrchr2(b'\n', b'\r', rest.as_bytes())
        && let Some(heading) = Heading::at_start_of(rest[end..].trim_start().as_bytes())
    {
        heading.add_to(program, rest[end..].trim_start(), text)?;
        rest = rest[..end].trim_end();
    }
    if last_line.is_some() {
        refuse_counts_in_names(program)?;
    }
    Ok(rest)
}

fn without_comment(line: &str) -> &str {
    [" #", " //"].into_iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line))
}

/// `Ada (24)` and `Bo (40)` are more likely names with their discs than names with numbers.
fn refuse_counts_in_names(program: &Program) -> Result<(), RawFault> {
    let count_of =
        |side| program.player(side)?.rsplit(' ').next()?.trim_matches(['(', ')']).parse::<u16>().ok();
    let sum = count_of(Player::X).zip(count_of(Player::O)).map(|(x, o)| u32::from(x) + u32::from(o));
    let area = program.rules.size().area();
    match program.tags.find("black") {
        Some(tag)
            if program.rules.has_score()
                && sum.is_some_and(|sum| (area - area / 8..=area).contains(&sum)) =>
        {
            Err(RecordFlaw::UnclearHeading.at(tag.span))
        }
        _ => Ok(()),
    }
}

/// Whether a line has two squares in a row, so that it may be a game with a slip in it.
fn has_moves(value: &str) -> bool {
    let marks: Vec<u8> = value.bytes().filter(|byte| !b" ,".contains(byte)).collect();
    marks.windows(4).any(|marks| {
        matches!(marks.to_ascii_lowercase()[..], [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8'])
    })
}
