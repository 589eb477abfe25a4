//! Renju: five in a row, where Black has fouls and either side may pass.

mod foul;
#[cfg(test)]
mod tests;

pub use foul::Foul;
pub(crate) use foul::{REACH, Shape, Stretch, Stretches, foul_at, shapes_at};

use super::family::{FamilyRules, Placed};
use super::{
    DIRECTIONS, Family, GameOption, Grid, Illegal, Line, Outcome, Passing, Placing, Player, Position,
    RowOrder, Scoring, Size, Square, State, Symmetry,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Renju;

impl Renju {
    /// The game that a side would be playing if there were no fouls.
    pub const fn line_game_of(side: Player) -> Line {
        Line { length: 5, exact: matches!(side, Player::X), falling: false }
    }
}

impl FamilyRules for Renju {
    const SCORING: Scoring = Scoring::Distance;
    const PASSING: Passing = Passing::Allowed;
    const ROW_ORDER: RowOrder = RowOrder::Up;

    fn placing(self) -> Placing {
        Placing::Anywhere
    }

    fn symmetries(self, size: Size) -> &'static [Symmetry] {
        Symmetry::of_board(size)
    }

    fn options(self) -> impl Iterator<Item = GameOption> {
        std::iter::empty()
    }

    fn with_option(self, _: GameOption) -> Option<Family> {
        None
    }

    fn start(self, _: Size) -> [Grid; 2] {
        [Grid::EMPTY; 2]
    }

    fn placements(self, position: &Position) -> Grid {
        position.empty_squares()
    }

    fn place(self, position: &Position, square: Square) -> Result<Placed, Illegal> {
        let mover = position.mover();
        let placed = Renju::line_game_of(mover).place(position, square)?;
        let is_foul = mover == Player::X && foul_at(position, square).is_some();
        Ok(if is_foul { Placed { winner: Some(Player::O), ..placed } } else { placed })
    }

    fn winning_line(self, pieces: &Grid, side: Player) -> Option<Vec<Square>> {
        Renju::line_game_of(side).winning_line(pieces, side)
    }

    fn outcome_when_stuck(self, _: [u32; 2]) -> Outcome {
        Outcome::Draw
    }
}

impl Stretches for Position {
    fn stretch(&self, square: Square, axis: usize) -> Stretch {
        let (rows, columns) = DIRECTIONS[axis];
        let before_first = square.step((-rows * (REACH as i8 + 1), -columns * (REACH as i8 + 1)));
        let mut stretch = Stretch { black: 0, empty: 0 };
        for (bit, at) in (0..=2 * REACH).zip(before_first.ray((rows, columns))) {
            if self.pieces(Player::X).contains(at) {
                stretch.black |= 1 << bit;
            } else if self.rules().size().contains(at) && !self.pieces(Player::O).contains(at) {
                stretch.empty |= 1 << bit;
            }
        }
        stretch
    }
}

impl Position {
    /// The foul that a Black stone on this square would be, whoever is to move. Only renju has any.
    ///
    /// ```
    /// # use plyscript::{Foul, Move, Rules};
    /// let rules: Rules = "renju".parse()?;
    /// let square = |name| rules.square(name).unwrap();
    /// let moves = ["f8", "a1", "g8", "a3", "h9", "a5", "h10", "a7"].map(|name| Move::Place(square(name)));
    /// let position = moves.iter().fold(rules.start(), |position, &played| position.play(played).unwrap());
    /// assert_eq!(position.foul_at(square("h8")), Some(Foul::DoubleThree));
    /// assert_eq!(position.fouls(), [square("h8")]);
    /// let lost = position.play(Move::Place(square("h8"))).unwrap();
    /// assert_eq!(lost.foul(), Some((square("h8"), Foul::DoubleThree)));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn foul_at(&self, square: Square) -> Option<Foul> {
        let is_open =
            self.rules().has_fouls() && self.rules().size().contains(square) && self.cell(square).is_none();
        is_open.then(|| foul_at(self, square)).flatten().map(|found| found.foul)
    }

    /// The squares where a Black stone would be a foul, in reading order.
    pub fn fouls(&self) -> Vec<Square> {
        self.rules().size().squares().filter(|&square| self.foul_at(square).is_some()).collect()
    }

    /// The foul that ended the game, and its square.
    pub fn foul(&self) -> Option<(Square, Foul)> {
        let square = self.fouled_on()?;
        foul_at(self, square).map(|found| (square, found.foul))
    }

    /// Whether a board marks this square as a foul, which it does while the game goes on.
    pub(crate) fn shows_foul_at(&self, square: Square) -> bool {
        self.foul_at(square).is_some() && !self.is_over()
    }

    /// The stones of the lines that make up the foul that ended the game.
    pub(crate) fn foul_stones(&self) -> Option<Grid> {
        foul_at(self, self.fouled_on()?).map(|found| found.stones().collect())
    }
}
