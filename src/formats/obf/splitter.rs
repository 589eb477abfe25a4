//! Finds where one board ends and the next begins, when each may take one line or many.

use super::column_letters;
use super::lines::{heading, is_filler, labelled_row, leading_cells, side_in, side_in_caption};
use super::mail::{is_caption, tidied};
use crate::formats::Splitter;
use crate::formats::lines::LineSplitter;
use crate::rules::Rules;
use crate::text::line_length;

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

/// In a file whose first board has a caption above it, words between two boards belong to the lower one.
#[derive(Clone, Copy, PartialEq)]
enum Captions {
    /// No line has been met yet.
    Unknown,
    None,
    /// The last line was one.
    Open {
        names_side: bool,
    },
    /// The last line was of the board below one.
    Above {
        names_side: bool,
    },
}

pub(crate) fn splitter(rules: Rules) -> impl Splitter {
    let is_comment = |bytes: &[u8]| {
        matches!(bytes[0], b'%' | b'#')
            || bytes[..line_length(bytes)].iter().all(|byte| b"> \t".contains(byte))
    };
    let mut awaited = Awaited::Board;
    let mut captions = Captions::Unknown;
    LineSplitter::new(is_comment, move |bytes: &[u8]| {
        let (line, rest) = bytes.split_at(line_length(bytes));
        let line = String::from_utf8_lossy(line);
        let line = tidied(&line);
        let line = line.split(['%', '#']).next().unwrap_or_default().trim();
        let next = rest.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b'>');
        let is_under_caption = matches!(captions, Captions::Open { .. });
        if captions.take(line) {
            awaited = Awaited::Board;
            return !is_under_caption;
        }
        let (is_new, now_awaited) = after(awaited, line, matches!(next, Some(b'0'..=b'9' | b'+')), rules);
        awaited = now_awaited;
        is_new && !is_under_caption
    })
}

impl Captions {
    /// Takes the next line, and tells whether it is a caption.
    fn take(&mut self, line: &str) -> bool {
        let is_caption = *self != Captions::None && is_caption(line);
        let names_side = is_caption && side_in_caption(line).is_some();
        *self = match *self {
            _ if is_filler(line) => *self,
            Captions::None => Captions::None,
            Captions::Unknown if !is_caption => Captions::None,
            Captions::Open { names_side } | Captions::Above { names_side } if !is_caption => {
                Captions::Above { names_side }
            }
            // The board above still lacks its side.
            Captions::Above { names_side: false } if names_side && line.split_whitespace().count() <= 5 => {
                Captions::Above { names_side }
            }
            Captions::Open { names_side: earlier } => Captions::Open { names_side: earlier || names_side },
            Captions::Unknown | Captions::Above { .. } => Captions::Open { names_side },
        };
        is_caption && matches!(self, Captions::Open { .. })
    }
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
