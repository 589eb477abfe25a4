//! How unlike a position from a real game a board is. It only orders the search.

use super::discs::Discs;
use super::squares::Squares;
use crate::rules::DIRECTIONS;

// Fitted to prove as many positions of 34 and 42 discs from real games as possible.
const NEIGHBOURS: [i32; 4] = [-5, -5, -4, -4];
const ALIKE_NEIGHBOURS: i32 = 4;
const THREE_ALIKE: i32 = -1;
const STEP_FROM_CENTRE: i32 = 6;
/// A disc can be taken back only from the end of three alike.
const ENDS_NO_THREE: i32 = 10;

pub(super) fn oddness<S: Squares>(discs: Discs<S>, centre: S) -> i32 {
    let weigh = |weight: i32, squares: S| weight * squares.count() as i32;
    let filled = discs.filled();
    let mut total = 0;
    let mut ends_of_three = S::NONE;
    for axis in 0..4 {
        let forwards = DIRECTIONS[axis];
        let backwards = DIRECTIONS[axis + 4];
        let pairs = |squares: S| squares & squares.step(forwards);
        let alike = pairs(discs.own) | pairs(discs.other);
        let threes = pairs(alike);
        ends_of_three = ends_of_three | threes | threes.step(backwards).step(backwards);
        total += weigh(NEIGHBOURS[axis], pairs(filled))
            + weigh(ALIKE_NEIGHBOURS, alike)
            + weigh(THREE_ALIKE, threes);
    }
    let mut near = centre;
    for _ in 0..3 {
        near = near | near.step((0, 1)) | near.step((0, -1));
        near = near | near.step((1, 0)) | near.step((-1, 0));
        total += weigh(STEP_FROM_CENTRE, filled.without(near));
    }
    total + weigh(ENDS_NO_THREE, filled.without(ends_of_three | centre))
}
