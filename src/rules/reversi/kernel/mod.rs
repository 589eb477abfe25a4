//! Reversi's two inner loops on an 8x8 bitboard, with AVX2 chosen at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod dispatch;
mod last_flip;
#[cfg(target_arch = "x86_64")]
mod pext;
mod portable;

use crate::rules::{DIRECTIONS, Size, Square};

#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch::Avx2;
pub(crate) use dispatch::{Kernel, Portable, with_fastest_kernel};

/// How far one step moves a bit along each axis: across, down, and the two diagonals.
const STEPS: [u32; 4] = [1, 8, 9, 7];

/// Only a disc off the side edges can be flipped along an axis that changes column.
const FLIPPABLE: [u64; 4] = [0x7e7e_7e7e_7e7e_7e7e, u64::MAX, 0x7e7e_7e7e_7e7e_7e7e, 0x7e7e_7e7e_7e7e_7e7e];

/// The squares seen from one square along each axis, towards higher bits and towards lower ones.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Rays {
    up: [u64; 4],
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let square = index / 4;
        let axis = index % 4;
        rays[square].up[axis] = ray(square as u32, DIRECTIONS[axis]);
        rays[square].down[axis] = ray(square as u32, DIRECTIONS[axis + 4]);
        index += 1;
    }
    rays
};

const fn ray(from: u32, direction: (i8, i8)) -> u64 {
    let mut bits = 0;
    let mut at = Square::from_bit_index(from).step(direction);
    while Size::square(8).contains(at) {
        bits |= 1 << at.bit_index();
        at = at.step(direction);
    }
    bits
}

/// The discs that `own` turns over by playing on the square with this bit index.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn flips(own: u64, other: u64, square: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { avx2::flips(own, other, square) };
    }
    portable::flips(own, other, square)
}

/// The empty squares of an 8x8 board where `own` would flip something.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn moves(own: u64, other: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { avx2::moves(own, other) };
    }
    portable::moves(own, other)
}

/// The indexes of the set bits, lowest first.
#[inline]
pub(crate) fn bit_indexes(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        index
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::seeded;
    use crate::rules::{Grid, reversi};

    proptest! {
            #![proptest_config(seeded(3000))]

            #[test]
            fn every_path_gives_the_same_answers(colours: u64, filled: [u64; 2], sparse: bool) {
                let filled = filled[0] | if sparse { 0 } else { filled[1] };
    let own = filled & colours;
    let other = filled & !colours;
                let grids = [own, other].map(Grid::from_bits);
                let empty = Grid::full(Size::square(8)) - grids[0] - grids[1];

                let legal = reversi::placements(&grids[0], &grids[1], empty).to_bits();
                prop_assert_eq!([moves(own, other), portable::moves(own, other)], [legal; 2]);
                for square in bit_indexes(!filled) {
                    let flipped = reversi::flips(&grids[0], &grids[1], Square::from_bit_index(square)).to_bits();
                    prop_assert_eq!([flips(own, other, square), portable::flips(own, other, square)], [flipped; 2]);
                    prop_assert_eq!(with_fastest_kernel!(or_pext, |kernel| kernel.next_flips(own, other, !filled, square)), flipped);
                }
            }

            #[test]
            fn the_last_flip_count_is_that_of_the_flips(colours: u64, square in 0..64u32) {
    let own = colours & !(1 << square);
    let other = !colours & !(1 << square);
                let fastest = with_fastest_kernel!(or_pext, |kernel| kernel.last_flip_count(own, square));
                prop_assert_eq!([last_flip::count(own, square), fastest], [portable::flips(own, other, square).count_ones(); 2]);
            }
        }
}
