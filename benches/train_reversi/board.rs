//! Reversi on two words. The library's own bitboards are private, and a `Position` is too large to search with.

use plyscript::{Player, Position, Rules};

use crate::inputs::Inputs;

/// How far a step along each axis moves a bit, and the squares that a run of discs on that axis may lie on.
const STEPS: [u64; 4] = [1, 8, 7, 9];
const INNER: [u64; 4] = [0x7e7e_7e7e_7e7e_7e7e, u64::MAX, 0x7e7e_7e7e_7e7e_7e7e, 0x7e7e_7e7e_7e7e_7e7e];

/// The discs of the side to move, and of the other side.
#[derive(Clone, Copy)]
pub struct Board {
    pub own: u64,
    pub other: u64,
}

impl Board {
    pub const START: Board = Board { own: 0x0008_1000_0000, other: 0x0010_0800_0000 };

    pub fn empties(self) -> u32 {
        (self.own | self.other).count_zeros()
    }

    pub fn passed(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    /// The network's four views cover the rotations, so the mirror image brings the other four symmetries.
    pub fn mirrored(self) -> Board {
        Board { own: self.own.swap_bytes(), other: self.other.swap_bytes() }
    }

    /// The runs of the other side's discs that start beside `from`: up each axis, and down it.
    #[inline(always)]
    fn runs(self, from: u64) -> [[u64; 4]; 2] {
        let mut up = [from; 4];
        let mut down = [from; 4];
        for _ in 0..6 {
            for axis in 0..4 {
                up[axis] |= self.other & INNER[axis] & up[axis] << STEPS[axis];
                down[axis] |= self.other & INNER[axis] & down[axis] >> STEPS[axis];
            }
        }
        [up.map(|run| run & !from), down.map(|run| run & !from)]
    }

    pub fn moves(self) -> u64 {
        let [up, down] = self.runs(self.own);
        let ends = (0..4).fold(0, |ends, axis| ends | up[axis] << STEPS[axis] | down[axis] >> STEPS[axis]);
        ends & !(self.own | self.other)
    }

    /// `square` has one bit, of a legal move.
    pub fn play(self, square: u64) -> Board {
        let [up, down] = self.runs(square);
        let mut flipped = 0;
        for axis in 0..4 {
            flipped |= if up[axis] << STEPS[axis] & self.own != 0 { up[axis] } else { 0 };
            flipped |= if down[axis] >> STEPS[axis] & self.own != 0 { down[axis] } else { 0 };
        }
        Board { own: self.other ^ flipped, other: self.own | flipped | square }
    }

    /// The empty squares go to the winner.
    pub fn final_score(self) -> f32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        (lead + lead.signum() * self.empties() as i32) as f32
    }

    pub fn inputs(self) -> Inputs {
        Inputs { discs: [self.own, self.other], moves: [self.moves(), self.passed().moves()] }
    }

    pub fn position(self) -> Position {
        let cell = |bit: u32| ['.', 'X', 'O'][((self.own >> bit & 1) + 2 * (self.other >> bit & 1)) as usize];
        let cells: String = (0..64).map(cell).collect();
        Position::from_cells(Rules::REVERSI, &cells, Some(Player::X)).expect("the cells fill the board")
    }
}

/// Each square of a set, as a word with one bit.
pub fn squares(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
