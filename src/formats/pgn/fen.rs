//! A set-up as Edax writes it: the highest row first, `p` for Black and `P` for White, then who moves.

use crate::language::{RawFault, RecordFlaw, arrange, coordinate};
use crate::rules::{Grid, Player, Position, Rules};
use crate::text::Span;

pub(super) fn position(fen: &str, span: Span, rules: Rules) -> Result<Position, RawFault> {
    let refuse = || RecordFlaw::BadFen(rules.size()).at(span);
    let mut fields = fen.split_whitespace();
    let rows: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    let mover = match fields.next() {
        Some("b") if rows.len() == usize::from(rules.rows()) => Player::X,
        Some("w") if rows.len() == usize::from(rules.rows()) => Player::O,
        _ => return Err(refuse()),
    };
    let mut pieces = [Grid::EMPTY; 2];
    for (row, number) in rows.into_iter().zip((1..=rules.rows()).rev()) {
        let mut column = 0;
        for run in row.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
            column += match run {
                _ if column >= rules.columns() => return Err(refuse()),
                [piece @ (b'p' | b'P')] => {
                    pieces[usize::from(*piece == b'P')].insert(rules.numbered_square(column, number));
                    1
                }
                _ => coordinate(str::from_utf8(run).unwrap_or_default()),
            };
        }
        if column != rules.columns() {
            return Err(refuse());
        }
    }
    Ok(arrange(rules, pieces, Some(mover), span)?)
}
