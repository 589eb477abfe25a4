//! Counting move sequences, to compare the rules with published numbers.

use super::budget::{SearchBudget, Stopped};
use crate::rules::kernel::{Kernel, bit_indexes, with_fastest_kernel};
use crate::rules::{Bitboard, Move, Position, State};

/// How many sequences of `depth` plies start here, or `None` if the count was cut off. A pass is a
/// ply, and a game that ends earlier counts once.
pub(crate) fn perft(position: &Position, depth: u32, budget: &mut SearchBudget) -> Option<u64> {
    let mut walk = Walk(budget);
    let count = match Bitboard::of(position) {
        Some(Bitboard { own, other, board, .. }) => {
            with_fastest_kernel!(|kernel| walk.bitboards(kernel, own, other, board, depth))
        }
        None => walk.positions(position, depth),
    };
    count.ok()
}

/// The same, with the count after each first move.
pub(crate) fn divided_perft(
    position: &Position,
    depth: u32,
    budget: &mut SearchBudget,
) -> Option<(u64, Vec<(Move, u64)>)> {
    if depth == 0 || position.is_over() {
        return Some((1, Vec::new()));
    }
    let share = |first| Some((first, perft(&position.play(first).ok()?, depth - 1, budget)?));
    let shares: Vec<_> = position.legal_moves().into_iter().map(share).collect::<Option<_>>()?;
    Some((shares.iter().map(|&(_, count)| count).sum(), shares))
}

struct Walk<'a>(&'a mut SearchBudget);

impl Walk<'_> {
    fn positions(&mut self, position: &Position, depth: u32) -> Result<u64, Stopped> {
        self.0.count(1)?;
        match depth {
            0 => Ok(1),
            1 => Ok(position.placements().count().max(1) as u64),
            _ if position.can_place() => {
                let children = position.placements().filter_map(|square| position.placed(square));
                children.map(|child| self.positions(&child, depth - 1)).sum()
            }
            _ => position.passed().map_or(Ok(1), |passed| self.positions(&passed, depth - 1)),
        }
    }

    fn bitboards(
        &mut self,
        kernel: impl Kernel,
        own: u64,
        other: u64,
        board: u64,
        depth: u32,
    ) -> Result<u64, Stopped> {
        kernel.enter(
            #[inline(always)]
            move || {
                self.0.count(1)?;
                let moves = kernel.moves(own, other) & board;
                if depth == 0 || moves == 0 && kernel.moves(other, own) & board == 0 {
                    return Ok(1);
                }
                if moves == 0 {
                    return self.bitboards(kernel, other, own, board, depth - 1);
                }
                let mut count = 0;
                for square in bit_indexes(moves) {
                    let flipped = kernel.flips(own, other, square);
                    let (own, other) = (other ^ flipped, own | flipped | 1 << square);
                    count += match depth {
                        // With no move, the last ply is a pass or the game is over: one either way.
                        2 => u64::from((kernel.moves(own, other) & board).count_ones().max(1)),
                        _ => self.bitboards(kernel, own, other, board, depth - 1)?,
                    };
                }
                Ok(count)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::kernel::Portable;
    use crate::rules::testing::random_game;
    use crate::rules::{Rules, Size, Variant};

    fn count(rules: Rules, depth: u32) -> Option<u64> {
        perft(&rules.start(), depth, &mut SearchBudget::unlimited())
    }

    fn reversi(columns: u8, rows: u8) -> Rules {
        Rules::sized(Variant::Reversi, Size { columns, rows }).unwrap()
    }

    #[test]
    fn gives_the_known_counts() {
        assert_eq!(
            [0, 1, 2, 3].map(|depth| count(Rules::REVERSI, depth)),
            [Some(1), Some(4), Some(12), Some(56)]
        );
        assert_eq!(count(Rules::REVERSI, 10), Some(24_571_284));
        assert_eq!(count(reversi(6, 6), 9), Some(2_114_912));
        assert_eq!(count(Rules::usual(Variant::TicTacToe), u32::MAX), Some(255_168));
    }

    #[test]
    fn bitboards_and_positions_agree_through_passes_and_endings() {
        let mut budget = SearchBudget::unlimited();
        let mut walk = Walk(&mut budget);
        for position in (0..10).flat_map(|seed| random_game(reversi(5, 4), seed)) {
            let Bitboard { own, other, board, .. } = Bitboard::of(&position).unwrap();
            let expected = walk.positions(&position, 4);
            assert_eq!(perft(&position, 4, &mut SearchBudget::unlimited()), expected.ok());
            assert_eq!(walk.bitboards(Portable, own, other, board, 4), expected);
        }
    }

    #[test]
    fn a_cancelled_count_has_no_answer() {
        let limits = crate::search::Limits::default();
        limits.cancel.cancel();
        for rules in [Rules::REVERSI, Rules::usual(Variant::Gomoku)] {
            assert_eq!(perft(&rules.start(), 30, &mut limits.budget()), None);
        }
    }
}
