//! The line game, of which tic-tac-toe, gomoku and Connect Four are settings.

use super::{DIRECTIONS, Grid, Size, Square};

/// A winning line through `square`, which holds one of `pieces`.
pub(super) fn line_through(
    pieces: &Grid,
    square: Square,
    length: u8,
    exact: bool,
) -> Option<impl Iterator<Item = Square> + use<>> {
    let walk =
        |from: Square, direction| std::iter::successors(Some(from), move |at| Some(at.step(direction)));
    let reach = |direction| walk(square, direction).take_while(|&at| pieces.contains(at));
    (0..4).find_map(|axis| {
        let (forwards, backwards) = (DIRECTIONS[axis], DIRECTIONS[axis + 4]);
        let end = reach(backwards).last()?;
        let run = reach(forwards).count() + reach(backwards).count() - 1;
        let wins = if exact { run == usize::from(length) } else { run >= usize::from(length) };
        wins.then(|| walk(end, forwards).take(run))
    })
}

/// The empty squares where a falling disc would come to rest.
pub(super) fn landing_squares(empty: Grid, size: Size) -> Grid {
    (empty - empty.shifted((-1, 0))) & Grid::full(size)
}
