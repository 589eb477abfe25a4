//! When two records are the same game.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::interpret::Replay;
use crate::rules::{Move, Player, Rules, Square, State};
use crate::syntax::Program;

/// 128 bits, so that no archive is large enough for two games to share one by chance.
pub(crate) type Fingerprint = [u64; 2];

/// Equal for games with the same start, moves and `tags`, however the board is turned or mirrored.
pub(crate) fn fingerprint(program: &Program, replay: &Replay, tags: &[&str]) -> Fingerprint {
    let (rules, start) = (program.rules, program.start());
    let seen_through = |symmetry: Symmetry| {
        let image = move |square| symmetry.apply(square, rules);
        let pieces = [Player::X, Player::O].map(|player| {
            let mut squares: Vec<_> = start.pieces(player).squares().map(image).collect();
            squares.sort_unstable();
            squares
        });
        (pieces, replay.moves().filter_map(Move::square).map(image).collect::<Vec<_>>())
    };
    let least = Symmetry::all_of(rules).map(seen_through).min();
    let values: Vec<&str> =
        tags.iter().map(|name| program.tags.get(name).unwrap_or_default().trim()).collect();
    let mut hasher = DefaultHasher::new();
    (rules, start.mover(), least, values).hash(&mut hasher);
    let first = hasher.finish();
    hasher.write_u8(1);
    [first, hasher.finish()]
}

#[derive(Clone, Copy)]
struct Symmetry {
    mirrors: bool,
    upends: bool,
    transposes: bool,
}

impl Symmetry {
    fn all_of(rules: Rules) -> impl Iterator<Item = Symmetry> {
        let count = match rules.columns() == rules.rows() {
            _ if rules.discs_fall() => 2,
            true => 8,
            false => 4,
        };
        (0..count).map(|bits| Symmetry {
            mirrors: bits & 1 != 0,
            upends: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    fn apply(self, square: Square, rules: Rules) -> [u8; 2] {
        let column = if self.mirrors { rules.columns() - 1 - square.column() } else { square.column() };
        let row = if self.upends { rules.rows() - 1 - square.row() } else { square.row() };
        if self.transposes { [column, row] } else { [row, column] }
    }
}
