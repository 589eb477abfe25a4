//! Turning and mirroring a board.

use std::fmt;

use super::{Move, Player, Position, Rules, Size, Square};

/// One way to turn or mirror a board. [`Rules::symmetries`] lists those that a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const SWAPS_LEFT_AND_RIGHT: u8 = 1;
const SWAPS_TOP_AND_BOTTOM: u8 = 2;
/// Done after the other two.
const SWAPS_ROWS_AND_COLUMNS: u8 = 4;

static ALL: [Symmetry; 8] =
    [Symmetry(0), Symmetry(1), Symmetry(2), Symmetry(3), Symmetry(4), Symmetry(5), Symmetry(6), Symmetry(7)];

impl Symmetry {
    /// Those that keep the bottom row at the bottom.
    pub(super) const UPRIGHT: &[Symmetry] = &[Symmetry(0), Symmetry(SWAPS_LEFT_AND_RIGHT)];

    pub(super) fn of_board(size: Size) -> &'static [Symmetry] {
        if size.columns == size.rows { &ALL } else { &ALL[..4] }
    }

    /// Where a move on the board of `rules` goes. A pass stays a pass.
    pub fn apply(self, played: Move, rules: Rules) -> Move {
        played.square().map_or(played, |square| Move::Place(self.image(square, rules.size())))
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        // Only the two quarter turns are not their own inverse.
        Symmetry(match self.0 {
            5 => 6,
            6 => 5,
            other => other,
        })
    }

    /// A square off the board stays off it.
    pub(crate) fn image(self, square: Square, size: Size) -> Square {
        let mirrored =
            |bit: u8, at: u8, side: u8| if self.0 & bit != 0 { (side - 1).wrapping_sub(at) } else { at };
        let column = mirrored(SWAPS_LEFT_AND_RIGHT, square.column, size.columns);
        let row = mirrored(SWAPS_TOP_AND_BOTTOM, square.row, size.rows);
        if self.0 & SWAPS_ROWS_AND_COLUMNS != 0 { Square::new(column, row) } else { Square::new(row, column) }
    }
}

impl Position {
    /// The position turned or mirrored, unless its game lacks that symmetry.
    pub fn transformed(&self, symmetry: Symmetry) -> Option<Position> {
        self.rules().symmetries().contains(&symmetry).then(|| self.image(symmetry))
    }

    /// The one form that this position and all its turned or mirrored twins share, in every release,
    /// and the symmetry that leads to it.
    ///
    /// ```
    /// # use plyscript::{Move, Rules};
    /// let start = "reversi".parse::<Rules>()?.start();
    /// let forms: Vec<_> = start.legal_moves().iter().map(|&first| start.play(first).unwrap().canonical().0).collect();
    /// assert!(forms.iter().all(|form| *form == forms[0]));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn canonical(&self) -> (Position, Symmetry) {
        let images = self.rules().symmetries().iter().map(|&symmetry| (self.image(symmetry), symmetry));
        let order = |image: &Position| (Player::BOTH.map(|side| *image.pieces(side)), image.fouled_on());
        images.min_by_key(|(image, _)| order(image)).expect("every game has the identity")
    }

    fn image(&self, symmetry: Symmetry) -> Position {
        self.with_pieces_moved(|square| symmetry.image(square, self.rules().size()))
    }
}

/// What it does to a board, such as `mirrored left to right`.
impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: [&str; 8] = [
            "as it is",
            "mirrored left to right",
            "mirrored top to bottom",
            "turned half round",
            "mirrored in the diagonal from the top left",
            "turned a quarter anticlockwise",
            "turned a quarter clockwise",
            "mirrored in the diagonal from the top right",
        ];
        out.write_str(NAMES[usize::from(self.0)])
    }
}
