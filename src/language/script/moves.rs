//! Reads the moves in a `moves` or `one_move` token, whose form the grammar has checked.

use super::grammar::{Rule, Token, parse};
use crate::language::fault::ScriptFlaw;
use crate::language::{RawFault, Target, coordinate};
use crate::rules::{Rules, Square};
use crate::text::{Span, is_space};

/// How Connect Four reads `44`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Digits {
    /// As two moves, on a board of up to nine columns.
    EachAColumn,
    OneColumn,
}

/// Calls `visit` with each move of `token` and its span.
pub(super) fn each_move(
    token: &Token,
    rules: Rules,
    digits: Digits,
    mut visit: impl FnMut(Target, Span) -> Result<(), RawFault>,
) -> Result<(), RawFault> {
    let text = token.text();
    let base = token.span().start as usize;
    let mut at = 0;
    while let Some(skipped) =
        text.as_bytes()[at..].iter().position(|&b| b.is_ascii_alphanumeric() || b == b'-')
    {
        let start = at + skipped;
        let first = text.as_bytes()[start];
        at = digits_end(text, start + 1);
        let written = &text[start..at];
        let target = if first.is_ascii_alphabetic() && written.len() == 1 {
            at = start + "pass".len();
            Target::Pass
        } else if first.is_ascii_alphabetic() {
            Target::Square(
                rules.numbered_square(first.to_ascii_lowercase() - b'a', coordinate(&written[1..])),
            )
        } else if text[at..].starts_with('.') {
            continue;
        } else if rules.discs_fall() {
            if digits == Digits::EachAColumn && rules.columns() <= 9 && first != b'-' {
                at = start + 1;
            }
            Target::Column(coordinate(&text[start..at]))
        } else {
            let column = second_of_pair(text, at)
                .ok_or_else(|| lone_number(written, Span::new(base + start, base + at), rules))?;
            at = Span::of(column, text).end as usize;
            Target::Pair(Square::new(of_pair(written), of_pair(column)))
        };
        visit(target, Span::new(base + start, base + at))?;
    }
    Ok(())
}

/// The move of a `one_move` token.
pub(super) fn one_move(token: &Token, rules: Rules) -> Result<Target, RawFault> {
    let mut found = None;
    each_move(token, rules, Digits::OneColumn, |target, _| match found.replace(target) {
        None => Ok(()),
        Some(_) => Err(ScriptFlaw::PairForColumn.at(token.span())),
    })?;
    Ok(found.expect("the grammar requires a move here"))
}

/// A text that is one move and no more.
pub(crate) fn parse_move(text: &str, rules: Rules) -> Result<Target, RawFault> {
    let token = parse(Rule::move_alone, text, 0)?.next();
    one_move(&token.expect("the grammar requires a move here"), rules)
}

fn digits_end(text: &str, from: usize) -> usize {
    from + text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn second_of_pair(text: &str, from: usize) -> Option<&str> {
    let rest = text[from..].trim_start_matches(is_space).strip_prefix(',')?.trim_start_matches(is_space);
    let is_number = rest.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let (number, after) = rest.split_at(is_number.then(|| digits_end(rest, 1))?);
    (!after.starts_with('.')).then_some(number)
}

fn lone_number(written: &str, span: Span, rules: Rules) -> RawFault {
    match written {
        "0" => ScriptFlaw::ZeroAmongMoves.at(span),
        _ => ScriptFlaw::LoneNumber { written: written.to_owned(), variant: rules.variant() }.at(span),
    }
}

/// A program under test is sent -1 as it is written, since some languages count that from the far end.
fn of_pair(written: &str) -> u8 {
    if written == "-1" { (-1_i8).cast_unsigned() } else { coordinate(written) }
}
