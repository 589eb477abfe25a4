//! Where a defender could spoil a win by fours. After a stone anywhere else the same line still wins.

use std::cell::Cell;

use super::board::{Board, Fives, Makes};
use super::vcf::Four;
use crate::rules::{DIRECTIONS, Grid, Player, REACH, Square, Stretch, Stretches, foul_at};

/// `line` wins for the attacker if the defender passes, and is given from its end.
pub(super) fn defences(board: &mut Board, line: &[Four], attacker: Player) -> Grid {
    let empty = board.empty_squares();
    let mut zone = Grid::EMPTY;
    widen(&mut zone, board, line, attacker);
    zone & empty
}

/// A stone spoils the line only by taking one of its squares, by making a four with the defender's
/// other stones and blocks, or by changing what is a foul.
fn widen(zone: &mut Grid, board: &mut Board, line: &[Four], attacker: Player) {
    let Some((&Four { square, fives }, rest)) = line.split_last() else { return };
    let defender = attacker.opponent();
    zone.insert(square);
    board.each_point(defender, Makes::Four, |counter| zone.insert(counter));
    if board.looks_like_foul(square, attacker) {
        *zone = *zone | bearing_on_foul(board, square);
    }
    match fives {
        Fives::None => {}
        Fives::Several(ends) => ends.into_iter().for_each(|end| zone.insert(end)),
        Fives::One(block) => {
            zone.insert(block);
            board.with(square, attacker, |board| match rest {
                [] => *zone = *zone | bearing_on_foul(board, block),
                _ => board.with(block, defender, |board| widen(zone, board, rest, attacker)),
            });
        }
    }
}

/// Every square that the test of a foul reads.
fn bearing_on_foul(board: &Board, square: Square) -> Grid {
    let watched = Watched { board, read: Cell::new(Grid::EMPTY) };
    foul_at(&watched, square);
    watched.read.get()
}

struct Watched<'a> {
    board: &'a Board,
    read: Cell<Grid>,
}

impl Stretches for Watched<'_> {
    fn stretch(&self, square: Square, axis: usize) -> Stretch {
        let stretch = self.board.stretch(square, axis);
        let mut read = self.read.get();
        let (rows, columns) = DIRECTIONS[axis];
        let steps =
            (0..=2 * REACH).filter(|bit| stretch.empty >> bit & 1 == 1).map(|bit| bit as i8 - REACH as i8);
        steps.for_each(|steps| read.insert(square.step((rows * steps, columns * steps))));
        self.read.set(read);
        stretch
    }
}
