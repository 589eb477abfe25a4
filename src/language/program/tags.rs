//! A game's metadata, in one buffer that is reused from game to game.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub span: Span,
    /// A bit for each capital among the first letters of the name as it was written.
    pub capitals: u32,
}

/// Names and values in the order written. Where a name is repeated, the last value holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    text: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    name: Span,
    value: Span,
    source: Span,
    capitals: u32,
}

impl Tag<'_> {
    /// The name with its capitals.
    pub fn spelling(&self) -> String {
        let cased = |(at, letter): (usize, char)| {
            if at < 32 && self.capitals >> at & 1 == 1 { letter.to_ascii_uppercase() } else { letter }
        };
        self.name.char_indices().map(cased).collect()
    }
}

impl Tags {
    pub fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
    }

    /// Adds a tag under a name in lower case, with `_` for anything but letters and digits.
    pub fn add(&mut self, name: &str, value: &str, span: Span) {
        let start = self.text.len();
        push_name(&mut self.text, name);
        let capitals = (0..32)
            .zip(name.bytes())
            .fold(0, |bits, (at, byte)| bits | u32::from(byte.is_ascii_uppercase()) << at);
        self.finish(start, &[value], span, capitals);
    }

    /// Adds a tag whose name is known to be in that form already, and whose value comes in parts.
    #[inline]
    pub fn add_known(&mut self, name: &str, value: &[&str], span: Span) {
        let start = self.text.len();
        self.text.push_str(name);
        self.finish(start, value, span, 0);
    }

    #[inline]
    fn finish(&mut self, start: usize, value: &[&str], source: Span, capitals: u32) {
        let middle = self.text.len();
        value.iter().for_each(|part| self.text.push_str(part));
        self.entries.push(Entry {
            name: Span::new(start, middle),
            value: Span::new(middle, self.text.len()),
            source,
            capitals,
        });
    }

    /// The newest tag's name, if it hides another value. Only near tags are compared, so that this is quick.
    #[inline]
    pub fn overridden(&self) -> Option<&str> {
        let (newest, earlier) = self.entries.split_last()?;
        let bytes = |span: Span| &self.text.as_bytes()[span.range()];
        let same = earlier.iter().rev().take(64).find(|entry| bytes(entry.name) == bytes(newest.name))?;
        (bytes(same.value) != bytes(newest.value)).then(|| self.tag(newest).name)
    }

    /// The name that `add` would use.
    pub fn name_for(written: &str) -> String {
        let mut name = String::new();
        push_name(&mut name, written);
        name
    }

    fn tag(&self, entry: &Entry) -> Tag<'_> {
        Tag {
            name: &self.text[entry.name.range()],
            value: &self.text[entry.value.range()],
            span: entry.source,
            capitals: entry.capitals,
        }
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<Tag<'_>> {
        let is_named = |entry: &&Entry| self.text.as_bytes()[entry.name.range()] == *name.as_bytes();
        self.entries.iter().rfind(is_named).map(|entry| self.tag(entry))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.find(name).map(|tag| tag.value)
    }

    /// Each name once, in the order written.
    pub fn iter(&self) -> impl Iterator<Item = Tag<'_>> {
        let mut tags: Vec<(usize, Tag)> =
            self.entries.iter().map(|entry| self.tag(entry)).enumerate().rev().collect();
        tags.sort_by_key(|(_, tag)| tag.name);
        tags.dedup_by_key(|(_, tag)| tag.name);
        tags.sort_by_key(|&(order, _)| order);
        tags.into_iter().map(|(_, tag)| tag)
    }
}

/// Whether a tag's value is a way to say that it is not known: nothing, `?`, `-`, or a date such as `????.??.??`.
pub(crate) fn is_unknown(value: &str) -> bool {
    let is_blank_date = value.matches(['.', '-', '/']).count() == 2;
    value.chars().all(|mark| matches!(mark, '?' | '-' | '.' | '/' | ' ') || mark == '0' && is_blank_date)
}

fn push_name(text: &mut String, name: &str) {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        let start = text.len();
        text.push_str(name);
        text[start..].make_ascii_lowercase();
    } else {
        text.extend(name.chars().flat_map(char::to_lowercase).map(plain));
    }
}
