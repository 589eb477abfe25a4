//! Gomocup's records: Piskvork's PSQ, and the older `.rec`.

use super::lines::LineSplitter;
use super::other_games::refuse_other_game;
use super::{Opened, Reader};
use crate::language::{
    Attempt, FAR_OFF, MoveHint, Program, RawFault, RecordFlaw, Remark, Target, coordinate,
};
use crate::rules::{GameOption, Rules, Size, Square, Variant};
use crate::text::{Source, Span, is_digits, is_space};

const SIGNATURE: &[u8] = b"piskvorky";
const REC_SIDE: u8 = 20;

fn is_header(line: &[u8]) -> bool {
    line.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

pub(super) fn open_psq(given: Option<Rules>) -> Opened {
    Opened::new(LineSplitter::new(|_: &[u8]| false, is_header), PsqReader { given })
}

struct PsqReader {
    given: Option<Rules>,
}

impl Reader for PsqReader {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        read_psq(source.text.unwrap_or_default(), self.given, program)?;
        if let Some(result) = result_in_name(source.file).filter(|_| source.number == 1) {
            program.tags.add("result", result, Span::default());
            program.has_judges_result = true;
        }
        Ok(())
    }
}

/// Gomocup calls each file `N_N_N_R.psq`, where R is its judge's result. A name of any other form says nothing.
fn result_in_name(file: &str) -> Option<&'static str> {
    let name = file.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let stem = name.strip_suffix(".gz").unwrap_or(&name).strip_suffix(".psq")?;
    let numbers: Vec<&str> = stem.split('_').collect();
    match numbers[..] {
        _ if !numbers.iter().all(|part| is_digits(part)) => None,
        [_, _, _, "0"] => Some("1/2-1/2"),
        [_, _, _, "1"] => Some("1-0"),
        [_, _, _, "2"] => Some("0-1"),
        _ => None,
    }
}

fn lines_of(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(|line| line.trim_matches(is_space)).filter(|line| !line.is_empty()).collect()
}

/// A header, the moves, two names, and lines of status. The last of those may name the event.
fn read_psq(text: &str, given: Option<Rules>, program: &mut Program) -> Result<(), RawFault> {
    let lines = lines_of(text);
    let (header, rest) = lines.split_first().unwrap_or((&text, &[]));
    let plain = rules_of(header, text)?;
    program.reset(plain.with_options_of(given));
    let rest = add_moves(rest, 1, text, program)?;
    let is_name =
        |line: &&&str| line.split(',').next().is_some_and(|start| start.trim().parse::<i64>().is_err());
    for (tag, name) in ["black", "white"].into_iter().zip(rest.iter().take_while(is_name)) {
        program.tags.add(tag, name, Span::of(name, text));
    }
    // Its digit names a seat and not a colour, so it does not give the winner.
    let Some((_, event)) = rest.last().filter(|last| !is_name(last)).and_then(|last| last.split_once(','))
    else {
        return Ok(());
    };
    program.tags.add("event", event.trim(), Span::of(event, text));
    let is_for = |rule: &str| event.to_ascii_lowercase().contains(rule);
    if is_for("standard") {
        program.rules = plain.with(GameOption::Exact).unwrap_or(plain).with_options_of(given);
    } else if is_for("renju") {
        program.rules = plain.as_renju().unwrap_or(plain);
    }
    refuse_other_game(event, Span::of(event, text), program.rules)
}

pub(in crate::formats) fn starts_like_rec(text: &str) -> bool {
    let is_name = |line: &str| !line.contains([',', ';', '\t']);
    matches!(lines_of(text)[..], [black, white, first, ..] if is_name(black) && is_name(white) && first.split(',').count() == 3 && square_of(first, 0).is_some())
}

