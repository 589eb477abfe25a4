//! Moves, and the reasons for refusing one.

use super::Square;

/// One ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A piece put on a square. In Connect Four, the square where the disc lands.
    Place(Square),
    /// A Reversi turn with no other legal move, or a renju turn that is given up.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        }
    }
}

/// Why a move is refused. Where several reasons apply, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.as_str())]
pub enum Illegal {
    /// The game has ended.
    GameOver,
    /// The other side is to move.
    WrongTurn,
    /// There is no such square or column.
    OffBoard,
    /// The column, named by its number, has no room.
    ColumnFull,
    /// A piece is already there.
    Occupied,
    /// The disc would fall further.
    Floating,
    /// The disc would flip nothing.
    NoFlips,
    /// A pass, when there is a move to play.
    MustMove,
}

impl Illegal {
    pub(crate) const ALL: [Illegal; 8] = [
        Illegal::GameOver,
        Illegal::WrongTurn,
        Illegal::OffBoard,
        Illegal::ColumnFull,
        Illegal::Occupied,
        Illegal::Floating,
        Illegal::NoFlips,
        Illegal::MustMove,
    ];

    /// The reason as scripts and JSON write it, such as `no-flips`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Illegal::GameOver => "game-over",
            Illegal::WrongTurn => "wrong-turn",
            Illegal::OffBoard => "off-board",
            Illegal::ColumnFull => "column-full",
            Illegal::Occupied => "occupied",
            Illegal::Floating => "floating",
            Illegal::NoFlips => "no-flips",
            Illegal::MustMove => "must-move",
        }
    }
}

impl std::error::Error for Illegal {}
