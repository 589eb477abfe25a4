//! The network's arithmetic in AVX2, which gives the same bits as the portable code. The compiler does not
//! find these vectors by itself.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::inputs::{Inputs, ROWS, RowValues};
use super::layers::{DISCS_A_UNIT, Head, Network, SCALE, WIDTH};

#[target_feature(enable = "avx2,popcnt")]
pub fn evaluate(network: &Network, inputs: &Inputs) -> f32 {
    let zero = _mm256_setzero_si256();
    let mut all_views = [zero; 2];
    let rows = inputs.rows_with(
        |values, squares| read::<48, 3>(values, squares),
        |values, squares| read::<16, 1>(values, squares),
    );
    for rows in &rows {
        let mut sums = [zero; 2];
        for &row in rows {
            let halves: [__m128i; 2] = cast(network.rows[(row as usize).min(ROWS - 1)]);
            for (sum, half) in sums.iter_mut().zip(halves) {
                *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(half));
            }
        }
        for (all, sum) in all_views.iter_mut().zip(sums) {
            *all = _mm256_add_epi16(*all, _mm256_max_epi16(sum, zero));
        }
    }
    let mut features = [_mm256_setzero_ps(); 4];
    for (features, eight) in features.iter_mut().zip(cast::<_, [__m128i; 4]>(all_views)) {
        *features =
            _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(eight)), _mm256_set1_ps(1.0 / SCALE));
    }
    DISCS_A_UNIT * output(&network.heads[Head::index(inputs.empties())], features)
}

#[inline]
#[target_feature(enable = "avx2")]
fn read<const CODES: usize, const VECTORS: usize>(values: &RowValues<CODES>, squares: u64) -> [u16; CODES] {
    let mut codes = [_mm256_setzero_si256(); VECTORS];
    for (values, row) in values.0.iter().zip(squares.to_le_bytes()) {
        for (codes, &values) in codes.iter_mut().zip(values[usize::from(row)].as_chunks::<16>().0) {
            *codes = _mm256_add_epi16(*codes, cast(values));
        }
    }
    // This keeps the compiler from taking the vectors apart, and adding their lanes one by one.
    let codes = std::hint::black_box(codes);
    bytemuck::cast_slice(&codes).try_into().expect("the vectors hold just so many codes")
}

#[inline]
#[target_feature(enable = "avx2")]
fn output(head: &Head, features: [__m256; 4]) -> f32 {
    let zero = _mm256_setzero_ps();
    let each_feature: [f32; WIDTH] = std::hint::black_box(cast(features));
    let mut sums: [[__m256; 2]; 4] = [cast(head.hidden_biases), [zero; 2], [zero; 2], [zero; 2]];
    for first in (0..WIDTH).step_by(4) {
        for (part, sums) in sums.iter_mut().enumerate() {
            let feature = _mm256_set1_ps(each_feature[first + part]);
            for (sum, weights) in
                sums.iter_mut().zip(cast::<_, [__m256; 2]>(head.hidden_weights[first + part]))
            {
                *sum = _mm256_add_ps(*sum, _mm256_mul_ps(feature, weights));
            }
        }
    }
    let mut lanes = zero;
    for (features, weights) in features.into_iter().zip(cast::<_, [__m256; 4]>(head.direct_weights)) {
        lanes = _mm256_add_ps(lanes, _mm256_mul_ps(features, weights));
    }
    for (half, weights) in cast::<_, [__m256; 2]>(head.output_weights).into_iter().enumerate() {
        let first_two = _mm256_add_ps(sums[0][half], sums[1][half]);
        let hidden =
            _mm256_max_ps(_mm256_add_ps(first_two, _mm256_add_ps(sums[2][half], sums[3][half])), zero);
        lanes = _mm256_add_ps(lanes, _mm256_mul_ps(hidden, weights));
    }
    head.total(cast(lanes))
}
