//! The weights as real numbers, fitted by stochastic gradient descent.

use super::self_play::Sample;
use crate::search::reversi::eval::{self, DISC, PHASES, TERMS, WEIGHT_BYTES, WEIGHTS_PER_PHASE};
use crate::search::reversi::game::Board;

const RATE: f32 = 0.002;
const LEAST_RATE: f32 = 0.0001;

/// An error beyond this many discs pulls no harder.
const LARGEST_PULL: f32 = 12.0;

/// A weight is the sum of a part that all phases share and a part of its own, so that a pattern
/// that is rare in one phase borrows from the others.
pub(super) struct Model {
    shared: Vec<f32>,
    by_phase: Vec<Vec<f32>>,
}

impl Model {
    pub fn new() -> Model {
        Model { shared: vec![0.0; WEIGHTS_PER_PHASE], by_phase: vec![vec![0.0; WEIGHTS_PER_PHASE]; PHASES] }
    }

    /// One pass, with steps that shrink as the `remaining` share of the training does.
    pub fn learn(&mut self, samples: &[Sample], remaining: f32) {
        let rate = LEAST_RATE + RATE * remaining * remaining;
        for sample in samples {
            // The patterns cover the four rotations, and the mirror image brings the other four.
            let mirrored =
                Board { own: sample.board.own.swap_bytes(), other: sample.board.other.swap_bytes() };
            for board in [sample.board, mirrored] {
                let phase = eval::phase(board);
                let terms = terms(board, sample);
                let step =
                    rate * (sample.score - self.predict(phase, &terms)).clamp(-LARGEST_PULL, LARGEST_PULL);
                for term in terms {
                    self.shared[term] += step;
                    self.by_phase[phase][term] += step;
                }
            }
        }
    }

    /// The root mean square error, in discs.
    pub fn error_on(&self, samples: &[Sample]) -> f64 {
        let error = |sample: &Sample| {
            sample.score - self.predict(eval::phase(sample.board), &terms(sample.board, sample))
        };
        (samples.iter().map(|sample| f64::from(error(sample)).powi(2)).sum::<f64>() / samples.len() as f64)
            .sqrt()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.by_phase.iter().flat_map(|own| own.iter().zip(&self.shared));
        let mut bytes: Vec<u8> =
            weights.map(|(own, shared)| ((own + shared) * DISC as f32).round() as i8 as u8).collect();
        bytes.resize(WEIGHT_BYTES, 0);
        bytes
    }

    fn predict(&self, phase: usize, terms: &[usize; TERMS]) -> f32 {
        terms.iter().map(|&term| self.shared[term] + self.by_phase[phase][term]).sum()
    }
}

fn terms(board: Board, sample: &Sample) -> [usize; TERMS] {
    let mut terms = [0; TERMS];
    let mut count = 0;
    eval::for_each_term(board, sample.mobility.map(u32::from), |term| {
        terms[count] = term;
        count += 1;
    });
    terms
}
