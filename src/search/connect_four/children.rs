//! The positions after each move, to be taken most promising first.

use super::board::{Board, Shape};
use crate::rules::kernel::bit_indexes;

#[derive(Default)]
pub(super) struct Children {
    boards: [Board; 8],
    /// A child's promise above its index in `boards`; 0 once it is taken.
    ranks: [u16; 8],
    len: usize,
}

impl Children {
    #[inline(always)]
    pub fn of(board: Board, moves: u64, shape: &Shape) -> Children {
        let mut children = Children::default();
        for (index, cell) in (0..8).zip(bit_indexes(moves)) {
            let child = board.played(1 << cell, shape);
            let promise =
                16 * child.dangers.count_ones() as u16 + u16::from(shape.lines_through[cell as usize]);
            children.boards[index] = child;
            children.ranks[index] = (promise + 1) << 3 | index as u16;
            children.len += 1;
        }
        children
    }

    /// All of them, taken or not, in no useful order.
    #[inline(always)]
    pub fn boards(&self) -> &[Board] {
        &self.boards[..self.len]
    }
}

impl Iterator for Children {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        let rank = self.ranks.into_iter().max().filter(|&rank| rank != 0)?;
        let index = usize::from(rank % 8);
        self.ranks[index] = 0;
        Some(self.boards[index])
    }
}
