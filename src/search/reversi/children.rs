//! A position's moves, tried most promising first.

use arrayvec::ArrayVec;

use super::game::Board;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub board: Board,
    /// The replies to the move.
    pub moves: u64,
    pub square: u32,
    /// Lower is tried sooner.
    pub cost: i32,
}

/// A typed-in board can have more moves than any game reaches, but not more than it has squares.
pub(super) type Children = ArrayVec<Child, 64>;

/// Most searches stop after a move or two, so picking beats sorting.
#[inline(always)]
pub(super) fn take_cheapest(children: &mut Children) -> Option<Child> {
    let mut cheapest = i32::MAX;
    for (index, child) in children.iter().enumerate() {
        cheapest = cheapest.min(child.cost << 6 | index as i32);
    }
    children.swap_pop((cheapest & 63) as usize)
}
