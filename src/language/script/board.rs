//! Boards in a script: the cells or pieces of `position` and of `expect board`.

use super::grammar::{Rule, Token, Tokens};
use super::moves::{Digits, each_move};
use super::{Region, parts_in};
use crate::language::{BoardFlaw, Cells, Pattern, RawFault, Target};
use crate::rules::{Grid, Rules};
use crate::text::Span;

/// The cells in `written`, which is a slice of `game` and may hold comments.
pub(super) fn cells_of<'a>(written: &'a str, game: &'a str) -> Cells<'a> {
    Cells::in_rows(parts_in(Region::Code, written), game)
}

/// Reads the grammar's `layout`, and gives its span with the braces. Only a claim's may hold `?`.
pub(super) fn layout(parts: &mut Tokens, rules: Rules, in_claim: bool) -> Result<(Pattern, Span), RawFault> {
    let open = parts.required().span();
    let known = |pieces| Pattern { pieces, unknown: Grid::EMPTY };
    if let Some(written) = parts.take_if(Rule::cells) {
        let cells = cells_of(written.text(), written.game());
        let whole = open.through(parts.required().span());
        let pattern = match in_claim {
            _ if written.text().trim().is_empty() => Pattern::default(),
            true => cells.pattern(rules, whole)?,
            false => known(cells.pieces(rules, whole)?),
        };
        return Ok((pattern, whole));
    }
    let mut pieces = [Grid::EMPTY; 2];
    loop {
        let part = parts.required();
        match part.rule() {
            Rule::pieces => add_pieces(part, rules, &mut pieces)?,
            Rule::close_brace => return Ok((known(pieces), open.through(part.span()))),
            _ => {}
        }
    }
}

fn add_pieces(list: Token, rules: Rules, pieces: &mut [Grid; 2]) -> Result<(), RawFault> {
    let mut parts = list.parts();
    let owner = parts.required().player();
    let Some(squares) = parts.next() else { return Ok(()) };
    each_move(&squares, rules, Digits::OneColumn, |target, span| {
        let written = || squares.game()[span.range()].to_owned();
        let flaw = match target {
            Target::Pass | Target::Column(_) => BoardFlaw::NotASquare(written()),
            _ if target.is_off_board(rules) => BoardFlaw::OffBoard { written: written(), size: rules.size() },
            Target::Square(square) | Target::Pair(square) => {
                if !pieces.iter().any(|grid| grid.contains(square)) {
                    pieces[owner.index()].insert(square);
                    return Ok(());
                }
                BoardFlaw::ListedTwice(written())
            }
        };
        Err(flaw.at(span).into())
    })
}
