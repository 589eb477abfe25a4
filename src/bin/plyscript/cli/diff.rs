//! Shows how a file changes.

use anstyle::{AnsiColor, Style};
use plyscript::wording::printable;
use similar::{ChangeTag, TextDiff};

/// A unified diff, with one line of context.
pub(super) fn diff(name: &str, old: &str, new: &str, colour: bool) -> String {
    let name = printable(name);
    let mut text = format!("--- {name}\n+++ {name}\n");
    let lines = TextDiff::configure().timeout(std::time::Duration::from_secs(2)).diff_lines(old, new);
    for hunk in lines.unified_diff().context_radius(1).iter_hunks() {
        text += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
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
