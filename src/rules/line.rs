//! The line game, of which tic-tac-toe, gomoku and Connect Four are settings.

use super::{DIRECTIONS, Grid, Size, Square};

/// A winning line through `square`, which holds one of `pieces`.
pub(super) fn line_through(
    pieces: &Grid,
    square: Square,
    length: u8,
    exact: bool,
) -> Option<impl Iterator<Item = Square> + use<>> {
    let run = |direction| square.ray(direction).take_while(|&at| pieces.contains(at));
    (0..4).find_map(|axis| {
        let (forwards, backwards) = (DIRECTIONS[axis], DIRECTIONS[axis + 4]);
        let found = run(backwards).count() + 1 + run(forwards).count();
        let wins = if exact { found == usize::from(length) } else { found >= usize::from(length) };
        wins.then(|| {
            let end = run(backwards).last().unwrap_or(square);
            std::iter::once(end).chain(end.ray(forwards)).take(found)
        })
    })
}

/// The empty squares where a falling disc would come to rest.
pub(super) fn landing_squares(empty: Grid, size: Size) -> Grid {
    (empty - empty.shifted((-1, 0))) & Grid::full(size)
}
