//! The members of a tar file, read in the order in which they lie.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow;

use super::container::{Siblings, is_hidden};
use super::{Format, Stream, Unpacker, extension, is_name_file};
use crate::language::ReadError;

/// Where a header says that it is one. The oldest headers do not, and are known by the file's name.
const MAGIC: std::ops::Range<usize> = 257..262;

/// A block of zeros closes the file.
const BLOCK_BYTES: usize = 512;
/// The most that the headers before a member may take. The library holds a long name whole.
const HEADER_BYTES_LIMIT: u64 = 1 << 20;

/// A WTHOR archive may come before its name files, so they all wait in memory for the end of the tar file.
const WTHOR_BYTES_LIMIT: u64 = 64 << 20;

pub(super) fn is_tar(stream: &mut Stream, name: &str) -> bool {
    extension(name).as_deref() == Some("tar") || stream.peek_lines(MAGIC.end).get(MAGIC) == Some(b"ustar")
}

impl Unpacker<'_, '_> {
    /// Visits each wanted member. `depth` counts this tar file and the bundles around it.
    pub(super) fn open_tar(
        &mut self,
        name: &str,
        stream: Stream,
        depth: usize,
    ) -> Result<ControlFlow<()>, ReadError> {
        let allowance = Cell::new(HEADER_BYTES_LIMIT);
        let mut archive =
            ::tar::Archive::new(Rationed { reader: stream.into_reader(), allowance: &allowance, zeros: 0 });
        // So it reads to the very end, where a compressed file has its checksum and another tar file may be appended.
        archive.set_ignore_zeros(true);
        let mut wthor_files = Vec::new();
        let mut wthor_room = WTHOR_BYTES_LIMIT;
        let mut has_games = false;
        for entry in archive.entries()? {
            let mut entry = entry?;
            allowance.set(u64::MAX);
            let member = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
            let path = format!("{name}/{member}");
            let is_read = entry.header().entry_type().is_file()
                && !is_hidden(&member)
                && ((self.wanted)(&path) || is_name_file(&member));
            if is_read && (is_name_file(&member) || Format::of_file(&member) == Some(Format::Wthor)) {
                wthor_room = wthor_room
                    .checked_sub(entry.size())
                    .ok_or(ReadError::WthorInTarTooLarge { limit: WTHOR_BYTES_LIMIT })?;
                let mut bytes = Vec::new();
                entry.read_to_end(&mut bytes)?;
                wthor_files.push((member, bytes));
            } else if is_read
                && self.open_packed(&path, Stream::new(&mut entry), Siblings::None, depth).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            has_games |= is_read;
            // What is left of a member must not count as the next one's headers.
            io::copy(&mut entry, &mut io::sink())?;
            allowance.set(HEADER_BYTES_LIMIT);
        }
        if !has_games {
            return Err(ReadError::NothingKnownInTar);
        }
        let files: Vec<(&str, &[u8])> =
            wthor_files.iter().map(|(member, bytes)| (member.as_str(), &bytes[..])).collect();
        Ok(self.open_held(name, &files, depth))
    }
}

/// A reader that fails once it has given its allowance, or where the file ends before its closing blocks.
struct Rationed<'a, R> {
    reader: R,
    allowance: &'a Cell<u64>,
    /// How many zeros it has given last.
    zeros: usize,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let zeros = buffer[..count].iter().rev().take_while(|&&byte| byte == 0).count();
        self.zeros = if zeros == count { self.zeros.saturating_add(zeros) } else { zeros };
        if count == 0 && !buffer.is_empty() && self.zeros < BLOCK_BYTES {
            return Err(io::Error::other("the tar file is cut off"));
        }
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("a header of the tar file is too long"))?);
        Ok(count)
    }
}
