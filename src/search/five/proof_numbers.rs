//! The arithmetic of proof-number search.

use crate::rules::Move;

/// How many leaves must still be won, and lost, to settle a node. Once the first is 0, the second is
/// the length of the win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Numbers {
    pub proof: u16,
    pub disproof: u16,
}

const INFINITE: u16 = u16::MAX;

/// A child may run this many sixteenths past its rival, or the search would do little but switch.
const LEEWAY: u32 = 6;

impl Numbers {
    pub const REFUTED: Numbers = Numbers { proof: INFINITE, disproof: 0 };
    pub const UNLIMITED: Numbers = Numbers { proof: INFINITE, disproof: INFINITE };

    pub const fn proved(moves: u16) -> Numbers {
        Numbers { proof: 0, disproof: moves }
    }

    pub fn guess(proof: u32, disproof: u32) -> Numbers {
        Numbers { proof: finite(proof), disproof: finite(disproof) }
    }

    pub fn moves_to_win(self) -> Option<u16> {
        (self.proof == 0).then_some(self.disproof)
    }

    pub fn favour(self, attacking: bool) -> bool {
        self.seen_by(attacking).0 == 0
    }

    /// The number that the side to move wants small, then the other.
    fn seen_by(self, attacking: bool) -> (u16, u16) {
        if attacking { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    fn from_view(attacking: bool, own: u16, other: u16) -> Numbers {
        let (proof, disproof) = Numbers { proof: own, disproof: other }.seen_by(attacking);
        Numbers { proof, disproof }
    }
}

fn finite(number: u32) -> u16 {
    number.clamp(1, u32::from(INFINITE) - 1) as u16
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub played: Move,
    pub numbers: Numbers,
    /// Its numbers are only a guess.
    pub is_new: bool,
}

/// What a node's children come to.
pub(super) struct Summary {
    pub numbers: Numbers,
    /// The index of the child that settles the node, or else of the one to work on.
    pub best: usize,
    runner_up: u16,
}

impl Summary {
    pub fn of(children: &[Child], attacking: bool) -> Summary {
        let mut best = 0;
        let mut least = INFINITE;
        let mut runner_up = INFINITE;
        let mut open = 0;
        let mut sum = 0;
        let mut most = 0;
        let mut longest = 0;
        for (index, &Child { numbers, .. }) in children.iter().enumerate() {
            match numbers.moves_to_win() {
                Some(moves) if attacking => {
                    return Summary { numbers: Numbers::proved(moves + 1), best: index, runner_up };
                }
                Some(moves) => longest = longest.max(moves),
                None if numbers.disproof == 0 && attacking => {}
                None if numbers.disproof == 0 => return Summary { numbers, best: index, runner_up },
                None => {
                    let (own, other) = numbers.seen_by(attacking);
                    (open, sum, most) = (open + 1, sum + u32::from(other), most.max(u32::from(other)));
                    runner_up = runner_up.min(own.max(least));
                    if own < least {
                        best = index;
                        least = own;
                    }
                }
            }
        }
        let numbers = match (open, attacking) {
            (0, true) => Numbers::REFUTED,
            (0, false) => Numbers::proved(longest),
            // Moves transpose so often that a sum would count the same leaves many times.
            (_, true) => Numbers::guess(least.into(), most + open - 1),
            (_, false) => Numbers::guess(most + (sum - most) / 4, least.into()),
        };
        Summary { numbers, best, runner_up }
    }

    /// The limits for the best child, unless the node is settled or has reached its own.
    pub fn limits_for(&self, child: Numbers, limits: Numbers, attacking: bool) -> Option<Numbers> {
        let (own, other) = self.numbers.seen_by(attacking);
        let (own_limit, other_limit) = limits.seen_by(attacking);
        if own == 0 || other == 0 || own >= own_limit || other >= other_limit {
            return None;
        }
        let switch_at = u32::from(self.runner_up) * (16 + LEEWAY) / 16 + 1;
        let room = (other_limit - other).saturating_add(child.seen_by(attacking).1);
        Some(Numbers::from_view(attacking, u32::from(own_limit).min(switch_at) as u16, room))
    }
}
