//! The line game, of which tic-tac-toe, gomoku and Connect Four are settings.

use super::family::{FamilyRules, Placed};
use super::{
    DIRECTIONS, Family, GameOption, Grid, Illegal, MAX_SIDE, Outcome, Passing, Placing, Player, Position,
    RowOrder, Scoring, Size, Square, State, Symmetry,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub length: u8,
    /// A longer line does not win.
    pub exact: bool,
    pub falling: bool,
}

impl FamilyRules for Line {
    const SCORING: Scoring = Scoring::Distance;
    const PASSING: Passing = Passing::Never;
    const ROW_ORDER: RowOrder = RowOrder::Up;

    fn placing(self) -> Placing {
        if self.falling { Placing::Falling } else { Placing::Anywhere }
    }

    fn symmetries(self, size: Size) -> &'static [Symmetry] {
        if self.falling { Symmetry::UPRIGHT } else { Symmetry::of_board(size) }
    }

    fn options(self) -> impl Iterator<Item = GameOption> {
        [GameOption::Line(self.length)].into_iter().chain(self.exact.then_some(GameOption::Exact))
    }

    fn with_option(self, option: GameOption) -> Option<Family> {
        match option {
            GameOption::Line(length @ 1..=MAX_SIDE) => Some(Family::Line(Line { length, ..self })),
            GameOption::Exact if !self.falling => Some(Family::Line(Line { exact: true, ..self })),
            _ => None,
        }
    }

    fn start(self, _: Size) -> [Grid; 2] {
        [Grid::EMPTY; 2]
    }

    fn placements(self, position: &Position) -> Grid {
        let empty = position.empty_squares();
        if self.falling { landing_squares(empty, position.rules().size()) } else { empty }
    }

    #[inline]
    fn place(self, position: &Position, square: Square) -> Result<Placed, Illegal> {
        if self.falling && position.landing(square.column) != Some(square) {
            return Err(Illegal::Floating);
        }
        let mover = position.mover();
        let winner = line_through(position.pieces(mover), square, self.length, self.exact).map(|_| mover);
        Ok(Placed { flipped: Grid::EMPTY, winner })
    }

    fn winning_line(self, pieces: &Grid, _: Player) -> Option<Vec<Square>> {
        let line = pieces.squares().find_map(|square| line_through(pieces, square, self.length, self.exact));
        line.map(Iterator::collect)
    }

    fn outcome_when_stuck(self, _: [u32; 2]) -> Outcome {
        Outcome::Draw
    }
}

/// A winning line of `pieces` and `square`.
fn line_through(
    pieces: &Grid,
    square: Square,
    length: u8,
    exact: bool,
) -> Option<impl Iterator<Item = Square> + use<>> {
    let run = |direction| square.ray(direction).take_while(|&at| pieces.contains(at));
    (0..4).find_map(|axis| {
        let forwards = DIRECTIONS[axis];
        let backwards = DIRECTIONS[axis + 4];
        let found = run(backwards).count() + 1 + run(forwards).count();
        let wins = if exact { found == usize::from(length) } else { found >= usize::from(length) };
        wins.then(|| {
            let end = run(backwards).last().unwrap_or(square);
            std::iter::once(end).chain(end.ray(forwards)).take(found)
        })
    })
}

/// The empty squares where a falling disc would come to rest.
fn landing_squares(empty: Grid, size: Size) -> Grid {
    (empty - empty.shifted((-1, 0))) & Grid::full(size)
}
