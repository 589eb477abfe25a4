//! One name file of a WTHOR archive that is being written.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Loss, Losses};
use crate::fault::WriteError;
use crate::formats::NameFile;
use crate::formats::wthor::{HEADER_BYTES, STAMP};

/// The numbers from here on stand for names that get their own once all the games are known.
const PROVISIONAL: u32 = 1 << 16;

pub(super) struct Names {
    width: usize,
    /// The file, if any, that the first game from a WTHOR archive was read with. Its numbers are kept.
    base: Option<Option<Arc<NameFile>>>,
    /// How many entries the kept numbers need.
    kept: usize,
    others: HashMap<String, u32>,
}

pub(super) struct NumberedNames {
    /// For each provisional number, the real one.
    numbers: Vec<u16>,
    pub count: u16,
    entries: Vec<u8>,
    /// The names that the base file did not have, if there is one.
    pub added: Vec<String>,
}

impl Names {
    pub fn new(width: usize) -> Names {
        Names { width, base: None, kept: 0, others: HashMap::new() }
    }

    /// `read_with` is the name file and the number of a game that comes from WTHOR.
    pub fn provisional_number(
        &mut self,
        name: &str,
        read_with: Option<(&Option<Arc<NameFile>>, u16)>,
    ) -> u32 {
        if let Some((file, number)) = read_with {
            let is_base = match (self.base.get_or_insert_with(|| file.clone()), file) {
                (Some(base), Some(file)) => Arc::ptr_eq(base, file),
                (base, file) => base.is_none() && file.is_none(),
            };
            if is_base {
                self.kept = self.kept.max(usize::from(number) + 1);
                return number.into();
            }
        }
        let next = PROVISIONAL + self.others.len() as u32;
        self.others.get(name).copied().unwrap_or_else(|| *self.others.entry(name.to_owned()).or_insert(next))
    }

    pub fn finish(self, losses: &mut Losses) -> Result<NumberedNames, WriteError> {
        let base = self.base.flatten();
        let old_names = base.as_ref().map_or(&[][..], |file| &file.names);
        let mut entries =
            base.as_ref().and_then(|file| file.bytes.get(HEADER_BYTES..)).unwrap_or_default().to_vec();
        entries.resize(self.width * old_names.len().max(self.kept), 0);
        let mut known: HashMap<String, usize> =
            old_names.iter().cloned().enumerate().rev().map(|(number, name)| (name, number)).collect();
        let mut others: Vec<(String, u32)> = self.others.into_iter().collect();
        others.sort_unstable_by_key(|&(_, provisional)| provisional);
        let (mut numbers, mut added) = (Vec::new(), Vec::new());
        for (name, _) in others {
            let name = if known.contains_key(&name) { name } else { fitted(&name, self.width, losses) };
            let number = *known.entry(name).or_insert_with_key(|name| {
                added.extend(Some(name.clone()).filter(|name| base.is_some() && !name.is_empty()));
                entries.extend(
                    name.chars().map(|letter| letter as u8).chain(std::iter::repeat(0)).take(self.width),
                );
                entries.len() / self.width - 1
            });
            numbers.push(number as u16);
        }
        let count = (entries.len() / self.width).try_into().map_err(|_| WriteError::TooManyNames)?;
        Ok(NumberedNames { numbers, count, entries, added })
    }
}

impl NumberedNames {
    pub fn number(&self, provisional: u32) -> u16 {
        provisional.checked_sub(PROVISIONAL).map_or(provisional as u16, |index| self.numbers[index as usize])
    }

    pub fn file(&self, mut header: [u8; HEADER_BYTES], stamp: [u8; 4]) -> Vec<u8> {
        header[8..10].copy_from_slice(&self.count.to_le_bytes());
        header[STAMP].copy_from_slice(&stamp);
        [&header, &self.entries[..]].concat()
    }
}

/// The name in Latin-1, with room for the closing NUL. Readers drop the spaces before that.
fn fitted(name: &str, width: usize, losses: &mut Losses) -> String {
    let latin1 = |letter| if ('\u{1}'..='\u{ff}').contains(&letter) { letter } else { '?' };
    let fitted: String = name.chars().take(width - 1).map(latin1).collect();
    losses.note(Loss::LettersButLatin1, !name.starts_with(&fitted));
    losses.note(Loss::EndsOfNames, fitted.trim_end().chars().count() < name.chars().count());
    fitted.trim_end().to_owned()
}
