//! When two records are the same game.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::interpret::Replay;
use crate::program::{Pattern, Program};
use crate::rules::{Move, State, Symmetry};

/// What makes one game a repeat of another. The board may be turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Duplicates {
    /// The same players, event, date, start and moves.
    Games,
    /// The same start and moves.
    Moves,
}

/// 128 bits, so that no archive is large enough for two games to share one by chance.
pub(crate) type Fingerprint = [u64; 2];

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
        let tags = match self {
            Duplicates::Games => &["black", "white", "event", "date"][..],
            Duplicates::Moves => &[],
        };
        let values: Vec<&str> =
            tags.iter().map(|name| program.tags.get(name).unwrap_or_default().trim()).collect();
        let mut hasher = DefaultHasher::new();
        (rules, start.mover(), least, values).hash(&mut hasher);
        let first = hasher.finish();
        hasher.write_u8(1);
        [first, hasher.finish()]
    }
}
