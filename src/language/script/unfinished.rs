//! What can be said of a script that is still being typed.

use pest::Parser;
use pest::error::InputLocation;

use super::grammar::{Grammar, Rule, keywords_of};
use super::{Region, parse_game, parts_in};
use crate::language::Program;
use crate::text::Span;

pub(crate) fn keywords() -> impl Iterator<Item = String> {
    keywords_of(Rule::all_rules()).into_iter()
}

/// Whether the grammar takes `word` after the start of a statement.
pub(crate) fn can_follow(start: &str, word: &str) -> bool {
    // No statement goes on with a quote that is never closed, so the grammar must stop at it.
    let text = format!("{start}{word} \"");
    Grammar::parse(Rule::one_step, &text).err().is_none_or(|error| {
        let (InputLocation::Pos(stop) | InputLocation::Span((stop, _))) = error.location;
        stop >= start.len() + word.len()
    })
}

/// Each brace outside strings and comments, with its offset.
pub(crate) fn braces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let braces = parts_in(Region::Code, text).flat_map(|code| code.matches(['{', '}']));
    braces.map(|brace| (Span::of(brace, text).range().start, brace))
}

/// The game as it reads with its open branches closed, and without the lines that have faults.
pub(crate) fn parse_leniently(text: &str) -> Option<Program> {
    const MOST_TRIES: usize = 3;
    let mut text = text.to_owned();
    let mut program = Program::default();
    let open = braces(&text)
        .fold(0_usize, |open, (_, brace)| if brace == "{" { open + 1 } else { open.saturating_sub(1) });
    text += &"\n}".repeat(open);
    for _ in 0..MOST_TRIES {
        let Err(faults) = parse_game(&text, &mut program) else { return Some(program) };
        for fault in faults.parts() {
            let at = text.floor_char_boundary(fault.span.range().start);
            let ends = ['\n', '\r', ';', '{', '}'];
            let start = text[..at].rfind(ends).map_or(0, |before| before + 1);
            let end = text[at..].find(ends).map_or(text.len(), |length| at + length);
            text.replace_range(start..end, &" ".repeat(end - start));
        }
    }
    None
}
