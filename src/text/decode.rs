//! Turns bytes into text. Nothing is guessed: bytes that do not fit their encoding are pointed at.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::Span;

/// What a decoder puts in place of bytes that do not fit.
pub(crate) const REPLACEMENT: char = '\u{fffd}';

/// Text, and whether all of its bytes made sense.
pub(crate) struct Decoded<'a> {
    /// Each run of bytes that did not fit is a [`REPLACEMENT`] here.
    pub text: Cow<'a, str>,
    /// The place of the first such run, and the encoding that it did not fit.
    pub misfit: Option<(Span, &'static Encoding)>,
}

#[inline]
pub(crate) fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    // Nearly every game is valid UTF-8, and this is the quickest way to know.
    if encoding == UTF_8
        && let Ok(text) = simdutf8::basic::from_utf8(bytes)
    {
        return Decoded { text: text.into(), misfit: None };
    }
    let (text, has_misfit) = encoding.decode_without_bom_handling(bytes);
    let decoded = Decoded { text, misfit: None };
    if has_misfit { decoded.marked_by(encoding) } else { decoded }
}

impl Decoded<'_> {
    /// Takes the first [`REPLACEMENT`] in the text to have been left by a decoder of `encoding`.
    pub fn marked_by(self, encoding: &'static Encoding) -> Self {
        let place = self.text.find(REPLACEMENT).map(|at| Span::of_character(&self.text, at));
        Decoded { misfit: place.map(|span| (span, encoding)), ..self }
    }
}
