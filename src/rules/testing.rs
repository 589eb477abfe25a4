//! Seeded games for the property tests.

use proptest::test_runner::{Config, RngSeed};

use super::{Position, Rules};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// Every position of one random game, from the start to the end.
pub(crate) fn random_game(rules: Rules, seed: u64) -> Vec<Position> {
    use rand_pcg::rand_core::Rng;

    let mut random = rand_pcg::Pcg32::new(seed, 0);
    std::iter::successors(Some(rules.start()), |position| {
        let moves = position.legal_moves();
        let choice = (random.next_u32() as usize).checked_rem(moves.len())?;
        Some(position.play(moves[choice]).expect("a generated move is legal"))
    })
    .collect()
}
