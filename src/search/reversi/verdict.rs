//! A search's answer, and how far it can be trusted.

use std::ops::Neg;

/// How much a search may leave out. Only [`Rigour::PROOF`] leaves out nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rigour(u8);

impl Rigour {
    pub const GUESSES: [Rigour; 3] = [Rigour(0), Rigour(1), Rigour(2)];
    pub const PROOF: Rigour = Rigour(3);

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Rigour {
        Rigour(bits as u8 & 3)
    }
}

/// A bound on a score, as rigorous as the weakest step that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub score: i32,
    pub rigour: Rigour,
}

impl Verdict {
    #[inline(always)]
    pub const fn proved(score: i32) -> Verdict {
        Verdict { score, rigour: Rigour::PROOF }
    }

    /// The upper bound of a choice between two moves with these upper bounds.
    #[inline(always)]
    pub fn or(self, other: Verdict) -> Verdict {
        Verdict { score: self.score.max(other.score), rigour: self.rigour.min(other.rigour) }
    }
}

impl Neg for Verdict {
    type Output = Verdict;

    #[inline(always)]
    fn neg(self) -> Verdict {
        Verdict { score: -self.score, ..self }
    }
}
