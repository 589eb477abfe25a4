//! The files beside a WTHOR archive that name its players and events.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use super::HEADER_BYTES;
use super::reader::{OWN_STAMP_END, SET_STAMP, STAMP, UNKNOWN_NAME};
use crate::formats::{Siblings, extension, without_extension};
use crate::language::{EVENT_LETTERS, FileFlaw, PLAYER_LETTERS, RawFault};
use crate::text::Span;

#[derive(Debug)]
pub(crate) struct NameFile {
    /// As it is on disk, with its header.
    pub bytes: Vec<u8>,
    pub names: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NameFiles {
    pub players: Option<Arc<NameFile>>,
    pub events: Option<Arc<NameFile>>,
}

/// A folder of many archives is listed once, and the name files that they share are read once.
#[derive(Default)]
pub(crate) struct NameCache {
    /// For each folder or zip file, its WTHOR files by stem and extension in lower case.
    listings: HashMap<String, HashMap<(String, String), Vec<String>>>,
    /// By place and name. Those that only one archive uses are not kept.
    shared: HashMap<(String, String), Arc<NameFile>>,
}

/// More shared files than this are read again, so that memory does not grow with the archive.
const MOST_KEPT: usize = 8;

impl NameCache {
    /// Also gives the name of a file that `convert` wrote with another archive than the one with this `stamp`.
    pub(super) fn names_of(
        &mut self,
        archive: &str,
        stamp: [u8; 4],
        siblings: &mut Siblings,
    ) -> Result<(NameFiles, Option<String>), RawFault> {
        let mut stale = None;
        let mut read = |extension, width| -> Result<_, RawFault> {
            let Some((file, is_own)) = self.choose(archive, extension, siblings) else { return Ok(None) };
            let key = (siblings.place().0.into_owned(), file);
            if let Some(names) = self.shared.get(&key) {
                return Ok(Some(Arc::clone(names)));
            }
            let unreadable = |error: io::Error| {
                FileFlaw::UnreadableNames { file: key.1.clone(), error: error.into() }.at(Span::default())
            };
            let names = Arc::new(self.read(&key.1, extension, width, siblings).map_err(unreadable)?);
            if !is_own {
                self.shared.retain({
                    let has_room = self.shared.len() < MOST_KEPT;
                    move |_, _| has_room
                });
                self.shared.insert(key, Arc::clone(&names));
            } else if names.stamp()[3] == OWN_STAMP_END && names.stamp() != stamp {
                stale = Some(key.1);
            }
            Ok(Some(names))
        };
        Ok((
            NameFiles { players: read("jou", PLAYER_LETTERS + 1)?, events: read("trn", EVENT_LETTERS + 1)? },
            stale,
        ))
    }

    /// Reads a name file whose entries have `width` bytes. Those that were written without the federation's
    /// file at hand take their names from it, if it is there now.
    pub fn read(
        &mut self,
        file: &str,
        kind: &str,
        width: usize,
        siblings: &mut Siblings,
    ) -> io::Result<NameFile> {
        let mut own = NameFile::read(siblings, file, width)?;
        let entries = own.bytes.get(HEADER_BYTES..).unwrap_or_default().chunks(width);
        let unknown: Vec<usize> = entries
            .enumerate()
            .filter(|(_, entry)| entry.starts_with(UNKNOWN_NAME))
            .map(|(number, _)| number)
            .collect();
        if !unknown.is_empty()
            && let Some((shared, _)) = self.choose("WTHOR.wtb", kind, siblings)
        {
            let shared = NameFile::read(siblings, &shared, width)?;
            for number in unknown {
                own.names[number] = shared.name(number as u16).to_owned();
            }
        }
        Ok(own)
    }

    /// The archive's own name file, or else its set's, or else the federation's. Also whether it is its own.
    pub fn choose(&mut self, archive: &str, wanted: &str, siblings: &mut Siblings) -> Option<(String, bool)> {
        let (place, folder) = siblings.place();
        let folder = folder.to_owned();
        let listing = self.listings.entry(place.into_owned()).or_insert_with(|| {
            let mut listing = HashMap::<_, Vec<_>>::new();
            for name in
                siblings.names(|name| matches!(extension(name).as_deref(), Some("wtb" | "jou" | "trn")))
            {
                let key = (without_extension(&name).to_lowercase(), extension(&name).unwrap_or_default());
                listing.entry(key).or_default().push(name);
            }
            listing
        });
        let find = |stem: &str, extension: &str| {
            listing.get(&(format!("{folder}{stem}").to_lowercase(), extension.to_owned()))
        };
        let own = without_extension(archive.rsplit(['/', '\\']).next().unwrap_or(archive));
        // `PLAYOK_2023` is of the set `PLAYOK`, unless that is an archive too and the names are only its.
        let set = own.trim_end_matches(|mark: char| mark.is_ascii_digit() || "_- ".contains(mark));
        let mut is_shared = |file: &String| {
            siblings.read(file, HEADER_BYTES as u64).is_ok_and(|header| header.get(STAMP) == Some(&SET_STAMP))
        };
        let set = Some(set).filter(|set| own.len() - set.len() > 1).filter(|set| {
            find(set, "wtb").is_none()
                || find(set, wanted).is_some_and(|files| files.iter().any(&mut is_shared))
        });
        let (stem, files) = [Some(own), set, Some("wthor"), Some("wth")]
            .into_iter()
            .flatten()
            .find_map(|stem| Some((stem, find(stem, wanted)?)))?;
        // This is the one that `convert` writes, so an older one in another letter case must not hide it.
        let written = format!("{folder}{own}.{wanted}");
        Some((files.iter().min_by_key(|&file| (*file != written, file))?.clone(), stem == own))
    }
}

impl NameFile {
    /// Each entry has `width` bytes of Latin-1.
    fn read(siblings: &mut Siblings, file: &str, width: usize) -> io::Result<NameFile> {
        let bytes = siblings.read(file, (HEADER_BYTES + (width << 16)) as u64)?;
        let name = |entry: &[u8]| {
            let written = entry.split(|&byte| byte == 0).next().unwrap_or(entry);
            encoding_rs::mem::decode_latin1(written).trim_end().to_owned()
        };
        Ok(NameFile {
            names: bytes.get(HEADER_BYTES..).unwrap_or_default().chunks(width).map(name).collect(),
            bytes,
        })
    }

    pub fn stamp(&self) -> [u8; 4] {
        self.bytes.get(STAMP).and_then(|stamp| stamp.try_into().ok()).unwrap_or_default()
    }

    pub fn name(&self, number: u16) -> &str {
        self.names.get(usize::from(number)).map_or("", String::as_str)
    }
}
