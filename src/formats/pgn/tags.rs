//! The `[Name "value"]` lines of PGN.

use std::borrow::Cow;

use super::playok::{self, Seats};
use crate::formats::numbering::plies_written;
use crate::formats::other_games::refuse_other_game;
use crate::language::{Date, Program, RawFault, RecordFlaw, Remark};
use crate::rules::{Rules, Variant};
use crate::text::{Span, line_length};

/// The length of the tag that `bytes` begin with. Real values hold bare quotes, so only a second quote
/// that is followed by `]` ends one.
#[inline]
pub(super) fn tag_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(b']', b'\n', b'\r', &bytes[at..])?;
        if bytes[at] != b']' {
            return None;
        }
        let before = bytes[..at].trim_ascii_end().strip_suffix(b"\"").filter(|before| before.contains(&b'"'));
        at += 1;
        let is_escaped =
            |before: &[u8]| before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        if before.is_some_and(|before| !is_escaped(before) || line_length(&bytes[at..]) == 0) {
            return Some(at);
        }
    }
}

/// What a game's tags have said besides its metadata.
#[derive(Default)]
pub(super) struct Header<'a> {
    pub seats: Option<Seats>,
    fen: Option<(&'a str, &'a str, Span)>,
    set_up: Option<Span>,
}

impl<'a> Header<'a> {
    /// Reads the tag at an offset of `text`, and gives its length.
    ///
    /// The first release gave every name one capital and no meaning, so its `Gametype` and `Setup` stay plain tags.
    #[inline]
    pub fn read(
        &mut self,
        text: &'a str,
        at: usize,
        given: Option<Rules>,
        program: &mut Program,
    ) -> Result<usize, RawFault> {
        let rest = &text.as_bytes()[at..];
        let malformed = || RecordFlaw::NotATag.at(Span::new(at, at + line_length(rest)));
        let length = tag_length(rest).ok_or_else(malformed)?;
        let inside = &text[at + 1..at + length - 1];
        let quote = inside.bytes().position(|byte| byte == b'"').ok_or_else(malformed)?;
        let name = inside[..quote].trim();
        let value = inside[quote + 1..].trim_ascii_end().strip_suffix('"').ok_or_else(malformed)?;
        if !is_tag_name(name) {
            return Err(malformed());
        }
        let span = Span::of(value, text);
        match name {
            _ if value.is_empty() => {}
            "FEN" | "Fen" | "fen" => self.fen = Some((name, value, span)),
            "SetUp" => self.set_up = Some(span).filter(|_| value.trim() == "1"),
            "GameType" if let Some(rules) = playok::rules_of(value, span, given) => {
                (program.rules, self.seats) = (rules?, Some(Seats::default()));
            }
            // Edax follows a date with one that has zeros for what it does not know.
            "Date"
                if program.tags.get("date").is_some_and(|first| {
                    Date::parse(value).is_none_or(|second| Some(second) == Date::parse(first))
                }) => {}
            _ => {
                if matches!(name, "GameType" | "Variant") && !names_the_game(value, program.rules) {
                    refuse_other_game(value, span, program.rules)?;
                    program.remark(Remark::UnknownRules {
                        written: format!("{name} {value}"),
                        used: program.rules,
                    });
                }
                program.add_tag(name, &unescaped(value), span);
            }
        }
        Ok(length)
    }

    /// Does what had to wait for all the tags and moves.
    pub fn finish(self, program: &mut Program) -> Result<(), RawFault> {
        if let Some(seats) = &self.seats {
            seats.settle(program);
        }
        self.set_up_start(program)?;
        check_ply_count(program)
    }

    fn set_up_start(&self, program: &mut Program) -> Result<(), RawFault> {
        let Some((name, fen, span)) = self.fen else {
            return self.set_up.map_or(Ok(()), |span| Err(RecordFlaw::SetUpWithoutFen.at(span)));
        };
        match super::fen::position(fen, span, program.rules) {
            Ok(start) => program.set_up(start, span),
            Err(_) if name == "Fen" => {
                program
                    .remark(Remark::UnknownRules { written: format!("{name} {fen}"), used: program.rules });
                program.add_tag(name, &unescaped(fen), span);
            }
            Err(fault) => return Err(fault),
        }
        Ok(())
    }
}

/// This keeps a line of JSON, which also has brackets and quotes, from passing as a tag.
#[inline]
fn is_tag_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphanumeric() || first == '_') && !name.contains([',', '[', '{'])
}

/// Refuses a game that has fewer moves than its `PlyCount` says, as when it has been cut off.
fn check_ply_count(program: &Program) -> Result<(), RawFault> {
    let Some(tag) = program.tags.find("plycount") else { return Ok(()) };
    let Ok(promised) = tag.value.trim().parse::<usize>() else { return Ok(()) };
    match plies_written(program, usize::MAX) {
        // Some writers count the passes that end a game, so a finished game lacks nothing.
        Some((found, end)) if found < promised && !end.is_over() => {
            Err(RecordFlaw::MissingPlies { promised, found }.at(tag.span))
        }
        _ => Ok(()),
    }
}

fn names_the_game(name: &str, rules: Rules) -> bool {
    name.eq_ignore_ascii_case("standard") || Variant::named(name) == Some(rules.variant())
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.as_bytes().contains(&b'\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}
