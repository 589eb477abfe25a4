//! A byte stream that can be looked ahead in.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

const READ_BYTES: usize = 96 << 10;
/// Room for a byte order mark or an XML declaration.
const DECLARATION_BYTES: usize = 256;

pub(crate) struct Stream<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    consumed: usize,
    ended: bool,
    /// Held back until the bytes before it are used, so that a damaged file still yields its games.
    error: Option<io::Error>,
}

impl<'a> Stream<'a> {
    pub fn new(reader: impl Read + 'a) -> Stream<'a> {
        Stream { reader: Box::new(reader), buffer: Vec::new(), consumed: 0, ended: false, error: None }
    }

    /// At least `wanted` bytes, or all that are left.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> &[u8] {
        if self.buffer.len() - self.consumed < wanted && !self.ended {
            self.refill(wanted.max(READ_BYTES));
        }
        &self.buffer[self.consumed..]
    }

    /// What has arrived, waiting only until that holds the end of a line, or `enough` bytes.
    /// Unless it has that many, or is all that is left, it stops at the end of its last whole line.
    pub fn peek_lines(&mut self, enough: usize) -> &[u8] {
        loop {
            let arrived = &self.buffer[self.consumed..];
            if self.ended || arrived.len() >= enough {
                return &self.buffer[self.consumed..];
            }
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', arrived) {
                return &self.buffer[self.consumed..=self.consumed + end];
            }
            self.read_once();
        }
    }

    /// Waits for whatever comes next. Tells whether the stream goes on.
    pub fn read_once(&mut self) -> bool {
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        let filled = self.buffer.len();
        self.buffer.resize(filled + READ_BYTES, 0);
        let read = if self.ended { Ok(0) } else { self.reader.read(&mut self.buffer[filled..]) };
        self.buffer.truncate(filled + read.as_ref().map_or(0, |&count| count));
        match read {
            Ok(count) => self.ended = count == 0,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.ended = true;
                self.error = Some(error);
            }
        }
        !self.ended
    }

    /// All that can be had without waiting.
    pub fn arrived(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    fn refill(&mut self, bytes: usize) {
        self.buffer.drain(..self.consumed);
        self.consumed = 0;
        self.buffer.reserve(bytes);
        let read = self.reader.by_ref().take(bytes as u64).read_to_end(&mut self.buffer);
        self.ended = !read.as_ref().is_ok_and(|&count| count == bytes);
        self.error = read.err();
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.consumed += count;
    }

    /// The error that ended the stream early, if one did.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take()
    }

    /// Everything not yet consumed.
    pub fn into_reader(mut self) -> impl Read + 'a {
        self.buffer.drain(..self.consumed);
        let rest: Box<dyn Read> = match self.error {
            Some(error) => Box::new(Failing(Some(error))),
            None if self.ended => Box::new(io::empty()),
            None => self.reader,
        };
        Cursor::new(self.buffer).chain(rest)
    }

    /// The same text in UTF-8, and the encoding that it was in: that of its byte order mark, else `given`,
    /// else the one that its XML declaration names. With none of these the bytes pass as they are.
    pub fn decoded(mut self, given: Option<&'static Encoding>) -> (Stream<'a>, Option<&'static Encoding>) {
        let head = self.peek(DECLARATION_BYTES);
        let (marked, mark_length) = Encoding::for_bom(head).unzip();
        let encoding = marked.or(given).or_else(|| declared_in_xml(head));
        self.consume(mark_length.unwrap_or(0));
        if encoding.is_none_or(|encoding| encoding == UTF_8) {
            return (self, encoding);
        }
        let decoder = DecodeReaderBytesBuilder::new().encoding(encoding).build(self.into_reader());
        (Stream::new(decoder), encoding)
    }
}

/// The encoding in a first line such as `<?xml version="1.0" encoding="ISO-8859-1"?>`.
fn declared_in_xml(head: &[u8]) -> Option<&'static Encoding> {
    let declaration = head.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = attribute.split(|byte| matches!(byte, b'"' | b'\'')).nth(1)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
