//! Shows how a file changes.

use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use plyscript::wording::printable;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp, DiffableStr, capture_diff_slices_deadline, group_diff_ops};

/// Past so many lines, the search for the shortest diff is slow if most of them change.
const MANY_LINES: usize = 1000;

/// A unified diff, with one line of context.
pub(super) fn diff(name: &str, old: &str, new: &str, colour: bool) -> String {
    let name = printable(name);
    let mut text = format!("--- {name}\n+++ {name}\n");
    let [old, new] = [old, new].map(str::tokenize_lines);
    let operations = if old.len() == new.len() && old.len() > MANY_LINES {
        line_by_line(&old, &new)
    } else {
        capture_diff_slices_deadline(
            Algorithm::Myers,
            &old,
            &new,
            Some(Instant::now() + Duration::from_secs(2)),
        )
    };
    for hunk in group_diff_ops(operations, 1) {
        text += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let style = match change.tag() {
                ChangeTag::Delete if colour => AnsiColor::Red.on_default(),
                ChangeTag::Insert if colour => AnsiColor::Green.on_default(),
                _ => Style::new(),
            };
            let line = printable(change.value().trim_end_matches(['\n', '\r']));
            text += &format!("{style}{}{line}{style:#}\n", change.tag());
        }
    }
    text
}

/// For a change that leaves each line in its place, as new values of claims do.
fn line_by_line(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let is_same: Vec<bool> = old.iter().zip(new).map(|(old, new)| old == new).collect();
    let mut end = 0;
    let operation = |run: &[bool]| {
        let index = end;
        end += run.len();
        match run[0] {
            true => DiffOp::Equal { old_index: index, new_index: index, len: run.len() },
            false => {
                DiffOp::Replace { old_index: index, old_len: run.len(), new_index: index, new_len: run.len() }
            }
        }
    };
    is_same.chunk_by(bool::eq).map(operation).collect()
}
