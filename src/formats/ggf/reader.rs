//! GGF, the format of the GGS server.

use crate::formats::GGF_TAGS;
use crate::formats::moves::{leading_move, not_a_move};
use crate::formats::properties::{Item, Properties, Property, key, unescaped};
use crate::language::{
    Attempt, Cells, MoveHint, Program, RawFault, RecordFlaw, RecordedResult, arrange, coordinate,
};
use crate::rules::{GameOption, Player, Rules, Size, Variant};
use crate::text::Span;

/// The `BO` that nearly every game has, in its two spellings.
const USUAL_STARTS: [&str; 2] = [
    "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *",
    "8 ---------------------------O*------*O--------------------------- *",
];

pub(crate) fn read(text: &str, program: &mut Program) -> Result<(), RawFault> {
    program.reset(Rules::REVERSI);
    let mut scanner = Properties::new(text);
    let mut board = None;
    let mut anti = false;
    while let Some(item) = scanner.next()? {
        let Item::Property(Property { name, value, span, .. }) = item else { continue };
        match &key(name) {
            [side @ (b'B' | b'W'), b' '] => {
                let written = value.trim_ascii_start().as_bytes();
                let is_whole =
                    |length: usize| matches!(written[length..].trim_ascii_start(), [] | [b'/', ..]);
                let (target, _) =
                    leading_move(written, program.rules).filter(|&(_, length)| is_whole(length)).ok_or_else(
                        || not_a_move(value.split('/').next().unwrap_or(value), text, MoveHint::Square),
                    )?;
                program.has_comments |=
                    value.split_once('/').is_some_and(|(_, more)| more.contains(char::is_alphanumeric));
                program.push_move(
                    Attempt { by: Some(if *side == b'B' { Player::X } else { Player::O }), target },
                    span,
                );
            }
            b"GM" if value.eq_ignore_ascii_case("othello") || value.eq_ignore_ascii_case("reversi") => {}
            b"GM" => return Err(RecordFlaw::NotOthello(value.to_owned()).at(span)),
            b"BO" => board = Some((value, span)),
            b"TY" => {
                let digits = value.trim_start_matches(|mark: char| !mark.is_ascii_digit());
                let size = &digits[..digits.bytes().take_while(u8::is_ascii_digit).count()];
                anti = value.contains('a');
                if !size.is_empty() {
                    program.rules = sized(size, span)?;
                }
                if !value.trim_end_matches('a').eq(size) {
                    program.tags.add_known("ty", &[value], span);
                }
            }
            _ if value.is_empty() => {}
            b"RE" => add_result(&unescaped(value), span, program),
            key => match GGF_TAGS.iter().find(|(property, _)| property.as_bytes() == key) {
                Some((_, tag)) => program.add_tag(tag, &unescaped(value), span),
                None => program.add_tag(name, &unescaped(value), span),
            },
        }
    }
    if let Some((value, span)) = board {
        program.rules = sized(value.split_whitespace().next().unwrap_or_default(), span)?;
    }
    if anti {
        program.rules = program.rules.with(GameOption::Anti).unwrap_or(program.rules);
    }
    board
        .filter(|(value, _)| !USUAL_STARTS.contains(value))
        .map_or(Ok(()), |(value, span)| set_up(value, span, text, program))
}

fn add_result(written: &str, span: Span, program: &mut Program) {
    let margin = written.split(':').next().and_then(RecordedResult::komi);
    match margin {
        // Edax's way to say that there is no result. Its boards are too small for that margin.
        Some(-127.0) if program.rules.size().area() < 127 => {}
        // NBoard gives Black's win no sign.
        Some(1e-9..) if !written.trim_start().starts_with('+') => {
            program.add_tag("result", &format!("+{}", written.trim()), span)
        }
        _ => program.add_tag("result", written, span),
    }
}

fn sized(size: &str, span: Span) -> Result<Rules, RawFault> {
    let side = coordinate(size);
    Rules::sized(Variant::Reversi, Size::square(side)).ok_or_else(|| match side {
        88 => RecordFlaw::Octagon.at(span),
        _ => RecordFlaw::GgfSize(size.to_owned()).at(span),
    })
}

fn set_up(value: &str, span: Span, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let written = value.trim().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let (cells, mover) = match written.as_bytes().last() {
        Some(b'*' | b'X' | b'x') => (&written[..written.len() - 1], Player::X),
        Some(b'O' | b'o') => (&written[..written.len() - 1], Player::O),
        _ => return Err(RecordFlaw::BoardWithoutSide.at(span)),
    };
    let pieces = Cells::in_one_run([cells].into_iter(), text).pieces(program.rules, span)?;
    program.set_up(arrange(program.rules, pieces, Some(mover), span)?, span);
    Ok(())
}