/// Two names, then the moves.
pub(super) fn read_rec(text: &str, given: Option<Rules>, program: &mut Program) -> Result<(), RawFault> {
    let size = given.filter(|given| {
        given.has_fouls()
            || given.variant() == Variant::Gomoku && given.size() != Rules::usual(Variant::Gomoku).size()
    });
    let rules = size.or(Rules::sized(Variant::Gomoku, Size::square(REC_SIDE))).expect("gomoku has this size");
    program.reset(rules.with_options_of(given));
    let lines = lines_of(text);
    let Some((names, rest)) = lines
        .split_first_chunk::<2>()
        .filter(|(names, _)| names.iter().all(|name| square_of(name, 0).is_none()))
    else {
        return Err(RecordFlaw::NoRecNames.at(Span::of(lines.first().unwrap_or(&text), text)));
    };
    for (tag, name) in ["black", "white"].into_iter().zip(names) {
        program.tags.add(tag, name, Span::of(name, text));
    }
    match add_moves(rest, 0, text, program)? {
        [line, ..] if program.statements.is_empty() => return Err(not_a_move(line, text)),
        [line, ..] => program.remark(Remark::TrailingText((*line).to_owned())),
        [] => {}
    }
    Ok(())
}

/// Adds the moves that `lines` begin with, whose squares count from `origin`. Gives the other lines.
fn add_moves<'a, 'b>(
    lines: &'a [&'b str],
    origin: u8,
    text: &str,
    program: &mut Program,
) -> Result<&'a [&'b str], RawFault> {
    let moves = lines.iter().map_while(|line| {
        Some((Attempt::bare(Target::Square(square_of(line, origin)?)), Span::of(line, text)))
    });
    program.push_moves(moves);
    let rest = &lines[program.statements.len()..];
    // With moves after it, a line that is not one is a slip, and not a player's name.
    let is_timed_move = |line: &&str| line.split(',').count() == 3 && square_of(line, origin).is_some();
    match rest {
        [line, later @ ..]
            if is_mistyped_move(line)
                || later.iter().any(is_timed_move)
                || *line != "-1" && later.first().is_some_and(|next| square_of(next, origin).is_some()) =>
        {
            Err(not_a_move(line, text))
        }
        _ => Ok(rest),
    }
}

fn not_a_move(line: &str, text: &str) -> RawFault {
    RecordFlaw::NotAMove(line.to_owned(), MoveHint::Piskvork).at(Span::of(line, text))
}

/// Cut short, or with one field spoilt. Status lines such as `-1` and `1,Standard` are neither.
fn is_mistyped_move(line: &str) -> bool {
    let fields = line.split(',').count();
    let numbers = line.split(',').filter(|field| field.trim().parse::<u64>().is_ok()).count();
    let is_cut = line.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte));
    (fields > 1 && is_cut)
        || (fields == 3 && numbers == 2)
        || (fields == 2 && numbers == 1 && line.len() <= 6)
}

fn rules_of(header: &str, text: &str) -> Result<Rules, RawFault> {
    let span = Span::of(header, text);
    let size = is_header(header.as_bytes())
        .then(|| header[SIGNATURE.len()..].split(',').next()?.split_once(['x', 'X']));
    let (columns, rows) = size.flatten().ok_or_else(|| RecordFlaw::NoPiskvorkHeader.at(span))?;
    Rules::sized(Variant::Gomoku, Size { columns: coordinate(columns.trim()), rows: coordinate(rows.trim()) })
        .ok_or_else(|| RecordFlaw::PiskvorkSize.at(span))
}

/// `x,y`, and perhaps a time.
fn square_of(line: &str, origin: u8) -> Option<Square> {
    let fields: Vec<&str> = line.splitn(4, ',').map(str::trim).collect();
    let is_number = |field: &&str| is_digits(field.strip_prefix('-').unwrap_or(field));
    let from_zero = |field| coordinate(field).checked_sub(origin).unwrap_or(FAR_OFF);
    ((2..=3).contains(&fields.len()) && fields.iter().all(is_number))
        .then(|| Square::new(from_zero(fields[1]), from_zero(fields[0])))
}
