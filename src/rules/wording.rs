//! What a sentence about a game depends on, besides the position.

use super::Komi;
use crate::rules::{Player, Rules, Variant};

/// The two sides, as their pieces look.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SideNames(pub [&'static str; 2]);

impl SideNames {
    pub const LETTERS: SideNames = SideNames(["X", "O"]);
    pub fn of(rules: Rules, mono: bool) -> SideNames {
        SideNames(match rules.variant() {
            Variant::TicTacToe => ["X", "O"],
            Variant::ConnectFour if !mono => ["Red", "Yellow"],
            Variant::Reversi | Variant::Gomoku | Variant::Renju | Variant::ConnectFour => ["Black", "White"],
        })
    }

    pub fn name(self, side: Player) -> &'static str {
        self.0[side.index()]
    }
}

/// The komi that decides who has won, and what the sides are called.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    pub komi: Komi,
    pub sides: SideNames,
}

impl Wording {
    pub fn name(self, side: Player) -> &'static str {
        self.sides.name(side)
    }
}

/// With the sides called as a script calls them.
impl From<Komi> for Wording {
    fn from(komi: Komi) -> Wording {
        Wording { komi, sides: SideNames::LETTERS }
    }
}
