//! The list of an archive's games, which can be searched by name. It holds no moves.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use serde::Serialize;

use crate::language::words_of;
use crate::picture::IndexEntry;

/// With these, a list takes no more than about 200 MiB.
pub(super) const MOST_GAMES: usize = 2_000_000;
const MOST_TEXT_BYTES: usize = 64 << 20;
/// What a text takes beyond its letters.
const BYTES_A_TEXT: usize = 48;

#[derive(Default)]
pub(super) struct GameList {
    games: Vec<ListedGame>,
    /// Names repeat from game to game, so each is held once.
    texts: Vec<Box<str>>,
    places: HashTable<u32>,
    hasher: RandomState,
    text_bytes: usize,
}

/// Its texts are indexes into those of the list.
struct ListedGame {
    file: u32,
    number: u32,
    /// Black, White, the title and the event.
    names: [u32; 4],
    date: u32,
    result: u32,
    fault: u32,
}

/// A game on its way into the list.
pub(super) struct FoundGame {
    pub file: String,
    pub number: u64,
    pub entry: IndexEntry,
    /// What is wrong with it, if anything.
    pub fault: String,
}

/// A row of the list on the page.
#[derive(Serialize)]
pub(super) struct GameRow {
    /// Its place in the whole list, from 0.
    index: usize,
    black: String,
    white: String,
    title: String,
    event: String,
    date: String,
    result: String,
    fault: String,
}

impl GameList {
    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn is_full(&self) -> bool {
        self.games.len() >= MOST_GAMES || self.text_bytes >= MOST_TEXT_BYTES
    }

    pub fn add(&mut self, FoundGame { file, number, entry, fault }: FoundGame) {
        let game = ListedGame {
            file: self.index_of(file),
            number: number as u32,
            names: [entry.black, entry.white, entry.title, entry.event].map(|name| self.index_of(name)),
            date: self.index_of(entry.date),
            result: self.index_of(entry.result),
            fault: self.index_of(fault),
        };
        self.games.push(game);
    }

    fn index_of(&mut self, text: String) -> u32 {
        let GameList { texts, places, hasher, .. } = self;
        let text_at = |&place: &u32| &*texts[place as usize];
        let entry = places.entry(
            hasher.hash_one(&*text),
            |place| text_at(place) == text,
            |place| hasher.hash_one(text_at(place)),
        );
        let place = *entry.or_insert(texts.len() as u32).get();
        if place as usize == texts.len() {
            self.text_bytes += text.len() + BYTES_A_TEXT;
            texts.push(text.into());
        }
        place
    }

    /// The file of the game at this place in the list, and its number there.
    pub fn source_of(&self, index: usize) -> Option<(&str, u64)> {
        self.games.get(index).map(|game| (&*self.texts[game.file as usize], game.number.into()))
    }

    /// The places of the games that have each word of `search` in a player's name, their title or their event.
    pub fn matching(&self, search: &str) -> impl Iterator<Item = usize> {
        const MOST_WORDS: usize = 8;
        let has_word =
            |word: &String| self.texts.iter().map(|text| text.to_lowercase().contains(word)).collect();
        let words: Vec<Vec<bool>> = words_of(search).iter().take(MOST_WORDS).map(has_word).collect();
        (0..self.games.len()).filter(move |&index| {
            words.iter().all(|is_in| self.games[index].names.iter().any(|&name| is_in[name as usize]))
        })
    }

    pub fn row(&self, index: usize) -> GameRow {
        let game = &self.games[index];
        let text = |place: u32| self.texts[place as usize].to_string();
        let [black, white, title, event] = game.names.map(text);
        GameRow {
            index,
            black,
            white,
            title,
            event,
            date: text(game.date),
            result: text(game.result),
            fault: text(game.fault),
        }
    }
}
