//! Finds where one board ends and the next begins, when each may take one line or many.

use super::column_letters;
use super::lines::{heading, is_filler, labelled_row, leading_cells, side_in};
use crate::formats::Splitter;
use crate::formats::lines::LineSplitter;
use crate::rules::Rules;
use crate::text::{blank_length, line_length};

/// What the last line left open.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Board,
    Letters,
    LabelledRows,
    /// With the cells so far.
    Rows(usize),
    Side,
    Title,
}

pub(crate) fn splitter(rules: Rules) -> impl Splitter {
    let is_comment = |line: &[u8]| matches!(line[0], b'%' | b'#');
    let mut awaited = Awaited::Board;
    LineSplitter::new(is_comment, move |bytes: &[u8]| {
        let (line, rest) = bytes.split_at(line_length(bytes));
        let line = String::from_utf8_lossy(line);
        let next = &rest[blank_length(rest)..];
        let line = line.split(['%', '#']).next().unwrap_or_default().trim();
        let is_new;
        (is_new, awaited) = after(awaited, line, matches!(next, [b'0'..=b'9' | b'+', ..]), rules);
        is_new
    })
}

/// Whether `line` starts a board, and what is awaited then.
fn after(awaited: Awaited, line: &str, has_row_below: bool, rules: Rules) -> (bool, Awaited) {
    let cells = leading_cells(line);
    let columns = usize::from(rules.columns());
    let area = rules.size().area() as usize;
    let rows = |cells: usize| match cells {
        _ if cells > area || line.contains([';', ']']) => Awaited::Title,
        // A row that is a little short must not take the next board's first.
        _ if cells + columns / 2 >= area => Awaited::Side,
        _ => Awaited::Rows(cells),
    };
    let has_side = || {
        line.rsplit_once(' ').is_some_and(|(_, last)| side_in(last).is_some())
            && !line.split(' ').all(|word| word.chars().count() == 1)
    };
    match awaited {
        _ if is_filler(line) => (false, awaited),
        _ if heading(line).is_some() => (true, Awaited::Letters),
        Awaited::LabelledRows if column_letters(line).is_some() && !has_row_below => (false, Awaited::Side),
        _ if column_letters(line).is_some() => (awaited != Awaited::Letters, Awaited::LabelledRows),
        Awaited::LabelledRows if labelled_row(line).is_some() => (false, awaited),
        _ if cells > 2 * columns || cells >= area => (
            true,
            if cells > area || line.contains([';', ']']) || line.contains(" to ") || has_side() {
                Awaited::Board
            } else {
                Awaited::Side
            },
        ),
        Awaited::Rows(so_far) if cells > 1 => (false, rows(so_far + cells)),
        Awaited::Rows(_) | Awaited::LabelledRows | Awaited::Side if cells <= 1 => (false, Awaited::Title),
        Awaited::Title if cells + 1 < columns => (false, Awaited::Board),
        _ => (true, if cells > 1 { rows(cells) } else { Awaited::Board }),
    }
}
