//! Knows where a script's strings and comments are, for all that looks at text without parsing it.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// Line ends are always code.
    Code,
    /// With its quotes.
    String,
    /// With its `#`.
    Comment,
}

/// Takes a byte at a time, in UTF-8 or any encoding that keeps ASCII.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Scanner {
    #[default]
    InCode,
    InString,
    AfterBackslash,
    InComment,
}

impl Scanner {
    /// The region that the next byte is in.
    #[inline]
    pub fn take(&mut self, byte: u8) -> Region {
        let (region, next) = match (*self, byte) {
            (_, b'\n' | b'\r') => (Region::Code, Scanner::InCode),
            (Scanner::InComment, _) | (Scanner::InCode, b'#') => (Region::Comment, Scanner::InComment),
            (Scanner::InString, b'"') => (Region::String, Scanner::InCode),
            (Scanner::InString, b'\\') => (Region::String, Scanner::AfterBackslash),
            (Scanner::InString | Scanner::AfterBackslash, _) | (_, b'"') => {
                (Region::String, Scanner::InString)
            }
            (Scanner::InCode, _) => (Region::Code, Scanner::InCode),
        };
        *self = next;
        region
    }
}

/// `text` cut wherever the region changes. It must start outside strings and comments.
pub(crate) fn regions(text: &str) -> impl Iterator<Item = (Region, &str)> + Clone {
    let mut marked =
        text.bytes().scan(Scanner::default(), |scanner, byte| Some(scanner.take(byte))).peekable();
    let mut rest = text;
    std::iter::from_fn(move || {
        let region = marked.next()?;
        let part;
        (part, rest) = rest.split_at(1 + std::iter::from_fn(|| marked.next_if_eq(&region)).count());
        Some((region, part))
    })
}

/// The parts of `text` that lie in one kind of region.
pub(crate) fn parts_in(wanted: Region, text: &str) -> impl Iterator<Item = &str> + Clone {
    regions(text).filter(move |&(region, _)| region == wanted).map(|(_, part)| part)
}

/// `text` before its first string or comment, whichever is `wanted`, and from there on.
pub(crate) fn split_at_first(wanted: Region, text: &str) -> (&str, &str) {
    text.split_at(parts_in(wanted, text).next().map_or(text.len(), |part| Span::of(part, text).range().start))
}

pub(crate) fn has_comment(text: &str) -> bool {
    parts_in(Region::Comment, text).next().is_some()
}

/// Whether a line holds a comment and nothing else.
pub(crate) fn is_comment_line(line: &str) -> bool {
    regions(line.trim_start()).next().is_some_and(|(region, _)| region == Region::Comment)
}

/// Where the first pair of braces outside strings and comments closes.
pub(crate) fn closing_brace(text: &str) -> Option<usize> {
    let mut scanner = Scanner::default();
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        match (scanner.take(byte), byte) {
            (Region::Code, b'{') => depth += 1,
            (Region::Code, b'}') if depth == 1 => return Some(at),
            (Region::Code, b'}') => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Each character of a string that follows a backslash, with its offset.
pub(super) fn escapes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut scanner = Scanner::default();
    text.char_indices().filter(move |&(at, _)| {
        let is_escaped = scanner == Scanner::AfterBackslash;
        scanner.take(text.as_bytes()[at]);
        is_escaped
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::script::grammar::{Rule, each_step};
    use crate::rules::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn agrees_with_the_grammar(tags in prop::collection::vec((r#"[a#{};é"\\]{0,6}"#, r#"(#[a#"\\{é]{0,4})?"#), 0..4)) {
            let line = |(value, comment): &(String, String)| format!("tag a {}{comment}\n", crate::language::script::string_literal(value));
            let text: String = tags.iter().map(line).collect();
            let mut parsed = Vec::new();
            let read = each_step(&text, 0, |step| {
                parsed.push(match step.rule() {
                    Rule::comment => (Region::Comment, step.text()),
                    _ => (Region::String, step.parts().last().unwrap().text()),
                });
            });
            prop_assert!(read.is_ok());
            prop_assert_eq!(regions(&text).filter(|(region, _)| *region != Region::Code).collect::<Vec<_>>(), parsed);
        }
    }
}
