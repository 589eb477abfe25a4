//! The few lines of a game that a diagnostic shows, cropped and made safe to print.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::text::{Span, line_ends, printable};

/// How much of a long line is kept on each side of a span, and at each end of a long span.
const REACH: usize = 44;
/// A line's ends are looked for only so far from a span, which is well beyond what is kept.
const SEARCHED_BYTES: usize = 1024;

/// One line for each span, since a record may be megabytes long and hold anything.
#[derive(Clone, Debug, Default)]
pub(super) struct Excerpt {
    name: String,
    text: String,
    /// Where each line is in `text`, and its number in the file, from 0.
    lines: Vec<(Range<usize>, usize)>,
}

impl Excerpt {
    /// Gives the excerpt, and where each of `spans` falls in it. `line_of` counts from 1.
    pub fn new(
        name: String,
        text: &str,
        line_of: impl Fn(Span) -> u64,
        spans: &[Span],
    ) -> (Excerpt, Vec<SourceSpan>) {
        let mut excerpt = Excerpt { name, ..Excerpt::default() };
        let mut order: Vec<usize> = (0..spans.len()).collect();
        order.sort_by_key(|&index| spans[index].start);
        let mut placed = vec![SourceSpan::from(0..0); spans.len()];

        let start_of = |index: &usize| text.floor_char_boundary(spans[*index].start as usize);
        let number_of = |index: &usize| line_of(Span::new(start_of(index), start_of(index))) as usize;
        for group in order.chunk_by(|one, other| number_of(one) == number_of(other)) {
            let first = start_of(&group[0]);
            let from = text.floor_char_boundary(first.saturating_sub(SEARCHED_BYTES));
            let line = from + text[from..first].rfind(['\n', '\r']).map_or(0, |end| end + 1);
            let kept = excerpt.text.len();
            let last_end = group.iter().map(|&index| spans[index].end as usize).max().unwrap_or(first);
            let limit = text.floor_char_boundary(last_end + SEARCHED_BYTES);
            let last = start_of(&group[group.len() - 1]);
            let end = text[last..limit].find(['\n', '\r']).map_or(limit, |length| last + length);
            let mut at = line;
            for index in group {
                let start = start_of(index).max(at);
                let stop = text.floor_char_boundary(spans[*index].end as usize).clamp(start, end);
                excerpt.push(&text[at..start], if at == line { 0 } else { REACH / 2 }, REACH);
                let from = excerpt.text.len();
                excerpt.push(&text[start..stop], REACH, REACH);
                placed[*index] = (from..excerpt.text.len()).into();
                at = stop;
            }
            excerpt.push(&text[at..end], REACH, 0);
            excerpt.text.push_str(" \n");
            excerpt.lines.push((kept..excerpt.text.len(), number_of(&group[0]) - 1));
        }
        (excerpt, placed)
    }

    /// Adds `part`, or only so many characters from its start and from its end.
    fn push(&mut self, part: &str, head: usize, tail: usize) {
        let head_end = part.char_indices().nth(head).map_or(part.len(), |(at, _)| at);
        let tail_start = part.char_indices().rev().take(tail).last().map_or(part.len(), |(at, _)| at);
        let shown = if tail_start > head_end + REACH / 2 {
            format!("{}…{}", &part[..head_end], &part[tail_start..])
        } else {
            part.to_owned()
        };
        self.text.push_str(&printable(&shown.replace('\t', " ")));
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at =
            |at| self.lines.iter().find(|(range, _)| range.contains(&at)).ok_or(MietteError::OutOfBounds);
        let (first, number) = line_at(span.offset())?;
        let (last, _) = line_at(span.offset() + span.len().saturating_sub(1))?;
        let range = first.start..last.end;
        let data = &self.text.as_bytes()[range.clone()];
        let count = line_ends(&self.text[range.clone()]);
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), data, range.into(), *number, 0, count)))
    }
}
