//! The other sizes and the set-up positions that `--vary` tries.

use super::coverage::{Candidate, FeatureKind};
use crate::engine::Trial;
use crate::rules::{Rules, Size, Variant};

/// A set-up position is so many plies before the case that its game was chosen for, at most.
const PLIES_FROM_A_SET_UP: usize = 3;

/// The same game on other boards: wider, taller, smaller and larger.
pub(super) fn other_sizes(rules: Rules) -> Vec<Rules> {
    let sizes: &[(u8, u8)] = match rules.variant() {
        // Programs do not agree on where the first discs stand when a side is odd.
        Variant::Reversi => &[(8, 8), (8, 6), (6, 8), (6, 6), (4, 4), (10, 10)],
        Variant::TicTacToe => &[(3, 3), (4, 3), (3, 4), (4, 4), (5, 5)],
        Variant::Gomoku | Variant::Renju => &[(10, 7), (7, 10), (9, 9), (6, 6)],
        Variant::ConnectFour => &[(7, 6), (5, 7), (9, 5), (6, 6), (4, 4), (8, 7)],
    };
    let sized =
        sizes.iter().filter_map(|&(columns, rows)| Rules::sized(rules.variant(), Size { columns, rows }));
    sized
        .map(|other| other.with_options_of(Some(rules)))
        .filter(|other| other.size() != rules.size())
        .collect()
}

/// The ends of some of `games`, each from a position that is set up.
pub(super) fn set_ups(games: &[Candidate], most: usize) -> Vec<Candidate> {
    let spread = games.iter().step_by(games.len().div_ceil(most).max(1));
    let set_up = |(number, game): (usize, &Candidate)| {
        let &(plies, _) = game.features.iter().min_by_key(|(_, (kind, _))| *kind)?;
        let cut = plies.checked_sub(1 + number % PLIES_FROM_A_SET_UP).filter(|&cut| cut > 0)?;
        // A board cannot show that a side has just passed.
        let start = game.trial.positions().nth(cut).filter(|start| start.passes() == 0)?;
        Some(Candidate {
            trial: Trial::legal(start, game.trial.moves[cut..plies].to_vec()),
            features: vec![(plies - cut, (FeatureKind::SetUp, (number as u32).to_le_bytes()))],
        })
    };
    spread.enumerate().filter_map(set_up).collect()
}
