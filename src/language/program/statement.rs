//! Statements: flat and small, with anything large in the program's side tables.

use super::Mark;
use crate::rules::{Move, Player, Position, Rules, Square};
use crate::search::Strategy;
use crate::text::Span;

pub(crate) const BRANCH_DEPTH_LIMIT: usize = 64;

/// Stands for any coordinate that is negative or too large for a board.
pub(crate) const FAR_OFF: u8 = 99;

/// A written row, column or square number. It never wraps onto the board.
pub(crate) fn coordinate(written: &str) -> u8 {
    written.parse().map_or(FAR_OFF, |number: u8| number.min(FAR_OFF))
}

/// A move as it was written, which may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Pass,
    /// `d3`
    Square(Square),
    /// `2,3`
    Pair(Square),
    /// A Connect Four column, from 1.
    Column(u8),
}

impl Target {
    /// The move that this means in a position. `None` for a column that is full or not there.
    pub fn resolve(self, position: &Position) -> Option<Move> {
        match self {
            Target::Pass => Some(Move::Pass),
            Target::Square(square) | Target::Pair(square) => Some(Move::Place(square)),
            Target::Column(number) => position.landing(number.checked_sub(1)?).map(Move::Place),
        }
    }

    /// The square that it names. A pass and a column name none.
    pub fn square(self) -> Option<Square> {
        match self {
            Target::Square(square) | Target::Pair(square) => Some(square),
            Target::Pass | Target::Column(_) => None,
        }
    }

    pub fn is_off_board(self, rules: Rules) -> bool {
        match self {
            Target::Pass => false,
            Target::Square(square) | Target::Pair(square) => !rules.size().contains(square),
            Target::Column(number) => !(1..=rules.columns()).contains(&number),
        }
    }
}

impl From<Move> for Target {
    fn from(played: Move) -> Target {
        played.square().map_or(Target::Pass, Target::Square)
    }
}

/// A move that has not been judged yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// `None` for a bare move, which is made by whoever is to move.
    pub by: Option<Player>,
    pub target: Target,
}

impl Attempt {
    #[inline]
    pub const fn bare(target: Target) -> Attempt {
        Attempt { by: None, target }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Auto {
    /// X's player, then O's.
    pub players: [Strategy; 2],
    /// `None` plays to the end.
    pub plies: Option<u64>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play(Attempt),
    Resign(Player),
    /// An index into the program's branches. The branch's statements follow.
    Branch(u32),
    /// An index into the program's expectations.
    Expect(u32),
    /// An index into the program's autos.
    Auto(u32),
    Show,
    /// On the move just before it.
    Mark(Mark),
    /// An index into the program's notes.
    Note(u32),
    /// A text on a square, by its index among the program's notes.
    Label(Square, u32),
}

impl Action {
    pub fn mark(self) -> Option<Mark> {
        if let Action::Mark(mark) = self { Some(mark) } else { None }
    }

    pub fn is_annotation(self) -> bool {
        matches!(self, Action::Mark(_) | Action::Note(_) | Action::Label(..))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub action: Action,
    pub span: Span,
}

const _: () = assert!(size_of::<Statement>() == 16, "the fold's speed depends on this");
