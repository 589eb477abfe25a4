//! Numbers the names of one name file of a WTHOR archive that is being written.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::HEADER_BYTES;
use super::name_file::NameFile;
use super::name_target::{Base, NameTarget};
use super::reader::{STAMP, UNKNOWN_NAME};
use crate::formats::{AdmittedFile, Loss, Losses, WriteError};
use crate::language::{Name, NameIndex, as_stored};

/// The numbers from here on stand for names that get their own once all the games are known.
const PROVISIONAL: u32 = 1 << 16;

pub(super) struct Names {
    file: NameTarget,
    /// How many entries the numbers that are kept need.
    kept: usize,
    others: HashMap<String, u32>,
    /// Names that would pass for the same, but have played each other.
    namesakes: HashSet<String>,
}

pub(super) struct NumberedNames {
    file: NameTarget,
    /// For each provisional number, the real one.
    numbers: Vec<u16>,
    count: u16,
    entries: Vec<u8>,
    /// The names that the base file did not have, if there is one.
    added: Vec<String>,
}

impl Names {
    pub fn new(file: NameTarget) -> Names {
        Names { file, kept: 0, others: HashMap::new(), namesakes: HashSet::new() }
    }

    /// `Li Wang` and `Wang Li` are two people if they meet in a game.
    pub fn keep_apart(&mut self, one: &str, other: &str) {
        if one != other && Name::new(one, self.file.letters).is_same_as(other) {
            self.namesakes.extend([one, other].map(str::to_owned));
        }
    }

    /// `read_with` is the name file and the number of a game that comes from WTHOR. The game keeps that
    /// number if it means the same in the base file.
    pub fn provisional_number(
        &mut self,
        name: &str,
        read_with: Option<(&Option<Arc<NameFile>>, u16)>,
    ) -> u32 {
        if let Some((file, number)) = read_with {
            if matches!(self.file.base, Base::Open) {
                self.file.base = file.clone().map_or(Base::Missing, Base::File);
            }
            if self.file.base.file().map_or("", |base| base.name(number)) == name {
                self.kept = self.kept.max(usize::from(number) + 1);
                return number.into();
            }
        }
        let next = PROVISIONAL + self.others.len() as u32;
        self.others.get(name).copied().unwrap_or_else(|| *self.others.entry(name.to_owned()).or_insert(next))
    }

    pub fn finish(self, losses: &mut Losses) -> Result<NumberedNames, WriteError> {
        let base = self.file.base.file();
        let mut table = Table { letters: self.file.letters, ..Table::default() };
        for name in base.iter().flat_map(|file| &file.names) {
            table.push(name.clone());
        }
        while table.names.len() < self.kept {
            table.push(String::new());
        }
        let old_count = table.names.len();
        let mut others: Vec<(String, u32)> = self.others.into_iter().collect();
        others.sort_unstable_by_key(|&(_, provisional)| provisional);
        let numbers = others
            .iter()
            .map(|(name, _)| table.number_for(name, self.namesakes.contains(name), losses) as u16)
            .collect();
        let count = table.names.len().try_into().map_err(|_| WriteError::TooManyNames)?;

        // The old entries stay byte for byte, with whatever follows each name's closing NUL.
        let width = self.file.letters + 1;
        let mut entries = base.and_then(|file| file.bytes.get(HEADER_BYTES..)).unwrap_or_default().to_vec();
        let known_count = entries.len().div_ceil(width);
        entries.resize(width * old_count, 0);
        for entry in entries.chunks_mut(width).skip(known_count).filter(|_| self.file.is_added_to) {
            entry[..UNKNOWN_NAME.len()].copy_from_slice(UNKNOWN_NAME);
        }
        let mut added = table.names.split_off(old_count);
        for name in &added {
            entries.extend(name.chars().map(|letter| letter as u8).chain(std::iter::repeat(0)).take(width));
        }
        added.retain(|name| base.is_some() && !name.is_empty());
        Ok(NumberedNames { file: self.file, numbers, count, entries, added })
    }
}

/// The names of a file in order, and two ways to find one.
#[derive(Default)]
struct Table {
    letters: usize,
    names: Vec<String>,
    by_spelling: HashMap<String, usize>,
    index: NameIndex,
}

impl Table {
    fn push(&mut self, stored: String) -> usize {
        let number = self.names.len();
        self.index.insert(&Name::new(&stored, self.letters), number);
        self.by_spelling.entry(stored.clone()).or_insert(number);
        self.names.push(stored);
        number
    }

    /// The number of the entry that is spelt so, else of one for the same name, else of a new one.
    fn number_for(&mut self, name: &str, has_namesake: bool, losses: &mut Losses) -> usize {
        if let Some(&number) = self.by_spelling.get(name) {
            return number;
        }
        let stored = as_stored(name, self.letters);
        losses.note(Loss::LettersButLatin1, !name.starts_with(&stored));
        losses.note(Loss::EndsOfNames, stored.chars().count() < name.chars().count());
        if let Some(&number) = self.by_spelling.get(&stored) {
            return number;
        }
        let same = self.index.find(&Name::new(name, self.letters)).filter(|_| !has_namesake);
        losses.note(Loss::Spellings, same.is_some());
        losses.respelt.extend(same.map(|number| [name.to_owned(), self.names[number].clone()]));
        same.unwrap_or_else(|| self.push(stored))
    }
}

impl NumberedNames {
    pub fn number(&self, provisional: u32) -> u16 {
        provisional.checked_sub(PROVISIONAL).map_or(provisional as u16, |index| self.numbers[index as usize])
    }

    /// The whole file, for the archive that has this `stamp`.
    pub fn into_file(
        self,
        mut header: [u8; HEADER_BYTES],
        stamp: [u8; 4],
        losses: &mut Losses,
    ) -> (AdmittedFile, Vec<u8>) {
        let base = self.file.base.file().filter(|_| self.file.other_stamp.is_some());
        if let Some(old) = base.and_then(|file| file.bytes.first_chunk()) {
            header = *old;
        }
        header[8..10].copy_from_slice(&self.count.to_le_bytes());
        header[STAMP].copy_from_slice(&self.file.other_stamp.unwrap_or(stamp));
        if !self.added.is_empty() {
            losses.new_names.push((self.file.extension, self.added));
        }
        (self.file.target, [&header, &self.entries[..]].concat())
    }
}
