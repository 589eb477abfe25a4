//! The cells of a row. They are scanned here because the `csv` crate gives no place in the file for a cell.

use std::borrow::Cow;
use std::ops::Range;

use crate::formats::needs_guard;

/// The length of the cell that `bytes` begin with, quotes included.
///
/// A quote that is never closed, or closed in the middle of a later cell, is taken as plain text,
/// so that it cannot swallow the rows after it.
fn cell_length(bytes: &[u8], separator: u8) -> usize {
    let plain = |from: usize| {
        from + memchr::memchr3(separator, b'\n', b'\r', &bytes[from..]).unwrap_or(bytes.len() - from)
    };
    let mut at = bytes.iter().take_while(|&&byte| byte == b' ').count();
    if bytes.get(at) != Some(&b'"') {
        return plain(0);
    }
    while let Some(quote) = memchr::memchr(b'"', &bytes[at + 1..]) {
        at += quote + 2;
        if bytes.get(at) != Some(&b'"') {
            let end = plain(at);
            return if bytes[at..end].trim_ascii().is_empty() { end } else { plain(0) };
        }
    }
    plain(0)
}

/// The cells of the row that `bytes` begin with, as ranges.
pub(super) fn cells(bytes: &[u8], separator: u8) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = start + cell_length(&bytes[start..], separator);
        next = (bytes.get(end) == Some(&separator)).then_some(end + 1);
        Some(start..end)
    })
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}

/// Undoes the quoting, and the `'` that keeps a spreadsheet from running a cell.
pub(super) fn value(cell: &str) -> Cow<'_, str> {
    let inner = unquoted(cell).trim_start_matches(['\n', '\r']);
    let inner = inner.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(inner);
    if cell.trim_start().starts_with('"') && inner.contains('"') {
        inner.replace("\"\"", "\"").into()
    } else {
        inner.into()
    }
}

pub(super) fn is_empty_row(row: &[u8], separator: u8) -> bool {
    row.iter().all(|&byte| byte == separator || matches!(byte, b' ' | b'\t' | b'"' | 0x1a))
}

/// Whether each cell is blank or a lone dash, as in a row of units. Several dashes may be a board.
pub(super) fn says_nothing(row: &[u8], separator: u8) -> bool {
    row.split(|&byte| byte == separator)
        .all(|cell| cell.trim_ascii() == b"-" || is_empty_row(cell, separator))
}
