//! Columns that line up on a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Lays out `rows`, of which the first is the heading. `alignment` has a `<` or a `>` for each column.
pub(crate) fn table(alignment: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let columns: Vec<(usize, char)> =
        alignment.chars().enumerate().map(|(column, side)| (width(column), side)).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&columns).filter(|(_, (width, _))| *width > 0).map(|(cell, &(width, side))| {
                let gap = " ".repeat(width - cell.width());
                if side == '<' { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
            });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Lines under one label, which the first of them carries.
pub(crate) fn section(out: &mut fmt::Formatter, label: &str, lines: Vec<String>) -> fmt::Result {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).try_for_each(|(label, line)| writeln!(out, "{label:10} {line}"))
}
