//! A byte stream that can be looked ahead in.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::Encoding;

const READ_BYTES: usize = 96 << 10;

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

    /// Drops a byte order mark, and turns UTF-16 or else `given` into UTF-8. Also tells whether the
    /// encoding is now settled, by either.
    pub fn decoded(mut self, given: Option<&'static encoding_rs::Encoding>) -> (Stream<'a>, bool) {
        let marked = Encoding::of(self.peek(3));
        self.consume(marked.mark().len());
        match if marked == Encoding::Unmarked { given } else { marked.utf16() } {
            Some(encoding) => (
                Stream::new(
                    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(self.into_reader()),
                ),
                true,
            ),
            None => (self, marked != Encoding::Unmarked),
        }
    }
}

struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
