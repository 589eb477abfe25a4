//! Gzip as `gunzip` reads it: any number of members, and perhaps the zeros that a tape or `dd` leaves.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// The member being read, or `None` after the last.
pub(super) struct Gunzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gunzip<R> {
    pub fn new(reader: R) -> Gunzip<R> {
        Gunzip(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, reader))))
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
