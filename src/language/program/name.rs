//! Whether two names are the same player's, or the same event's.
//!
//! They are if they have the same words, in any letter case, and in any order unless one has a digit.
//! WTHOR has little room for a name, so a name is also the same as what WTHOR would store of it. Selecting,
//! dropping repeats, counting and writing all ask here.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// How many letters WTHOR keeps.
pub(crate) const PLAYER_LETTERS: usize = 19;
pub(crate) const EVENT_LETTERS: usize = 25;

/// A name of more parts than this is tried only in the order written.
const MOST_PARTS_TURNED: usize = 8;

/// In lower case, and sorted where the order means nothing.
type Words = Vec<String>;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// How many letters WTHOR keeps of such a name.
    room: usize,
    words: Words,
    /// What WTHOR would store, where that differs, with each of its parts in turn coming first.
    stored_forms: Vec<Words>,
}

impl Name {
    pub fn new(written: &str, room: usize) -> Name {
        let words = words_of(written);
        let mut orders = vec![written.to_owned()];
        let mut parts: Vec<&str> = written.split([' ', ',']).filter(|part| !part.is_empty()).collect();
        if !fits(written, room) && parts.len() <= MOST_PARTS_TURNED {
            for _ in 0..parts.len() {
                orders.push(parts.join(" "));
                parts.rotate_left(1);
            }
        }
        // A name that is mostly outside Latin-1 is stored as question marks, which could be anybody's.
        let is_legible = |stored: &String| 2 * stored.matches('?').count() < stored.chars().count();
        let stored = orders.iter().map(|order| as_stored(order, room)).filter(is_legible);
        let stored_forms = stored.map(|stored| words_of(&stored)).filter(|form| *form != words).collect();
        Name { room, words, stored_forms }
    }

    /// Whether it names nobody, as `?` does. Such a name is not the same as any other.
    pub fn is_blank(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_same_as(&self, written: &str) -> bool {
        // Nearly every other name fails on its first word, with nothing allocated.
        let is_own = |word: &str| self.forms().flatten().any(|own| own.eq_ignore_ascii_case(word));
        if self.is_blank() || fits(written, self.room) && !split(written).all(is_own) {
            return false;
        }
        let other = Name::new(written, self.room);
        self.forms().any(|form| *form == other.words) || other.stored_forms.contains(&self.words)
    }

    fn forms(&self) -> impl Iterator<Item = &Words> {
        [&self.words].into_iter().chain(&self.stored_forms).filter(|form| !form.is_empty())
    }
}

/// Gives names that are the same one number, without comparing each with every other.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex {
    by_words: HashMap<Digest, usize>,
    by_stored_form: HashMap<Digest, usize>,
}

impl NameIndex {
    /// The number of an earlier name that is the same as this one.
    pub fn find(&self, name: &Name) -> Option<usize> {
        name.forms()
            .find_map(|form| self.by_words.get(&digest(form)))
            .or_else(|| self.by_stored_form.get(&digest(&name.words)))
            .copied()
    }

    /// Where names are the same, the first keeps its number.
    pub fn insert(&mut self, name: &Name, number: usize) {
        self.by_words.entry(digest(&name.words)).or_insert(number);
        for form in name.stored_forms.iter().filter(|form| !form.is_empty()) {
            self.by_stored_form.entry(digest(form)).or_insert(number);
        }
    }

    /// The number of an earlier name that is the same, or else `next`, which this name then takes.
    pub fn find_or_insert(&mut self, name: &Name, next: usize) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.insert(name, next);
            next
        })
    }
}

/// Stands for a name or a game in little room. Two share one only by a 128-bit chance.
pub(crate) type Digest = [u64; 2];

pub(crate) fn digest(value: &impl Hash) -> Digest {
    [0, 1].map(|half: u8| BuildHasherDefault::<DefaultHasher>::default().hash_one((half, value)))
}

/// The name as WTHOR holds it: in Latin-1, and cut after so many letters.
pub(crate) fn as_stored(name: &str, room: usize) -> String {
    let latin1 = |letter| if ('\u{1}'..='\u{ff}').contains(&letter) { letter } else { '?' };
    name.chars().take(room).map(latin1).collect::<String>().trim_end().to_owned()
}

/// `Tastet, Marc` and `marc TASTET` have the same words, and `?` has none.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    if !name.contains(char::is_alphanumeric) {
        return Vec::new();
    }
    let mut words: Words = split(name).map(str::to_lowercase).collect();
    // `Edax 4.5` is not `Edax 5.4`, and `Round 1 Game 2` is not `Round 2 Game 1`.
    if !name.contains(char::is_numeric) {
        words.sort_unstable();
    }
    words
}

/// A question mark may stand for a letter that WTHOR cannot hold, so it is part of its word. So is the
/// sign that tells `Zebra+` from `Zebra`.
fn split(name: &str) -> impl Iterator<Item = &str> {
    name.split(|mark: char| !mark.is_alphanumeric() && !matches!(mark, '?' | '+' | '#'))
        .filter(|word| !word.is_empty())
}

fn fits(name: &str, room: usize) -> bool {
    name.is_ascii() && name.len() <= room
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_and_the_index_agree_in_either_order() {
        let pairs = [
            ("Marc Tastet", "TASTET, Marc", true),
            ("Marc Tastet", "Tastet", false),
            ("Ada Roe", "Ada Roe Jr", false),
            ("Vandenberghe Christopher", "Vandenberghe Christ", true),
            ("Christopher Vandenberghe", "Vandenberghe Christ", true),
            ("Christopher Vandenberghe", "Christiane Vandenberghe", false),
            ("Łukasz Nowak", "Nowak ?ukasz", true),
            ("山田太郎", "????", false),
            ("李 Ada", "Ada", false),
            ("?", "?", false),
            ("Edax 4.5", "edax 4-5", true),
            ("Edax 4.5", "Edax 5.4", false),
            ("Round 1 Game 2", "Round 2 Game 1", false),
            ("Zebra+", "Zebra", false),
        ];
        for (one, other, is_same) in
            pairs.into_iter().flat_map(|(a, b, is_same)| [(a, b, is_same), (b, a, is_same)])
        {
            let name = Name::new(one, PLAYER_LETTERS);
            let mut index = NameIndex::default();
            index.insert(&name, 0);
            let is_found = index.find(&Name::new(other, PLAYER_LETTERS)).is_some();
            assert_eq!([name.is_same_as(other), is_found], [is_same; 2], "{one} and {other}");
        }
    }
}
