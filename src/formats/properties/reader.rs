//! What SGF and GGF share: games in `(;` and `)`, made of `NAME[value]` properties.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};

use crate::formats::{Splitter, Step};
use crate::language::{RawFault, RecordFlaw};
use crate::text::{Span, blank_length, line_length};

pub(crate) struct TreeSplitter {
    depth: usize,
    in_value: bool,
    /// Whether a piece has begun, be it a game or stray text.
    begun: bool,
    /// The charset of the game that some bytes begin, if it names one.
    pub charset_of: fn(&[u8]) -> Option<&'static Encoding>,
    /// The current game's, if its characters may end in the byte of `\` or `]`.
    double_byte: Option<&'static Encoding>,
    has_passed_comments: bool,
    /// The charset of a game that names none.
    pub inherited_charset: Option<&'static Encoding>,
}

impl TreeSplitter {
    pub fn new(charset_of: fn(&[u8]) -> Option<&'static Encoding>) -> TreeSplitter {
        TreeSplitter {
            depth: 0,
            in_value: false,
            begun: false,
            charset_of,
            double_byte: None,
            has_passed_comments: false,
            inherited_charset: None,
        }
    }

    pub fn is_between_games(&self) -> bool {
        self.depth == 0 && !self.begun
    }

    pub fn is_outside_games(&self) -> bool {
        self.depth == 0
    }

    /// Takes one character at a time, so that no second byte is taken for a bracket.
    #[cold]
    fn double_byte_step(&mut self, bytes: &[u8], limit: usize, encoding: &Encoding) -> Step {
        // Shift-JIS also has katakana of one byte.
        let is_lead = |byte: u8| byte > 0x80 && !(encoding == SHIFT_JIS && (0xa0..0xe0).contains(&byte));
        let mut at = 0;
        while at < limit {
            match bytes[at] {
                b'(' if at > 0 && names_a_game(&bytes[at..]) => break,
                b'\\' => at += usize::from(bytes.get(at + 1).is_some_and(u8::is_ascii)),
                bracket @ (b'[' | b']') => self.in_value = bracket == b'[',
                b'(' if !self.in_value => self.depth += 1,
                b')' if !self.in_value => self.depth -= 1,
                byte => at += usize::from(is_lead(byte) && at + 1 < bytes.len()),
            }
            at += 1;
            if self.depth == 0 {
                break;
            }
        }
        Step::Content(at)
    }
}

/// Only a game's first node names the game, so this starts one even inside one that was cut short.
/// Where a value only quotes such a start, the `]` is escaped.
fn names_a_game(bytes: &[u8]) -> bool {
    let ([b'(', b';', b'G', b'M', b'[', rest @ ..] | [b'(', b';', b'F', b'F', b'[', rest @ ..]) = bytes
    else {
        return false;
    };
    let length = rest.iter().take(16).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    length > 0 && rest.get(length) == Some(&b']')
}

impl Splitter for TreeSplitter {
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if self.depth == 0 {
            // A GGF line may start with the number of games on it.
            let count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let gap = if bytes[count..].trim_ascii_start().starts_with(b"(") { count } else { 0 };
            match gap.max(blank_length(&bytes[..limit])) {
                0 if bytes[0] != b'(' => {
                    let line = &bytes[..line_length(bytes)];
                    let length = memchr::memmem::find(line, b"(;").unwrap_or(line.len());
                    self.begun |= !matches!(bytes[0], b'#' | b'%');
                    self.has_passed_comments |= !self.begun;
                    return if self.begun { Step::Content(length) } else { Step::Gap(line.len()) };
                }
                0 => {}
                gap => return Step::Gap(gap),
            }
        }
        if (self.depth == 0 || names_a_game(bytes)) && std::mem::take(&mut self.begun) {
            self.depth = 0;
            self.in_value = false;
            return Step::Boundary;
        }
        if !std::mem::replace(&mut self.begun, true) {
            self.double_byte = (self.charset_of)(bytes)
                .or(self.inherited_charset)
                .filter(|charset| [SHIFT_JIS, GBK, GB18030, BIG5, EUC_KR].contains(charset));
        }
        if let Some(encoding) = self.double_byte {
            return self.double_byte_step(bytes, limit, encoding);
        }
        let mut at = 0;
        while at < limit {
            let found =
                memchr::memchr3(b'(', b')', b'\\', &bytes[at..limit]).map_or(limit, |found| at + found);
            // Brackets do not nest, so the last one says whether this is inside a value.
            if let Some(bracket) = memchr::memrchr2(b'[', b']', &bytes[at..found]) {
                self.in_value = bytes[at + bracket] == b'[';
            }
            at = found + 1;
            match bytes[..limit].get(found) {
                None => return Step::Content(limit),
                Some(b'\\') => at += usize::from(bytes.get(at).is_some_and(u8::is_ascii)),
                Some(b'(') if found > 0 && names_a_game(&bytes[found..]) => return Step::Content(found),
                Some(_) if self.in_value => {}
                Some(b'(') => self.depth += 1,
                Some(_) => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        break;
                    }
                }
            }
        }
        Step::Content(at)
    }

    fn has_passed_comments(&self) -> bool {
        self.has_passed_comments
    }
}

