//! Seeded choices. Changing how they are drawn would change users' games.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> SeededRng {
        SeededRng(Pcg32::new(seed, 0))
    }

    /// One of a seed's many, so that threads can take the places in any order.
    pub fn for_place(seed: u64, place: u64) -> SeededRng {
        // The seed is scrambled first, or the next seed would give the same ones moved by one place.
        SeededRng(Pcg32::seed_from_u64(Pcg32::seed_from_u64(seed).next_u64().wrapping_add(place)))
    }

    /// Draws nothing if there is nothing to choose from.
    #[inline]
    pub fn below_if_any(&mut self, sides: usize) -> Option<usize> {
        (sides > 0).then(|| self.below(sides))
    }

    #[inline]
    pub fn below(&mut self, sides: usize) -> usize {
        ((u64::from(self.0.next_u32()) * sides as u64) >> 32) as usize
    }
}
