//! Making the evaluation's weights from nothing but the rules, by self-play.

mod model;
mod self_play;

use super::eval::Weights;
use super::game::Standard;
use crate::rules::kernel::with_fastest_kernel;
use crate::search::SeededRng;
use model::Model;
use self_play::{Sample, SelfPlay};

/// How many of the latest rounds' games each round learns from.
const ROUNDS_REMEMBERED: usize = 3;

/// Plays `rounds` rounds of `games` games, each with the weights learnt so far, and returns the
/// weights. After each round, `progress` gets its number and the error in discs on its fresh games.
pub fn train(seed: u64, rounds: u32, games: u32, mut progress: impl FnMut(u32, f64)) -> Vec<u8> {
    let mut rng = SeededRng::new(seed);
    let mut model = Model::new();
    let mut recent: Vec<Vec<Sample>> = Vec::new();
    for round in 0..rounds {
        let bytes = model.to_bytes();
        let weights = Weights(bytes.as_slice().try_into().expect("the model has the evaluation's layout"));
        // Many quick games teach more than a few careful ones, most of all while the weights know little.
        let depth = if 8 * round < rounds { 1 } else { 2 };
        let fresh = with_fastest_kernel!(|kernel| SelfPlay::samples(
            Standard { kernel, weights },
            depth,
            games,
            &mut rng
        ));
        progress(round + 1, model.error_on(&fresh));

        recent.insert(0, fresh);
        recent.truncate(ROUNDS_REMEMBERED);
        let mut samples = recent.concat();
        for last in (1..samples.len()).rev() {
            samples.swap(last, rng.below(last + 1));
        }
        let remaining = 1.0 - round as f32 / rounds as f32;
        model.learn(&samples, remaining);
    }
    model.to_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_is_repeatable_and_lowers_the_error() {
        let mut errors = Vec::new();
        let weights = train(1, 3, 150, |_, error| errors.push(error));
        assert!(errors[2] < 0.9 * errors[0], "{errors:?}");
        assert!(weights == train(1, 3, 150, |_, _| ()));
    }
}
