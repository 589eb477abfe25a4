//! The kernels in plain integer arithmetic, for every processor.

use super::{FLIPPABLE, RAYS, STEPS};

#[inline]
pub(crate) fn flips(own: u64, other: u64, square: u32) -> u64 {
    let rays = &RAYS[square as usize % 64];
    let mut flipped = 0;
    // A run of the opponent's discs stops at the nearest other square, and flips if that one is ours.
    for ray in rays.up {
        let stops = ray & !other;
        let anchor = stops & stops.wrapping_neg() & own;
        flipped |= anchor.saturating_sub(1) & ray;
    }
    for ray in rays.down {
        let stops = ray & !other;
        let anchor = (1 << 63 >> (stops | 1).leading_zeros()) & stops & own;
        flipped |= (anchor.wrapping_neg() << 1) & ray;
    }
    flipped
}

#[inline]
pub(crate) fn moves(own: u64, other: u64) -> u64 {
    let mut beyond_runs = 0;
    for (step, flippable) in STEPS.into_iter().zip(FLIPPABLE) {
        let discs = other & flippable;
        let mut up = discs & own << step;
        let mut down = discs & own >> step;
        for _ in 1..6 {
            up |= discs & up << step;
            down |= discs & down >> step;
        }
        beyond_runs |= up << step | down >> step;
    }
    beyond_runs & !(own | other)
}
