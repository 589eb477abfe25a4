//! Discs that can never be flipped put a ceiling on the other side's score.

use super::game::{Board, ENDS, Game, RIM, SIDES};

const LEFT: u64 = 0x0101_0101_0101_0101;

/// A score that the mover cannot beat, if stable discs show one that is at most `alpha`.
#[inline(always)]
pub(super) fn ceiling<G: Game>(game: G, board: Board, alpha: i32) -> Option<i32> {
    // Counting is wasted unless the other side has discs to spare, and a corner to anchor them.
    let spare = board.other.count_ones() as i32 - (65 - alpha) / 2;
    let empties = game.empties(board).count_ones() as i32;
    if !G::STANDARD
        || 4 * spare < 4 * empties + 1
        || alpha < 2 * empties - 8
        || board.other & game.corners() == 0
    {
        return None;
    }
    let ceiling = 64 - 2 * stable_discs(board.other, board.own | board.other).count_ones() as i32;
    (ceiling <= alpha).then_some(ceiling)
}

/// A disc is stable if each line through it is full, or has the rim or a stable friend beside it.
#[inline(always)]
fn stable_discs(discs: u64, filled: u64) -> u64 {
    let [across, down, falling, rising] = full_lines(filled);
    let safe = [(1, across | SIDES), (8, down | ENDS), (9, falling | RIM), (7, rising | RIM)];
    let mut stable = 0;
    loop {
        let mut next = discs;
        // A shift that wraps round the board lands on the rim, which is safe anyway.
        for (step, safe) in safe {
            next &= safe | stable << step | stable >> step;
        }
        if next == stable {
            return stable;
        }
        stable = next;
    }
}

/// The squares whose whole line is filled, along each axis.
#[inline(always)]
fn full_lines(filled: u64) -> [u64; 4] {
    let mut rows = filled;
    let mut columns = filled;
    let mut falling = !filled;
    let mut rising = !filled;
    for distance in [1, 2, 4] {
        rows &= rows >> distance;
        columns &= columns.rotate_left(8 * distance);
        // Spread the empty squares both ways along the diagonals.
        let left = LEFT * (0xff >> distance);
        let right = LEFT * (0xff << distance & 0xff);
        falling |= (falling & left) << (9 * distance) | (falling & right) >> (9 * distance);
        rising |= (rising & right) << (7 * distance) | (rising & left) >> (7 * distance);
    }
    [(rows & LEFT) * 0xff, columns, !falling, !rising]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::random_game;
    use crate::rules::{Player, Rules};

    #[test]
    fn stable_discs_stay_to_the_end_of_the_game() {
        for seed in 0..300 {
            let mut stable = 0;
            let mut discs = 0;
            for position in random_game(Rules::REVERSI, seed) {
                discs = position.pieces(Player::X).to_bits();
                assert_eq!(stable & !discs, 0, "{position:?}");
                stable |= stable_discs(discs, discs | position.pieces(Player::O).to_bits());
            }
            assert_eq!(stable & !discs, 0);
        }
    }

    #[test]
    fn stability_spreads_from_a_corner_and_along_full_lines() {
        assert_eq!(stable_discs(0x0100_0307, 0x0100_0307), 0x0307);
        assert_eq!(stable_discs(0x18, 0xff), 0x18);
        assert_eq!(stable_discs(1 << 27, u64::MAX), 1 << 27);
        assert_eq!(stable_discs(1 << 27, u64::MAX >> 1), 0);
    }
}
