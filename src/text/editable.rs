//! A text file that can be changed in part and written back in its own encoding.

use std::borrow::Cow;

use super::{Encoding, Origin, decode, decode_strictly};

pub(crate) struct Editable {
    encoding: Encoding,
    /// The file as the readers see it: without its mark, and with UTF-16 turned into UTF-8.
    pub body: Vec<u8>,
}

impl Editable {
    /// None for broken UTF-16, which could not be written back as it was.
    pub fn of(file: &[u8]) -> Option<Editable> {
        let encoding = Encoding::of(file);
        let rest = &file[encoding.mark().len()..];
        let body = match encoding.utf16() {
            Some(utf16) => decode_strictly(rest, utf16)?.into_bytes(),
            None => rest.to_vec(),
        };
        Some(Editable { encoding, body })
    }

    /// Where the game that was read as `bytes` at `origin` stands in the body, if it still does.
    /// `from` is the start of a line at or before it, with that line's number, and moves on.
    pub fn find(&self, bytes: &[u8], origin: Origin, from: &mut (usize, u64)) -> Option<usize> {
        let (start, line) = from;
        while *line < origin.line {
            *start += memchr::memchr2(b'\n', b'\r', &self.body[*start..])?;
            *start += if self.body[*start..].starts_with(b"\r\n") { 2 } else { 1 };
            *line += 1;
        }
        // A column is at least one byte.
        let earliest = *start + origin.column as usize - 1;
        let skipped = memchr::memmem::find(self.body.get(earliest..)?, bytes)?;
        memchr::memchr2(b'\n', b'\r', &self.body[earliest..earliest + skipped])
            .is_none()
            .then_some(earliest + skipped)
    }

    /// The file that has `body` in place of this one's.
    pub fn with_body(&self, body: &[u8]) -> Vec<u8> {
        let mut file = self.encoding.mark().to_vec();
        match self.encoding {
            Encoding::Utf16LittleEndian => {
                file.extend(decode(body).encode_utf16().flat_map(u16::to_le_bytes))
            }
            Encoding::Utf16BigEndian => file.extend(decode(body).encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Unmarked | Encoding::MarkedUtf8 => file.extend_from_slice(body),
        }
        file
    }
}

/// `text` in the encoding that [`decode`] takes `original` to have.
pub(crate) fn encode_like<'a>(text: &'a str, original: &[u8]) -> Cow<'a, [u8]> {
    match str::from_utf8(original) {
        Ok(_) => Cow::Borrowed(text.as_bytes()),
        Err(_) => encoding_rs::WINDOWS_1252.encode(text).0,
    }
}
