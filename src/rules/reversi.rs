//! Reversi on a board of any size.

use std::cmp::Ordering;

use super::{DIRECTIONS, Grid, Size, Square};

/// X's and O's discs before the first move.
pub(super) fn centre(size: Size) -> [Grid; 2] {
    let (row, column) = (size.rows / 2, size.columns / 2);
    [
        Grid::from_iter([Square::new(row - 1, column), Square::new(row, column - 1)]),
        Grid::from_iter([Square::new(row - 1, column - 1), Square::new(row, column)]),
    ]
}

/// The discs that the mover would turn over by playing on `square`.
pub(super) fn flips(mover: &Grid, other: &Grid, square: Square) -> Grid {
    let mut flipped = Grid::EMPTY;
    for direction in DIRECTIONS {
        let run = square.ray(direction).take_while(|&at| other.contains(at));
        if run.clone().last().is_some_and(|last| mover.contains(last.step(direction))) {
            run.for_each(|at| flipped.insert(at));
        }
    }
    flipped
}

/// The empty squares where the mover would flip something.
pub(super) fn placements(mover: &Grid, other: &Grid, empty: Grid) -> Grid {
    let mut beyond_runs = Grid::EMPTY;
    for direction in DIRECTIONS {
        let mut front = mover.shifted(direction) & *other;
        while !front.is_empty() {
            let next = front.shifted(direction);
            beyond_runs = beyond_runs | next;
            front = next & *other;
        }
    }
    beyond_runs & empty
}

/// The score of a game that is played out: the empty squares go to the side with more discs.
pub(crate) fn final_score([x, o]: [u32; 2], size: Size) -> [u32; 2] {
    let empty = size.area() - x - o;
    match x.cmp(&o) {
        Ordering::Greater => [x + empty, o],
        Ordering::Less => [x, o + empty],
        Ordering::Equal => [x + empty / 2, o + empty / 2],
    }
}
