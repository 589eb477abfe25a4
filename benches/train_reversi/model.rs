//! The network's weights as real numbers, fitted by stochastic gradient descent.

use bytemuck::Zeroable;

use crate::Random;
use crate::inputs::{FIRST_EMPTIES_ROW, FIRST_MOVE_ROW, Inputs, ROWS, VIEWS};
use crate::layers::{DISCS_A_UNIT, HEADS, HIDDEN, Head, SCALE, WIDTH};

/// The steps of the first layer and of the heads, before any cooling.
const ROW_RATE: f32 = 0.015;
const HEAD_RATE: f32 = 0.0002;
/// A row that is seldom selected takes steps up to so many times as long.
const MOST_BOOST: f32 = 4.0;
/// A row that is selected this often, in a memory that fades, has lost half of that.
const USES_THAT_HALVE: f32 = 2000.0;
/// An error beyond this many discs pulls no harder.
const LARGEST_PULL: f32 = 10.0;
/// What a signed byte can hold.
const LARGEST_WEIGHT: f32 = 127.0 / SCALE;

pub(crate) struct Model {
    rows: Vec<[f32; WIDTH]>,
    uses: Vec<f32>,
    heads: Vec<Head>,
}

impl Model {
    pub(crate) fn new(random: &mut Random) -> Model {
        let mut noise = |size: f32| size * (2.0 * random.fraction() - 1.0);
        // The rows of discs start at zero, since noise would stay in those that are seldom selected.
        let mut rows = vec![[0.0; WIDTH]; ROWS];
        for row in &mut rows[FIRST_MOVE_ROW..FIRST_EMPTIES_ROW] {
            row.fill_with(|| noise(0.03));
        }
        rows[FIRST_EMPTIES_ROW..].fill([0.1; WIDTH]);

        // All heads start alike, so that they come to read the first layer in the same way.
        let mut head = Head::zeroed();
        head.hidden_weights.as_flattened_mut().fill_with(|| noise(0.25));
        head.output_weights.fill_with(|| noise(0.25));
        head.direct_weights.fill_with(|| noise(0.2));
        Model { rows, uses: vec![0.0; ROWS], heads: vec![head; HEADS] }
    }

    /// Takes one step towards `score`, of `heat` times the usual length. Gives the error before it, in discs.
    pub(crate) fn learn(&mut self, inputs: &Inputs, score: f32, heat: f32) -> f32 {
        let selected = inputs.rows();
        let mut views = [[0.0_f32; WIDTH]; VIEWS];
        let mut features = [0.0; WIDTH];
        for (sums, rows) in views.iter_mut().zip(&selected) {
            for &row in rows {
                add_scaled(sums, &self.rows[row as usize], 1.0);
            }
            add_scaled(&mut features, &sums.map(|sum| sum.max(0.0)), 1.0);
        }
        let head = &mut self.heads[Head::index(inputs.empties())];
        let hidden = head.hidden(&features);
        let error = score - DISCS_A_UNIT * head.output(&features, &hidden);
        let pull = heat * error.clamp(-LARGEST_PULL, LARGEST_PULL) / DISCS_A_UNIT;

        let hidden_pulls: [f32; HIDDEN] =
            std::array::from_fn(
                |unit| if hidden[unit] > 0.0 { pull * head.output_weights[unit] } else { 0.0 },
            );
        let mut feature_pulls = [0.0; WIDTH];
        for (feature, weights) in head.hidden_weights.iter_mut().enumerate() {
            feature_pulls[feature] = pull * head.direct_weights[feature] + dot(weights, &hidden_pulls);
            add_scaled(weights, &hidden_pulls, HEAD_RATE * features[feature]);
        }
        add_scaled(&mut head.hidden_biases, &hidden_pulls, HEAD_RATE);
        add_scaled(&mut head.output_weights, &hidden, HEAD_RATE * pull);
        add_scaled(&mut head.direct_weights, &features, HEAD_RATE * pull);
        head.bias += HEAD_RATE * pull;

        for (sums, rows) in views.iter().zip(&selected) {
            let pulls =
                std::array::from_fn(|feature| if sums[feature] > 0.0 { feature_pulls[feature] } else { 0.0 });
            for &row in rows {
                let uses = &mut self.uses[row as usize];
                *uses += 1.0;
                let boost = 0.25 + MOST_BOOST * USES_THAT_HALVE / (USES_THAT_HALVE + *uses);
                add_scaled(&mut self.rows[row as usize], &pulls, ROW_RATE * boost);
            }
        }
        error
    }

    /// Ends a round: keeps the weights within what the file can hold, and gives that file.
    pub(crate) fn finish_round(&mut self) -> Vec<u8> {
        for uses in &mut self.uses {
            *uses *= 0.99;
        }
        for weight in self.rows.as_flattened_mut() {
            *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
        let rows =
            self.rows.as_flattened().iter().map(|weight| (weight * SCALE).round_ties_even() as i8 as u8);
        let heads =
            bytemuck::cast_slice::<Head, f32>(&self.heads).iter().flat_map(|float| float.to_le_bytes());
        rows.chain(heads).collect()
    }
}

#[inline(always)]
fn add_scaled<const LENGTH: usize>(sums: &mut [f32; LENGTH], values: &[f32; LENGTH], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// It adds in a tree, which vectors can do.
#[inline(always)]
fn dot(one: &[f32; HIDDEN], other: &[f32; HIDDEN]) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|at| one[at] * other[at] + one[at + 8] * other[at + 8]);
    let four: [f32; 4] = std::array::from_fn(|at| eight[at] + eight[at + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
