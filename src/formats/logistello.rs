//! Logistello's `.gam`: a game a line, as in `+f5-d6+c3: +04 10`.
//!
//! A sign gives each move's side. After the colon come Black's margin and a number of Logistello's own.

use super::Opened;
use super::lines::LineSplitter;
use super::moves::{leading_move, not_a_move};
use crate::language::{Attempt, MoveHint, Program, RawFault, RecordFlaw};
use crate::rules::{Player, Rules};
use crate::text::Span;

pub(super) fn open() -> Opened {
    Opened::new(LineSplitter::new(|line: &[u8]| matches!(line[0], b'#' | b'%'), |_: &[u8]| true), read)
}

pub(super) fn starts_like_gam(line: &str) -> bool {
    matches!(line.as_bytes(), [b'+', b'a'..=b'h', b'1'..=b'8', b'-' | b':', ..])
}

fn read(text: &str, program: &mut Program) -> Result<(), RawFault> {
    program.reset(Rules::REVERSI);
    let (mut moves, ending) = text.split_once(':').unwrap_or((text, &text[text.len()..]));
    while let Some((sign, rest)) = moves.trim_start().split_at_checked(1) {
        let by = match sign {
            "+" => Some(Player::X),
            "-" => Some(Player::O),
            _ => None,
        };
        let Some((by, (target, length))) = by.zip(leading_move(rest.as_bytes(), program.rules)) else {
            break;
        };
        program.push_move(
            Attempt { by: Some(by), target },
            Span::of(sign, text).through(Span::of(&rest[..length], text)),
        );
        moves = &rest[length..];
    }
    if let Some(word) = moves.split_whitespace().next() {
        return Err(not_a_move(
            &word[..word.floor_char_boundary(3).max(word.ceil_char_boundary(1))],
            text,
            MoveHint::Logistello,
        ));
    }
    let mut words = ending.split_whitespace();
    if let Some(written) = words.next() {
        let span = Span::of(written, text);
        let margin: i8 = written.parse().map_err(|_| RecordFlaw::NotAScore(written.to_owned()).at(span))?;
        program.tags.add("result", &format!("{margin:+}"), span);
    }
    program.has_comments = words.next().is_some();
    Ok(())
}
