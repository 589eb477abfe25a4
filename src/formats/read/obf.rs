//! Bare positions: a line of an OBF file, or the value of `--position`.

use super::lines::LineSplitter;
use super::moves::leading_move;
use crate::fault::{Fault, RecordFlaw};
use crate::formats::Splitter;
use crate::program::{Cells, Claim, Expectation, Program, Value, arrange};
use crate::rules::{Passing, Player, Rules, Variant};
use crate::text::Span;

pub(super) fn splitter() -> impl Splitter {
    LineSplitter::new(|line: &[u8]| matches!(line[0], b'%' | b'#'), |_: &[u8]| true)
}

/// With no `rules`, the number of cells decides the game.
pub(super) fn read(text: &str, rules: Option<Rules>, program: &mut Program) -> Result<(), Fault> {
    let mut parts = text.split(['%', '#']).next().unwrap_or(text).split(';').map(str::trim);
    let written = parts.next().unwrap_or_default();
    let span = Span::of(written, text);
    if let Some(fault) = Fault::lookalike_in(written, text) {
        return Err(fault);
    }
    let (cells, side) = split_side(written, rules);
    let count = cell_count(cells);
    let rules = match (rules, count) {
        (Some(rules), _) => rules,
        (None, 64) => Rules::REVERSI,
        (None, 9) => Rules::usual(Variant::TicTacToe),
        (None, _) => return Err(RecordFlaw::UnknownCellCount(count).at(span)),
    };
    program.reset(rules);
    let pieces = Cells::in_one_run(cells, text).pieces(rules, span)?;
    if side.is_none() && rules.passing() != Passing::Never {
        return Err(RecordFlaw::NoSideToMove.at(span));
    }
    program.setup = Some((arrange(rules, pieces, side, span)?, span));
    parts.filter(|part| !part.is_empty()).try_for_each(|pair| add_value(pair, text, program))
}

fn cell_count(cells: &str) -> usize {
    cells.chars().filter(|&cell| !cell.is_whitespace() && cell != '/').count()
}

/// The side is the last word, or the one character more than the board has cells.
fn split_side(written: &str, rules: Option<Rules>) -> (&str, Option<Player>) {
    let is_board =
        |count| rules.map_or(count == 64 || count == 9, |rules| count == rules.size().area() as usize);
    let word = written.rsplit(char::is_whitespace).next().unwrap_or_default();
    let side = match cell_count(written) {
        // A board one cell short must not borrow its side for the last cell.
        count if is_board(count) && written.split_whitespace().count() != 2 => "",
        count if count > 0 && is_board(count - 1) => {
            &written[written.floor_char_boundary(written.len() - 1)..]
        }
        _ => word,
    };
    let player = match side.to_ascii_lowercase().as_str() {
        "x" | "*" | "b" | "black" => Player::X,
        "o" | "w" | "white" => Player::O,
        _ => return (written, None),
    };
    (&written[..written.len() - side.len()], Some(player))
}

fn add_value(pair: &str, text: &str, program: &mut Program) -> Result<(), Fault> {
    let span = Span::of(pair, text);
    let malformed = || RecordFlaw::NotAMoveAndValue(pair.to_owned()).at(span);
    let (written, margin) = pair
        .split_once(':')
        .map(|(written, margin)| (written.trim(), margin.trim()))
        .ok_or_else(malformed)?;
    if written == "--" && margin == "-127" {
        return Ok(());
    }
    let target =
        leading_move(written.as_bytes(), program.rules).filter(|&(_, length)| length == written.len());
    let ((target, _), margin) = target.zip(margin.parse().ok()).ok_or_else(malformed)?;
    if target.is_off_board(program.rules) || !program.rules.has_score() {
        return Err(RecordFlaw::ImpossibleValue { written: pair.to_owned(), rules: program.rules }.at(span));
    }
    let claim = Claim::Value { side: None, after: Some(target), value: Value::Margin(margin) };
    program.push_expectation(Expectation::that(claim), span);
    Ok(())
}
