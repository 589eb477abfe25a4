//! The kernels with the four axes in the four lanes of a vector.

use std::arch::x86_64::*;

use super::{FLIPPABLE, RAYS, STEPS};

#[inline]
#[target_feature(enable = "avx2")]
fn lanes(words: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(words[0] as i64, words[1] as i64, words[2] as i64, words[3] as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps(count: u32) -> __m256i {
    let step = |axis: usize| u64::from(STEPS[axis] * count);
    lanes([step(0), step(1), step(2), step(3)])
}

#[inline]
#[target_feature(enable = "avx2")]
fn union_of_lanes(vector: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
pub(crate) fn flips(own: u64, other: u64, square: u32) -> u64 {
    let own = _mm256_set1_epi64x(own as i64);
    let other = _mm256_set1_epi64x(other as i64);
    let rays = &RAYS[square as usize % 64];

    // Upwards, subtracting one marks the ray before its first stop, and clears that.
    let ray = lanes(rays.up);
    let before = _mm256_add_epi64(_mm256_andnot_si256(other, ray), _mm256_set1_epi64x(-1));
    let anchor = _mm256_andnot_si256(before, _mm256_and_si256(own, ray));
    let unanchored = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
    let up = _mm256_andnot_si256(unanchored, _mm256_and_si256(before, _mm256_and_si256(other, ray)));

    // Downwards there is no such borrow, so each stop casts a shadow over the squares past it.
    // The first stop is the highest, so it is the mover's if the mover's stops are the greater number.
    let ray = lanes(rays.down);
    let stops = _mm256_andnot_si256(other, ray);
    let anchored = _mm256_cmpgt_epi64(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, stops));
    let near = _mm256_or_si256(_mm256_srlv_epi64(stops, steps(1)), _mm256_srlv_epi64(stops, steps(2)));
    let far = _mm256_or_si256(_mm256_srlv_epi64(near, steps(2)), _mm256_srlv_epi64(near, steps(4)));
    let discs = _mm256_andnot_si256(near, _mm256_and_si256(anchored, _mm256_and_si256(other, ray)));

    union_of_lanes(_mm256_or_si256(up, _mm256_andnot_si256(far, discs)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(crate) fn moves(own: u64, other: u64) -> u64 {
    let one = steps(1);
    let two = steps(2);
    let movers = _mm256_set1_epi64x(own as i64);
    let discs = _mm256_and_si256(_mm256_set1_epi64x(other as i64), lanes(FLIPPABLE));

    let mut up = _mm256_and_si256(discs, _mm256_sllv_epi64(movers, one));
    let mut down = _mm256_and_si256(discs, _mm256_srlv_epi64(movers, one));
    up = _mm256_or_si256(up, _mm256_and_si256(discs, _mm256_sllv_epi64(up, one)));
    down = _mm256_or_si256(down, _mm256_and_si256(discs, _mm256_srlv_epi64(down, one)));

    // Runs are at most six long, and grow two discs at a time from here.
    let pairs_up = _mm256_and_si256(discs, _mm256_sllv_epi64(discs, one));
    let pairs_down = _mm256_srlv_epi64(pairs_up, one);
    for _ in 0..2 {
        up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, two)));
        down = _mm256_or_si256(down, _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, two)));
    }
    union_of_lanes(_mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one))) & !(own | other)
}
