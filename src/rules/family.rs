//! What a family of games must supply. The rest of the crate asks this, and not which game it is.

use super::{Grid, Illegal, Line, Outcome, Player, Position, Renju, Reversi, Size, Square, Symmetry};

/// Games that share their moves and their way to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Reversi(Reversi),
    Line(Line),
    Renju(Renju),
}

/// Evaluates an expression with a name bound to the family's own [`FamilyRules`].
macro_rules! ask {
    ($family:expr, |$own:ident| $answer:expr) => {{
        use $crate::rules::family::{Family, FamilyRules as _};
        match $family {
            Family::Reversi($own) => $answer,
            Family::Line($own) => $answer,
            Family::Renju($own) => $answer,
        }
    }};
}
pub(super) use ask;

pub(super) trait FamilyRules: Copy {
    const SCORING: Scoring;
    const PASSING: Passing;
    const ROW_ORDER: RowOrder;

    fn placing(self) -> Placing;

    /// The constants, for code that has only a value of the family.
    #[inline]
    fn traits(self) -> (Scoring, Passing, RowOrder) {
        (Self::SCORING, Self::PASSING, Self::ROW_ORDER)
    }

    /// The ways to turn the board that leave the game as it is.
    fn symmetries(self, size: Size) -> &'static [Symmetry];

    /// The options that are in force.
    fn options(self) -> impl Iterator<Item = GameOption>;

    /// `None` if the family has no such option.
    fn with_option(self, option: GameOption) -> Option<Family>;

    /// X's and O's pieces before the first move.
    fn start(self, size: Size) -> [Grid; 2];

    /// The squares that the mover may play, in a game that nobody has won or given up.
    fn placements(self, position: &Position) -> Grid;

    /// What comes of the mover's piece on an empty square of the board.
    fn place(self, position: &Position, square: Square) -> Result<Placed, Illegal>;

    /// The squares among a side's `pieces` that win the game outright, if any do.
    fn winning_line(self, pieces: &Grid, side: Player) -> Option<Vec<Square>>;

    /// The result when neither side can move, from X's and O's counts.
    fn outcome_when_stuck(self, counts: [u32; 2]) -> Outcome;
}

pub(super) struct Placed {
    /// The pieces that change sides.
    pub flipped: Grid,
    /// The game ends at once, and this is the winner. If that is not the mover, the move is a foul.
    pub winner: Option<Player>,
}

/// What a position's value counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Each side has a score, and a value is the final margin.
    Margin,
    /// The game is won outright, and a value is the number of moves to the win.
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    /// So the counts say whose turn it is.
    Never,
    /// A side with no move must pass, and records may leave that out.
    WhenStuck,
    /// Either side may pass, and records must say so. Two passes in a row are a draw.
    Allowed,
}

/// Which empty squares may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    Anywhere,
    /// The lowest of a column, so a move may be written as the column's number.
    Falling,
    /// Those that flip something.
    Flanking,
}

/// The way that a board's row numbers run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowOrder {
    Down,
    Up,
}

/// A word after a game's name and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameOption {
    Anti,
    Line(u8),
    Exact,
}
