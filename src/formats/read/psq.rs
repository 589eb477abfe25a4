//! Piskvork's gomoku records.

use super::lines::LineSplitter;
use crate::fault::{Fault, MoveHint, RecordFlaw};
use crate::formats::Splitter;
use crate::program::{Attempt, FAR_OFF, Program, Target, coordinate};
use crate::rules::{Rules, Size, Square, Variant};
use crate::text::Span;

const SIGNATURE: &[u8] = b"piskvorky";

fn is_header(line: &[u8]) -> bool {
    line.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

pub(super) fn splitter() -> impl Splitter {
    LineSplitter::new(|_: &[u8]| false, is_header)
}

pub(super) fn read(text: &str, program: &mut Program) -> Result<(), Fault> {
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).peekable();
    program.reset(rules_of(lines.next().unwrap_or(text), text)?);
    while let Some((line, square)) = lines.peek().and_then(|&line| Some((line, square_of(line)?))) {
        program.push_move(Attempt::bare(Target::Square(square)), Span::of(line, text));
        lines.next();
    }
    let names: Vec<&str> = lines.take(2).collect();
    // Moves after a line that is not one: that line is a slip, not a player's name.
    if let Some(line) = names
        .first()
        .filter(|line| is_mistyped_move(line) || names.get(1).and_then(|next| square_of(next)).is_some())
    {
        return Err(RecordFlaw::NotAMove((*line).to_owned(), MoveHint::Piskvork).at(Span::of(line, text)));
    }
    let is_name = |line: &&str| line.split(',').next().is_some_and(|start| start.parse::<i64>().is_err());
    for (tag, name) in ["black", "white"].into_iter().zip(names.into_iter().take_while(is_name)) {
        program.tags.add(tag, name, Span::of(name, text));
    }
    Ok(())
}

/// Cut short, or with one field spoilt. Status lines such as `-1` and `1,Standard` are neither.
fn is_mistyped_move(line: &str) -> bool {
    let fields = line.split(',').count();
    let numbers = line.split(',').filter(|field| field.trim().parse::<u64>().is_ok()).count();
    let is_cut = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    (fields > 1 && is_cut) || (fields == 3 && numbers == 2)
}

fn rules_of(header: &str, text: &str) -> Result<Rules, Fault> {
    let span = Span::of(header, text);
    let size = is_header(header.as_bytes())
        .then(|| header[SIGNATURE.len()..].split(',').next()?.split_once(['x', 'X']));
    let (columns, rows) = size.flatten().ok_or_else(|| RecordFlaw::NoPiskvorkHeader.at(span))?;
    Rules::sized(Variant::Gomoku, Size { columns: coordinate(columns.trim()), rows: coordinate(rows.trim()) })
        .ok_or_else(|| RecordFlaw::PiskvorkSize.at(span))
}

fn square_of(line: &str) -> Option<Square> {
    let fields: Vec<&str> = line.splitn(4, ',').map(str::trim).collect();
    let is_number = |field: &&str| {
        let digits = field.strip_prefix('-').unwrap_or(field);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let from_one = |field| coordinate(field).checked_sub(1).unwrap_or(u8::MAX).min(FAR_OFF);
    (fields.len() == 3 && fields.iter().all(is_number))
        .then(|| Square::new(from_one(fields[1]), from_one(fields[0])))
}
