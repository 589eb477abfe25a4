//! Puts the right values into a script's failed claims, and changes nothing else.

use super::board::cells_of;
use super::claim_text;
use super::scanner::has_comment;
use crate::language::program::ValueSpan;
use crate::language::{Claim, Evidence, Pattern, Problem, RawFault, SpanEdit};
use crate::rules::Rules;
use crate::text::Span;

/// `text` with `edits` made. They must not overlap.
pub(crate) fn edited(text: &str, mut edits: Vec<SpanEdit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let mut result = String::new();
    let mut copied = 0;
    for SpanEdit { span, text: new } in edits {
        result.extend([&text[copied..span.range().start], &new]);
        copied = span.range().end;
    }
    result + &text[copied..]
}

/// What would make a failed claim of the script `text` true, if its value can be put right.
pub(crate) fn claim_edits(text: &str, fault: &RawFault) -> Option<Vec<SpanEdit>> {
    let Problem::Claim(unmet) = &*fault.problem else { return None };
    if unmet.undecided || unmet.expectation.negated || fault.symmetry.is_some() {
        return None;
    }
    let place = unmet.expectation.value_span?;
    let rules = unmet.position.rules();
    let (ValueSpan::AfterKeyword(span) | ValueSpan::WholeClaim(span)) = place;
    if let (Claim::Illegal { targets, .. }, Evidence::Refused(refusal)) =
        (&unmet.expectation.claim, &unmet.evidence)
    {
        // Several moves may have several reasons, and a square off the board is valid with only one.
        let has_one_reason = matches!(targets[..], [target] if !target.is_off_board(rules));
        return has_one_reason.then(|| vec![SpanEdit { span, text: refusal.reason.to_string() }]);
    }
    let truth = unmet.correction.as_ref()?;
    let whole = claim_text(truth, rules);
    let value = match truth {
        Claim::Board(pattern) => {
            return Some(board_edits(text, span, pattern, rules)).filter(|all| !all.is_empty());
        }
        _ if matches!(place, ValueSpan::WholeClaim(_)) => whole,
        Claim::Value { value, .. } => value.to_string(),
        Claim::Moves(_) | Claim::Fouls(_) | Claim::Best(_) | Claim::Winning(_) => {
            whole.split_once(' ')?.1.to_owned()
        }
        _ => whole.rsplit(' ').next()?.to_owned(),
    };
    // In `value d3+2` only the sign keeps the words apart.
    let is_joined = text[..span.range().start].ends_with(char::is_alphanumeric)
        && value.starts_with(char::is_alphanumeric);
    Some(vec![SpanEdit { span, text: if is_joined { format!(" {value}") } else { value } }])
}

fn board_edits(text: &str, span: Span, truth: &Pattern, rules: Rules) -> Vec<SpanEdit> {
    let braced = &text[span.range()];
    let inner = braced.trim_start_matches('{').trim_end_matches('}');
    let cells: Vec<(Span, char)> = cells_of(inner, text).spans().collect();
    let is_drawn = cells.len() == rules.size().area() as usize
        && cells.iter().all(|(_, mark)| "XxOo*.-?".contains(*mark));
    if !is_drawn {
        return relisted(inner, text, truth, rules).into_iter().collect();
    }
    // The board's own marks for X and for an empty cell are kept.
    let uses = |mark| cells.iter().any(|&(_, used)| used == mark);
    let marks = [if uses('*') { '*' } else { 'X' }, 'O', if uses('-') { '-' } else { '.' }];
    let kind = |mark| ["Xx*", "Oo", ".-"].iter().position(|marks| marks.contains(mark));
    let changed = cells.iter().zip(rules.size().squares()).filter_map(|(&(span, mark), square)| {
        let right = truth.cell(square).map_or(2, |owner| owner as usize);
        (kind(mark)? != right).then(|| SpanEdit { span, text: marks[right].to_string() })
    });
    changed.collect()
}

/// A list of pieces is written anew, unless that would lose a comment.
fn relisted(inner: &str, text: &str, truth: &Pattern, rules: Rules) -> Option<SpanEdit> {
    let lists = ["X", "O"].into_iter().zip(truth.pieces).filter(|(_, pieces)| !pieces.is_empty()).map(
        |(side, pieces)| {
            let moves: Vec<_> = pieces.squares().map(crate::rules::Move::Place).collect();
            format!("{side} {}", rules.names(&moves, " "))
        },
    );
    (!has_comment(inner))
        .then(|| SpanEdit { span: Span::of(inner.trim(), text), text: lists.collect::<Vec<_>>().join("; ") })
}
