//! A search's answer, and how far it can be trusted.

use std::ops::Neg;

/// How much a search may leave out: the higher, the less. Only [`Selectivity::PROOF`] leaves out nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Selectivity(u8);

impl Selectivity {
    pub const GUESSES: [Selectivity; 3] = [Selectivity(0), Selectivity(1), Selectivity(2)];
    pub const PROOF: Selectivity = Selectivity(3);

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Selectivity {
        Selectivity(bits as u8 & 3)
    }
}

/// A bound on a score, as rigorous as the weakest step that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub score: i32,
    pub selectivity: Selectivity,
}

impl Bound {
    #[inline(always)]
    pub const fn proved(score: i32) -> Bound {
        Bound { score, selectivity: Selectivity::PROOF }
    }

    /// The upper bound of a choice between two moves with these upper bounds.
    #[inline(always)]
    pub fn or(self, other: Bound) -> Bound {
        Bound { score: self.score.max(other.score), selectivity: self.selectivity.min(other.selectivity) }
    }
}

impl Neg for Bound {
    type Output = Bound;

    #[inline(always)]
    fn neg(self) -> Bound {
        Bound { score: -self.score, ..self }
    }
}
