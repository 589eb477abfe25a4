//! The network's arithmetic, and the layout of its file. The trainer compiles this file too.
//!
//! Each view of the board sums the rows that it selects, and drops what is negative. The four views are
//! added up, and a small head for the stage of the game turns that into a margin.

use super::inputs::{Inputs, ROWS};

/// The numbers in each row of the first layer.
pub const WIDTH: usize = 32;
/// The units in a head's hidden layer.
pub const HIDDEN: usize = 16;
/// A stored weight of the first layer is this many times the real one.
pub const SCALE: f32 = 64.0;
/// A head's output counts in units of so many discs.
pub const DISCS_A_UNIT: f32 = 16.0;
/// There is a head for every four empty squares, and for each parity, which says who should move last.
pub const HEADS: usize = 32;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Head {
    pub hidden_weights: [[f32; HIDDEN]; WIDTH],
    pub hidden_biases: [f32; HIDDEN],
    pub output_weights: [f32; HIDDEN],
    /// These lead from the first layer straight to the output.
    pub direct_weights: [f32; WIDTH],
    pub bias: f32,
}

impl Head {
    #[inline(always)]
    pub fn index(empties: usize) -> usize {
        (empties / 4 * 2 + empties % 2).min(HEADS - 1)
    }

    #[inline(always)]
    pub fn hidden(&self, features: &[f32; WIDTH]) -> [f32; HIDDEN] {
        // Four partial sums keep each addition from waiting for the one before.
        let mut sums = [self.hidden_biases, [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for first in (0..WIDTH).step_by(4) {
            for (part, sums) in sums.iter_mut().enumerate() {
                for (sum, weight) in sums.iter_mut().zip(&self.hidden_weights[first + part]) {
                    *sum += features[first + part] * weight;
                }
            }
        }
        let mut hidden = [0.0; HIDDEN];
        for (unit, hidden) in hidden.iter_mut().enumerate() {
            let sum = (sums[0][unit] + sums[1][unit]) + (sums[2][unit] + sums[3][unit]);
            *hidden = if sum > 0.0 { sum } else { 0.0 };
        }
        hidden
    }

    #[inline(always)]
    pub fn output(&self, features: &[f32; WIDTH], hidden: &[f32; HIDDEN]) -> f32 {
        // The order of these sums is fixed, so every processor gives the same bits.
        let mut lanes = [0.0; 8];
        for (values, weights) in [(&features[..], &self.direct_weights[..]), (hidden, &self.output_weights)] {
            for (values, weights) in values.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
                for lane in 0..8 {
                    lanes[lane] += values[lane] * weights[lane];
                }
            }
        }
        self.total(lanes)
    }

    #[inline(always)]
    pub fn total(&self, lanes: [f32; 8]) -> f32 {
        let [a, b, c, d, e, f, g, h] = lanes;
        self.bias + (((a + e) + (c + g)) + ((b + f) + (d + h)))
    }
}

pub struct Network<'a> {
    pub rows: &'a [[i8; WIDTH]; ROWS],
    pub heads: Vec<Head>,
}

impl Network<'_> {
    /// The file has the first layer's rows in signed bytes, and then the heads in little-endian floats.
    pub fn from_bytes(bytes: &[u8]) -> Network<'_> {
        let (rows, heads) = bytes.split_at(ROWS * WIDTH);
        let floats: Vec<f32> = heads.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect();
        Network {
            rows: bytemuck::cast_slice(rows).try_into().expect("the split leaves just the rows"),
            heads: bytemuck::cast_slice(&floats).to_vec(),
        }
    }

    /// A guess at the final margin for the side to move, in discs.
    #[inline]
    #[allow(unsafe_code)]
    pub fn evaluate(&self, inputs: &Inputs) -> f32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has the features that the function is compiled for.
            return unsafe { super::avx2::evaluate(self, inputs) };
        }
        self.evaluate_portably(inputs)
    }

    pub fn evaluate_portably(&self, inputs: &Inputs) -> f32 {
        let mut all_views = [0_i16; WIDTH];
        for rows in &inputs.rows() {
            let mut sums = [0_i16; WIDTH];
            for &row in rows {
                for (sum, &weight) in sums.iter_mut().zip(&self.rows[(row as usize).min(ROWS - 1)]) {
                    *sum = sum.wrapping_add(weight.into());
                }
            }
            for (all, sum) in all_views.iter_mut().zip(sums) {
                *all = all.wrapping_add(sum.max(0));
            }
        }
        let mut features = [0.0; WIDTH];
        for (feature, sum) in features.iter_mut().zip(all_views) {
            *feature = f32::from(sum) / SCALE;
        }
        let head = &self.heads[Head::index(inputs.empties())];
        DISCS_A_UNIT * head.output(&features, &head.hidden(&features))
    }
}
