//! Bare positions: a line of an OBF file, or the value of `--position`.

use super::lines::LineSplitter;
use super::moves::leading_move;
use crate::fault::{Fault, FaultCode, counted, quoted};
use crate::rules::{Player, Rules, Variant};
use crate::script::{Cells, arrange, lookalike_fault};
use crate::source::{Span, Splitter};
use crate::syntax::{Claim, Expectation, Program, Worth};

pub(super) fn splitter() -> impl Splitter {
    LineSplitter::new(|line: &[u8]| matches!(line[0], b'%' | b'#'), |_: &[u8]| true)
}

/// With no `rules`, the number of cells decides the game.
pub(super) fn read(text: &str, rules: Option<Rules>, program: &mut Program) -> Result<(), Fault> {
    let mut parts = text.split(['%', '#']).next().unwrap_or(text).split(';').map(str::trim);
    let written = parts.next().unwrap_or_default();
    let span = Span::of(written, text);
    let bad_position = |message: String| Fault::stated(FaultCode::BadPosition, span, message);
    if let Some(fault) = lookalike_fault(written, span.start as usize) {
        return Err(fault);
    }
    let (cells, side) = split_side(written, rules);
    let count = cell_count(cells);
    let rules = match (rules, count) {
        (Some(rules), _) => rules,
        (None, 64) => Rules::REVERSI,
        (None, 9) => Rules::usual(Variant::TicTacToe),
        (None, _) => {
            return Err(bad_position(format!("this position has {}", counted(count as u64, "cell")))
                .help("give 64 cells for Reversi or 9 for tic-tac-toe, then the side to move; `--rules` names another game"));
        }
    };
    program.reset(rules);
    let pattern =
        Cells::in_one_run(cells, span.start as usize).pattern(rules, FaultCode::BadPosition, span)?;
    if side.is_none() && rules.is_reversi() {
        return Err(
            bad_position("the side to move is missing".to_owned()).help("write `X` or `O` after the cells")
        );
    }
    program.setup = Some((arrange(rules, pattern.pieces, side, span)?, span));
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
    let malformed = || {
        Fault::syntax(span, format!("{} is not a move and its value", quoted(pair)))
            .help("write them as in `G8:+18`")
    };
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
    if target.is_off_board(program.rules) || !program.rules.is_reversi() {
        let message = format!("{} is not a value that a move can have in {}", quoted(pair), program.rules);
        return Err(Fault::stated(FaultCode::BadClaim, span, message));
    }
    let claim = Claim::Value { side: None, after: Some(target), worth: Worth::Margin(margin) };
    program.push_expectation(Expectation::that(claim), span);
    Ok(())
}
