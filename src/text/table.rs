//! Columns that line up on a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Lays out `rows`, of which the first is the heading. `alignment` has a `<` or a `>` for each column.
pub(crate) fn table(alignment: &str, rows: &[Vec<String>]) -> String {
    fmt::from_fn(|out| write_table(out, alignment, || rows.iter())).to_string()
}

/// The same for rows that are too many to hold. They are made twice, since the first round only measures them.
pub(crate) fn write_table<R: Iterator<Item: AsRef<[String]>>>(
    out: &mut fmt::Formatter,
    alignment: &str,
    rows: impl Fn() -> R,
) -> fmt::Result {
    let mut widths = vec![0; alignment.len()];
    for row in rows() {
        for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
            *width = cell.width().max(*width);
        }
    }
    let mut line = String::new();
    for row in rows() {
        line.clear();
        for ((cell, &width), side) in row.as_ref().iter().zip(&widths).zip(alignment.chars()) {
            let gap = " ".repeat(width - cell.width());
            if width > 0 {
                line.extend(if side == '<' { [cell, &gap, "  "] } else { [&gap, cell, "  "] });
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Lines under one label, which the first of them carries.
pub(crate) fn section(out: &mut fmt::Formatter, label: &str, lines: Vec<String>) -> fmt::Result {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).try_for_each(|(label, line)| writeln!(out, "{label:10} {line}"))
}
