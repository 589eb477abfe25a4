//! Quick fixes.

use std::ops::Range;

use serde_json::{Value, json};

use super::document::{Document, Game};
use super::findings::{Finding, run_quickly};
use crate::fault::{FaultCode, SpanEdit};
use crate::interpret::repairs;
use crate::report::{quoted, repair_summary};

/// Bounds the work for a selection of many games.
const MOST_FAULTS: usize = 20;

/// Those for the faults that a range touches.
pub(super) fn quick_fixes(document: &Document, range: Range<usize>) -> Vec<Value> {
    let (lines, games) = (document.lines(), document.games());
    let findings =
        games.iter().flat_map(|&game| document.findings_in(game).iter().map(move |finding| (game, finding)));
    let is_touched = |(game, finding): &(Game, &Finding)| {
        let place = game.in_file(finding.span);
        place.start <= range.end && range.start <= place.end
    };
    let actions = findings.filter(is_touched).take(MOST_FAULTS).flat_map(|(game, finding)| {
        let (lines, mut fixes) = (&lines, repairs_for(game.text, finding));
        let others = finding.fixes.iter().filter(|edits| fixes.iter().all(|(_, known)| known != *edits));
        fixes.extend(others.map(|edits| (title(game.text, edits), edits.clone())).collect::<Vec<_>>());
        let is_only = fixes.len() == 1;
        fixes.into_iter().map(move |(title, edits)| {
            let edits = edits
                .iter()
                .map(|edit| json!({"range": lines.extent(game.in_file(edit.span)), "newText": edit.text}));
            json!({
                "title": title,
                "kind": "quickfix",
                "isPreferred": is_only,
                "diagnostics": [document.diagnostic(lines, game, finding)],
                "edit": {"changes": {&document.uri: edits.collect::<Vec<_>>()}},
            })
        })
    });
    actions.collect()
}

fn title(text: &str, edits: &[SpanEdit]) -> String {
    match edits {
        [edit] => format!("Change {} to {}", quoted(&text[edit.span.range()]), quoted(&edit.text)),
        _ => "Write the board as it is".to_owned(),
    }
}

/// Looking for these takes time, so it waits until they are asked for.
fn repairs_for(text: &str, finding: &Finding) -> Vec<(String, Vec<SpanEdit>)> {
    if !matches!(finding.code, FaultCode::Illegal(_)) {
        return Vec::new();
    }
    run_quickly(text, |run| {
        let found = run.program().zip(run.trace.faults.iter().find(|fault| fault.span == finding.span));
        let Some((program, fault)) = found else { return Vec::new() };
        let repairs = repairs(fault, program, run.trace);
        repairs
            .iter()
            .map(|repair| (format!("Repair: {}", repair_summary(repair)), repair.edits(program, text)))
            .collect()
    })
}