pub(crate) enum Item<'a> {
    Open(Span),
    Close,
    Property(Property<'a>),
}

/// One value of a property.
#[derive(Clone, Copy)]
pub(crate) struct Property<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// It covers the name too, if this is the first value.
    pub span: Span,
    /// Its node's number in the game, from 1.
    pub node: u32,
}

/// Walks the text of one game, and checks that its brackets match.
pub(crate) struct Properties<'a> {
    text: &'a str,
    at: usize,
    name: &'a str,
    depth: usize,
    node: u32,
}

impl<'a> Properties<'a> {
    pub fn new(text: &'a str) -> Properties<'a> {
        Properties { text, at: 0, name: "", depth: 0, node: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Item<'a>>, RawFault> {
        let bytes = self.text.as_bytes();
        while let Some(&first) = bytes.get(self.at) {
            let start = self.at;
            self.at += 1;
            match first {
                b'A'..=b'Z' | b'a'..=b'z' | b'[' if self.depth > 0 => return self.property(start).map(Some),
                // Renju's programs list the other fifth moves that were offered as `5A`.
                b'0'..=b'9' if self.depth > 0 && bytes.get(self.at).is_some_and(u8::is_ascii_uppercase) => {
                    return self.property(start).map(Some);
                }
                b'(' if self.depth > 0 || start == 0 => {
                    self.depth += 1;
                    self.name = "";
                    return Ok(Some(Item::Open(Span::new(start, self.at))));
                }
                b')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.name = "";
                    return Ok(Some(Item::Close));
                }
                b';' if self.depth > 0 => (self.name, self.node) = ("", self.node + 1),
                _ => match blank_length(&bytes[start..]) {
                    0 => return Err(self.stray(start)),
                    blank => self.at = start + blank,
                },
            }
        }
        if self.depth > 0 {
            return Err(RecordFlaw::OpenGame.at(Span::new(0, 1)));
        }
        Ok(None)
    }

    #[inline]
    fn property(&mut self, start: usize) -> Result<Item<'a>, RawFault> {
        let bytes = self.text.as_bytes();
        let name_end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let open = bytes.len() - bytes[name_end..].trim_ascii_start().len();
        if name_end > start {
            self.name = &self.text[start..name_end];
        }
        if bytes.get(open) != Some(&b'[') || self.name.is_empty() {
            return Err(self.stray(start));
        }
        let mut close = open + 1;
        loop {
            match bytes.get(close) {
                Some(b']') => break,
                Some(b'\\') => close += 2,
                Some(_) => close += 1,
                None => return Err(RecordFlaw::OpenValue.at(Span::new(open, open + 1))),
            }
        }
        self.at = close + 1;
        Ok(Item::Property(Property {
            name: self.name,
            value: &self.text[open + 1..close],
            span: Span::new(start, self.at),
            node: self.node,
        }))
    }

    #[cold]
    fn stray(&self, at: usize) -> RawFault {
        let word = self.text[at..].split(char::is_whitespace).next().unwrap_or_default();
        RecordFlaw::StrayText { word: word.to_owned(), in_game: self.depth > 0 }
            .at(Span::of_character(self.text, at))
    }
}

/// The text that a value stands for.
pub(crate) fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains(['\\', '\r']) {
        return value.into();
    }
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut characters = value.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' {
            characters.next().filter(|&next| next != '\n')
        } else {
            Some(character)
        });
    }
    text.into()
}

/// `name` in capitals, if it is as short as the names that mean something. Of a longer one, as early
/// SGF has them, only the capitals count: `PlayerBlack` is `PB`.
#[inline]
pub(crate) fn key(name: &str) -> [u8; 2] {
    match *name.as_bytes() {
        [only] => [only.to_ascii_uppercase(), b' '],
        [first, second] => [first.to_ascii_uppercase(), second.to_ascii_uppercase()],
        _ => match name.bytes().filter(|byte| !byte.is_ascii_lowercase()).collect::<Vec<_>>()[..] {
            [only] => [only, b' '],
            [first, second] => [first, second],
            _ => *b"  ",
        },
    }
}
