//! Which moves can matter within a horizon, most promising first.

use std::cmp::Reverse;

use super::board::Board;
use super::lanes::Cell;
use crate::rules::{Family, Line, Player, Position, Renju, Square, State};

/// The lanes that count for a choice of move: those that need at most so many more pieces.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    pub own: u16,
    pub other: u16,
}

/// A stack of move lists, one for each ply being searched.
pub(super) struct Candidates {
    pub stack: Vec<(u32, Cell)>,
    weights: Vec<u32>,
}

impl Candidates {
    pub fn new(board: &Board) -> Candidates {
        Candidates { stack: Vec::new(), weights: vec![0; board.size.area() as usize] }
    }

    /// Pushes every move that can matter. Cells that touch no lane within the horizon are all
    /// alike, so one of them stands for the rest.
    pub fn push_all(&mut self, board: &Board, mover: Player, horizon: Horizon) {
        let start = self.stack.len();
        self.weigh(board, mover, horizon, board.exact);
        // An extra piece can hurt its owner only by making a line too long or by lifting the next disc.
        let idle_moves = match () {
            () if board.discs_fall => usize::MAX,
            () => usize::from(board.exact || self.stack.len() == start),
        };
        let idle = board.playable().filter(|&cell| self.weights[cell] == 0).take(idle_moves);
        self.stack.extend(idle.map(|cell| (0, cell)));
        self.sort_from(start);
    }

    /// Pushes only the moves in the mover's own lanes that need at most `need` pieces.
    pub fn push_attacks(&mut self, board: &Board, mover: Player, need: u16) {
        let start = self.stack.len();
        self.weigh(board, mover, Horizon { own: need, other: 0 }, false);
        self.sort_from(start);
    }

    fn weigh(&mut self, board: &Board, mover: Player, horizon: Horizon, with_flanks: bool) {
        for (side, horizon, share) in [(mover, horizon.own, 4), (mover.opponent(), horizon.other, 3)] {
            for need in 1..=board.lanes.length.min(horizon.into()) {
                let weight = share << (2 * 6_usize.saturating_sub(need));
                board.each_needing(side, need, |lane| {
                    board.lanes.cells(lane).for_each(|cell| self.add(board, cell, weight));
                    if with_flanks {
                        board.lanes.flanks(lane).for_each(|cell| self.add(board, cell, 1));
                    }
                });
            }
        }
    }

    #[inline]
    fn add(&mut self, board: &Board, cell: Cell, weight: u32) {
        if board.is_playable(cell) {
            if self.weights[cell] == 0 {
                self.stack.push((0, cell));
            }
            self.weights[cell] += weight;
        }
    }

    fn sort_from(&mut self, start: usize) {
        for (weight, cell) in &mut self.stack[start..] {
            *weight = std::mem::take(&mut self.weights[*cell]);
        }
        self.stack[start..].sort_unstable_by_key(|&(weight, cell)| (Reverse(weight), cell));
    }
}

/// A line game's moves by how much they build and block, without looking ahead. Of those that do
/// neither, only one may be given.
pub(crate) fn ranked_moves(position: &Position) -> Vec<Square> {
    let Line { length, exact, .. } = match position.rules().family() {
        Family::Reversi(_) => return Vec::new(),
        Family::Line(line) => line,
        Family::Renju(_) => Renju::line_game_of(position.mover()),
    };
    let board = Board::of(position, length, exact);
    let mut candidates = Candidates::new(&board);
    candidates.push_all(&board, position.mover(), Horizon { own: length.into(), other: length.into() });
    // Among equals, the middle of the board has the most room.
    let off_centre = |square: Square| {
        let twice = |at: u8, side: u8| u32::from((2 * at + 1).abs_diff(side)).pow(2);
        twice(square.row, board.size.rows) + twice(square.column, board.size.columns)
    };
    candidates.stack.sort_by_key(|&(weight, cell)| (Reverse(weight), off_centre(board.square(cell))));
    candidates.stack.iter().map(|&(_, cell)| board.square(cell)).collect()
}
