//! Finds where reading can go on after a statement that the grammar refused.

use super::grammar::{Rule, parse};
use super::{Region, Scanner};
use crate::text::closest;

/// The keyword that a malformed statement starts with or seems to, among those that change how the rest is read.
pub(super) fn keyword_of(statement: &str) -> Option<&'static str> {
    const KEYWORDS: [&str; 6] = ["game", "position", "expect", "board", "branch", "case"];
    let word = statement.split(|mark: char| !mark.is_alphanumeric()).next()?;
    KEYWORDS.into_iter().find(|known| known.eq_ignore_ascii_case(word)).or_else(|| closest(word, KEYWORDS))
}

/// The length of the malformed statement that `rest` begins with. A board is part of it, and the
/// statements of a branch are not.
pub(super) fn statement_length(rest: &str) -> usize {
    let end = next_of(b"\n\r;{}", rest, 0);
    let brace = rest.len() - rest[end..].trim_start().len();
    if !rest[brace..].starts_with('{') {
        return end;
    }
    let is_board = match keyword_of(rest) {
        Some("branch" | "case" | "game") => false,
        Some(_) => true,
        None => parse(Rule::layout, rest, brace).is_ok(),
    };
    if is_board {
        next_of(b"\n\r;}", rest, rest.len().min(next_of(b"}", rest, brace) + 1))
    } else {
        brace + 1
    }
}

/// Where the next of `marks` is that no string or comment holds, or else the end.
fn next_of(marks: &[u8], text: &str, from: usize) -> usize {
    let mut scanner = Scanner::default();
    let found =
        text[from..].bytes().position(|byte| scanner.take(byte) == Region::Code && marks.contains(&byte));
    found.map_or(text.len(), |at| from + at)
}
