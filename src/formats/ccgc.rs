//! The record of the Chinese computer games competition, for five in a row.
//!
//! It is `{[C5][Black][White][result][date and place][event];B(H,8);W(I,9)}`, with row 1 at the bottom.

use memchr::memmem;

use super::cutter::Step;
use super::moves::{not_a_move, whole_move};
use super::reading::renju_unless;
use super::{Opened, Splitter};
use crate::language::{Attempt, MoveHint, Program, RawFault, RecordFlaw, Remark};
use crate::rules::{Player, Rules};
use crate::text::{Span, blank_length, is_space};

const OPENING: &[u8] = b"{[";

pub(super) fn open(given: Option<Rules>) -> Opened {
    let rules = renju_unless(given);
    Opened::new(RecordSplitter { is_at_start: true }, move |text: &str, program: &mut Program| {
        read(text, rules, program)
    })
}

/// Programs append one record to another, with or without a line end between them.
struct RecordSplitter {
    /// The last step was a boundary.
    is_at_start: bool,
}

impl Splitter for RecordSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if let blank @ 1.. = blank_length(&bytes[..limit]) {
            return Step::Gap(blank);
        }
        self.is_at_start = bytes.starts_with(OPENING) && !self.is_at_start;
        if self.is_at_start {
            return Step::Boundary;
        }
        Step::Content(memmem::find(&bytes[1..], OPENING).map_or(limit, |next| limit.min(next + 1)))
    }
}

fn read(text: &str, rules: Rules, program: &mut Program) -> Result<(), RawFault> {
    program.reset(rules);
    let record = text.trim_end_matches(|mark: char| mark.is_whitespace() || is_space(mark));
    let mut rest =
        record.strip_prefix('{').ok_or_else(|| RecordFlaw::NoCcgcHeader.at(Span::of_character(text, 0)))?;
    let mut fields = Vec::new();
    while let Some((field, after)) =
        rest.trim_start().strip_prefix('[').and_then(|inside| inside.split_once(']'))
    {
        fields.push(field.trim());
        rest = after;
    }
    add_header(&fields, text, program)?;

    let (moves, after) = rest.split_once('}').ok_or_else(|| RecordFlaw::OpenGame.at(Span::new(0, 1)))?;
    if !after.is_empty() {
        program.remark(Remark::TrailingText(after.trim().to_owned()));
    }
    for word in moves.split(';').map(str::trim).filter(|word| !word.is_empty()) {
        // `MARK[1]` is the program's opinion of its move.
        let (written, opinion) = word.split_once("MARK[").unwrap_or((word, ""));
        program.has_comments |= !opinion.is_empty();
        let is_one_move = !opinion.contains('(');
        let attempt = attempt_of(written.trim_end(), rules).filter(|_| is_one_move);
        program
            .push_move(attempt.ok_or_else(|| not_a_move(word, text, MoveHint::Ccgc))?, Span::of(word, text));
    }
    Ok(())
}

fn add_header(fields: &[&str], text: &str, program: &mut Program) -> Result<(), RawFault> {
    match fields.first() {
        Some(game) if game.eq_ignore_ascii_case("C5") => {}
        Some(game) if game.eq_ignore_ascii_case("C6") => {
            return Err(RecordFlaw::OtherGame("Connect6").at(Span::of(game, text)));
        }
        _ => return Err(RecordFlaw::NoCcgcHeader.at(Span::new(0, 1))),
    }
    program.has_comments |= fields.len() > 6;
    for (name, &field) in ["black", "white", "result", "date", "event"].into_iter().zip(&fields[1..]) {
        let mut add = |name, value: &str| {
            if !value.is_empty() {
                program.add_tag(name, value, Span::of(field, text));
            }
        };
        match (name, field) {
            ("result", "先手胜") => add(name, "1-0"),
            ("result", "后手胜") => add(name, "0-1"),
            ("result", "平局" | "和局" | "和棋") => add(name, "1/2-1/2"),
            ("date", _) => {
                let is_of_a_date = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit());
                let (date, site) =
                    field.split_at(field.split_inclusive(' ').take_while(is_of_a_date).map(str::len).sum());
                add("date", date.trim());
                add("site", site.trim());
            }
            _ => add(name, field),
        }
    }
    Ok(())
}

/// `B(H,8)`
fn attempt_of(written: &str, rules: Rules) -> Option<Attempt> {
    let (side, point) = written.strip_suffix(')')?.split_once('(')?;
    let (letter, number) = point.split_once(',')?;
    let name = [letter.trim(), number.trim()].concat();
    let target = whole_move(&name, rules)?;
    Some(Attempt { by: Some(Player::named(&side.trim().to_ascii_lowercase())?), target })
}
