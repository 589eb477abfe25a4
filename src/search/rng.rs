//! Seeded choices. Changing how they are drawn would change users' games.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub(crate) struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> SeededRng {
        SeededRng(Pcg32::new(seed, 0))
    }

    pub fn below(&mut self, sides: usize) -> usize {
        ((u64::from(self.0.next_u32()) * sides as u64) >> 32) as usize
    }
}
