//! The encodings that text files come in.

use std::borrow::Cow;

/// How a whole file is encoded, as its byte order mark tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8 or Windows-1252, game by game.
    Unmarked,
    MarkedUtf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    pub fn of(head: &[u8]) -> Encoding {
        let marked = [Encoding::MarkedUtf8, Encoding::Utf16LittleEndian, Encoding::Utf16BigEndian];
        marked.into_iter().find(|encoding| head.starts_with(encoding.mark())).unwrap_or(Encoding::Unmarked)
    }

    pub const fn mark(self) -> &'static [u8] {
        match self {
            Encoding::Unmarked => b"",
            Encoding::MarkedUtf8 => b"\xef\xbb\xbf",
            Encoding::Utf16LittleEndian => b"\xff\xfe",
            Encoding::Utf16BigEndian => b"\xfe\xff",
        }
    }

    pub fn utf16(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Encoding::Utf16LittleEndian => Some(encoding_rs::UTF_16LE),
            Encoding::Utf16BigEndian => Some(encoding_rs::UTF_16BE),
            Encoding::Unmarked | Encoding::MarkedUtf8 => None,
        }
    }
}

/// One game's text: UTF-8 if it is valid as that, else Windows-1252.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// UTF-16 as UTF-8, unless some of it would be lost.
pub(crate) fn decode_strictly(bytes: &[u8], utf16: &'static encoding_rs::Encoding) -> Option<String> {
    utf16.decode_without_bom_handling_and_without_replacement(bytes).map(Cow::into_owned)
}
