//! A text file that can be changed and written back in its own encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::decode;

pub(crate) struct Editable {
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    /// The file as the readers see it, so their offsets count into this.
    pub text: String,
}

impl Editable {
    /// Decodes a file by its byte order mark, else as `given`, else as UTF-8. The error is the encoding
    /// that its bytes do not fit.
    pub fn of(file: &[u8], given: Option<&'static Encoding>) -> Result<Editable, &'static Encoding> {
        let (encoding, mark_length) = Encoding::for_bom(file).unwrap_or((given.unwrap_or(UTF_8), 0));
        let (mark, body) = file.split_at(mark_length);
        let decoded = decode(body, encoding);
        match decoded.misfit {
            Some(_) => Err(encoding),
            None => {
                Ok(Editable { encoding, byte_order_mark: mark.to_vec(), text: decoded.text.into_owned() })
            }
        }
    }

    /// The file with `text` in place of its own. The error is the encoding, if that cannot hold the text.
    pub fn with_text(&self, text: &str) -> Result<Vec<u8>, &'static Encoding> {
        // The Encoding Standard, which the library follows, has no encoder for UTF-16.
        let body: Vec<u8> = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        };
        if decode(&body, self.encoding).text != text {
            return Err(self.encoding);
        }
        Ok([&self.byte_order_mark[..], &body].concat())
    }
}
