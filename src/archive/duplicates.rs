//! When two records are the same game.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::condition::words_of;
use crate::interpret::Replay;
use crate::program::{Date, Pattern, Program};
use crate::rules::{Move, State, Symmetry};

/// What makes one game a repeat of another. The board may be turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Duplicates {
    /// The same players, event, date, start and moves. Names may differ in letter case and word order,
    /// and dates in how much they say.
    Games,
    /// The same start and moves.
    Moves,
}

/// 128 bits, so that no archive is large enough for two games to share one by chance.
type Digest = [u64; 2];

/// All that is compared of a game.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(Digest, Date);

/// The games that have been kept, with their names.
#[derive(Default)]
pub(crate) struct Originals(BTreeMap<(Digest, Date), String>);

impl Originals {
    /// The name of an earlier game that this one repeats. Otherwise it is remembered.
    pub fn first_of(&mut self, Fingerprint(digest, date): Fingerprint, name: &str) -> Option<String> {
        let coarser = date.coarser().into_iter().find_map(|date| self.0.get(&(digest, date)));
        let first = coarser
            .or_else(|| {
                self.0.range((digest, date)..=(digest, date.last_finer())).next().map(|(_, name)| name)
            })
            .cloned();
        if first.is_none() {
            self.0.insert((digest, date), name.to_owned());
        }
        first
    }
}

impl Duplicates {
    pub(super) fn fingerprint(self, program: &Program, replay: &Replay) -> Fingerprint {
        let (rules, start) = (program.rules, program.start());
        let seen_through = |&symmetry: &Symmetry| {
            let pieces = start.transformed(symmetry).map(|start| Pattern::of(&start).pieces);
            let squares =
                replay.moves().filter_map(Move::square).map(|square| symmetry.image(square, rules.size()));
            (pieces, squares.collect::<Vec<_>>())
        };
        let least = rules.symmetries().iter().map(seen_through).min();
        let tag = |name| program.tags.get(name).filter(|_| self == Duplicates::Games).unwrap_or_default();
        let date = Date::parse(tag("date")).map(|(date, _)| date);
        let values =
            [tag("black"), tag("white"), tag("event"), if date.is_some() { "" } else { tag("date") }]
                .map(words_of);
        let mut hasher = DefaultHasher::new();
        (rules, start.mover(), least, values).hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(1);
        Fingerprint([first, hasher.finish()], date.unwrap_or_default())
    }
}
