//! Reversi on a board of any size.

mod bitboard;
pub(crate) mod kernel;

use std::cmp::Ordering;

use super::family::{FamilyRules, Placed};
use super::{
    DIRECTIONS, Family, GameOption, Grid, Illegal, Outcome, Passing, Placing, Player, Position, RowOrder,
    Scoring, Size, Square, State, Symmetry,
};

pub(crate) use bitboard::Bitboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reversi {
    /// The fewest discs win.
    pub anti: bool,
}

impl FamilyRules for Reversi {
    const SCORING: Scoring = Scoring::Margin;
    const PASSING: Passing = Passing::WhenStuck;
    const ROW_ORDER: RowOrder = RowOrder::Down;

    fn placing(self) -> Placing {
        Placing::Flanking
    }

    fn symmetries(self, size: Size) -> &'static [Symmetry] {
        Symmetry::of_board(size)
    }

    fn options(self) -> impl Iterator<Item = GameOption> {
        self.anti.then_some(GameOption::Anti).into_iter()
    }

    fn with_option(self, option: GameOption) -> Option<Family> {
        (option == GameOption::Anti).then_some(Family::Reversi(Reversi { anti: true }))
    }

    fn start(self, size: Size) -> [Grid; 2] {
        centre(size)
    }

    fn placements(self, position: &Position) -> Grid {
        let mover = position.mover();
        match Bitboard::of(position) {
            Some(bitboard) => bitboard.placements().collect(),
            None => placements(
                position.pieces(mover),
                position.pieces(mover.opponent()),
                position.empty_squares(),
            ),
        }
    }

    #[inline]
    fn place(self, position: &Position, square: Square) -> Result<Placed, Illegal> {
        let mover = position.mover();
        let flipped = flips(position.pieces(mover), position.pieces(mover.opponent()), square);
        if flipped.is_empty() { Err(Illegal::NoFlips) } else { Ok(Placed { flipped, winner: None }) }
    }

    fn winning_line(self, _: &Grid, _: Player) -> Option<Vec<Square>> {
        None
    }

    fn outcome_when_stuck(self, [x, o]: [u32; 2]) -> Outcome {
        let lead = i64::from(x) - i64::from(o);
        Outcome::of_margin(if self.anti { -lead } else { lead })
    }
}

/// X's and O's discs before the first move.
fn centre(size: Size) -> [Grid; 2] {
    let row = size.rows / 2;
    let column = size.columns / 2;
    [
        Grid::from_iter([Square::new(row - 1, column), Square::new(row, column - 1)]),
        Grid::from_iter([Square::new(row - 1, column - 1), Square::new(row, column)]),
    ]
}

/// The discs that the mover would turn over by playing on `square`.
fn flips(mover: &Grid, other: &Grid, square: Square) -> Grid {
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
fn placements(mover: &Grid, other: &Grid, empty: Grid) -> Grid {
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
