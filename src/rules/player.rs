//! The two sides, and how a game can end for them.

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}", self.letter())]
pub enum Player {
    /// Black, who moves first.
    X,
    /// White.
    O,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::X, Player::O];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::X => Player::O,
            Player::O => Player::X,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn letter(self) -> &'static str {
        match self {
            Player::X => "X",
            Player::O => "O",
        }
    }

    /// The side that a script means by this word, which is in small letters.
    pub(crate) fn named(word: &str) -> Option<Player> {
        match word {
            "x" | "b" | "black" => Some(Player::X),
            "o" | "w" | "white" => Some(Player::O),
            _ => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Won(Player),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// The outcome of a game in which X is ahead by `margin`.
    pub(crate) fn of_margin(margin: i64) -> Outcome {
        match margin.signum() {
            1 => Outcome::Won(Player::X),
            -1 => Outcome::Won(Player::O),
            _ => Outcome::Draw,
        }
    }
}
