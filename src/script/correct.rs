//! Puts the right values into a script's failed claims, and changes nothing else.

use super::board::Cells;
use super::print::{claim_text, worth_text};
use crate::fault::{Evidence, Fault, Problem};
use crate::rules::Rules;
use crate::source::Span;
use crate::syntax::{Claim, Pattern};

/// The game's text with each claim that can be corrected so, and how many those are.
pub(crate) fn corrected(text: &str, faults: &[Fault]) -> (String, usize) {
    let mut claims: Vec<Vec<(Span, String)>> = faults.iter().filter_map(|fault| edits(text, fault)).collect();
    claims.retain(|edits| !edits.is_empty());
    let (count, mut edits) = (claims.len(), claims.concat());
    edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (span, value) in edits {
        result.extend([&text[copied..span.range().start], &value]);
        copied = span.range().end;
    }
    (result + &text[copied..], count)
}

/// Whether [`corrected`] would put this fault right.
pub(crate) fn is_correctable(text: &str, fault: &Fault) -> bool {
    edits(text, fault).is_some_and(|edits| !edits.is_empty())
}

fn edits(text: &str, fault: &Fault) -> Option<Vec<(Span, String)>> {
    let Problem::Claim(unmet) = &*fault.problem else { return None };
    if unmet.undecided || unmet.expectation.negated {
        return None;
    }
    let (span, rules) = (unmet.expectation.value_span?, unmet.position.rules());
    if let (Claim::Illegal { targets, .. }, Evidence::Refused(refusal)) =
        (&unmet.expectation.claim, &unmet.evidence)
    {
        // Several moves may have several reasons, and a square off the board is valid with only one.
        let has_one_reason = matches!(targets[..], [target] if !target.is_off_board(rules));
        return has_one_reason.then(|| vec![(span, refusal.reason.as_str().to_owned())]);
    }
    let truth = unmet.correction.as_ref()?;
    let whole = claim_text(truth, rules);
    let value = match truth {
        Claim::Board(pattern) => return Some(board_edits(text, span, pattern, rules)),
        Claim::Value { worth, .. } => worth_text(*worth),
        Claim::Moves(_) | Claim::Best(_) | Claim::Winning(_) => whole.split_once(' ')?.1.to_owned(),
        // A bare `draw` is both the claim and its value.
        Claim::Winner(_) if !text[..span.range().start].trim_end().ends_with(['r', 'R']) => whole,
        _ => whole.rsplit(' ').next()?.to_owned(),
    };
    // In `value d3+2` only the sign keeps the words apart.
    let is_joined = text[..span.range().start].ends_with(char::is_alphanumeric)
        && value.starts_with(char::is_alphanumeric);
    Some(vec![(span, if is_joined { format!(" {value}") } else { value })])
}

fn board_edits(text: &str, span: Span, truth: &Pattern, rules: Rules) -> Vec<(Span, String)> {
    let braced = &text[span.range()];
    let inner = braced.trim_start_matches('{').trim_end_matches('}');
    let cells: Vec<(Span, char)> = Cells::new(inner, Span::of(inner, text).range().start).spans().collect();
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
        (kind(mark)? != right).then(|| (span, marks[right].to_string()))
    });
    changed.collect()
}

/// A list of pieces is written anew, unless that would lose a comment.
fn relisted(inner: &str, text: &str, truth: &Pattern, rules: Rules) -> Option<(Span, String)> {
    let lists = ["X", "O"].into_iter().zip(truth.pieces).filter(|(_, pieces)| !pieces.is_empty()).map(
        |(side, pieces)| {
            let moves: Vec<_> = pieces.squares().map(crate::rules::Move::Place).collect();
            format!("{side} {}", rules.names(&moves, " "))
        },
    );
    (!inner.contains('#')).then(|| (Span::of(inner.trim(), text), lists.collect::<Vec<_>>().join("; ")))
}
