//! Quick fixes.

use std::ops::Range;

use serde_json::{Value, json};

use super::document::OpenFile;

/// Bounds the work for a selection of many games.
const MOST_FAULTS: usize = 20;

/// Those for the faults that a range touches.
pub(super) fn quick_fixes(document: &OpenFile, range: Range<usize>) -> Vec<Value> {
    let lines = document.lines();
    let touched = document.markers().filter(|(game, marker)| {
        let place = game.in_file(&marker.range);
        place.start <= range.end && range.start <= place.end
    });
    let mut actions = Vec::new();
    for (game, marker) in touched.take(MOST_FAULTS) {
        let fixes = marker.fixes(game.text);
        for fix in &fixes {
            let edits = fix
                .edits
                .iter()
                .map(|(range, text)| json!({"range": lines.extent(game.in_file(range)), "newText": text}));
            let mut action = json!({
                "title": fix.title,
                "kind": "quickfix",
                "diagnostics": [document.diagnostic(&lines, game, marker)],
                "edit": {"changes": {&document.uri: edits.collect::<Value>()}},
            });
            if document.client.prefers_actions {
                action["isPreferred"] = (fixes.len() == 1).into();
            }
            actions.push(action);
        }
    }
    actions
}
