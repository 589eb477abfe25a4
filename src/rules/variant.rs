//! Which game is played: its name, size and options.

use std::ops::RangeInclusive;

use super::family::ask;
use super::{
    Family, GameOption, Line, MAX_SIDE, Passing, Placing, Position, Renju, Reversi, RowOrder, Scoring, Size,
    Symmetry,
};

/// A game as its players name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Reversi,
    TicTacToe,
    Gomoku,
    Renju,
    ConnectFour,
}

impl Variant {
    pub const NAMES: [(&'static str, Variant); 7] = [
        ("reversi", Variant::Reversi),
        ("othello", Variant::Reversi),
        ("tictactoe", Variant::TicTacToe),
        ("tic-tac-toe", Variant::TicTacToe),
        ("gomoku", Variant::Gomoku),
        ("renju", Variant::Renju),
        ("connect4", Variant::ConnectFour),
    ];

    pub fn named(name: &str) -> Option<Variant> {
        Variant::NAMES
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, variant)| variant)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Variant::Reversi => "reversi",
            Variant::TicTacToe => "tictactoe",
            Variant::Gomoku => "gomoku",
            Variant::Renju => "renju",
            Variant::ConnectFour => "connect4",
        }
    }

    pub const fn sides(self) -> RangeInclusive<u8> {
        match self {
            Variant::Reversi => 4..=MAX_SIDE,
            Variant::TicTacToe | Variant::Gomoku | Variant::Renju | Variant::ConnectFour => 1..=MAX_SIDE,
        }
    }

    const fn usual_size(self) -> Size {
        match self {
            Variant::Reversi => Size::square(8),
            Variant::TicTacToe => Size::square(3),
            Variant::Gomoku | Variant::Renju => Size::square(15),
            Variant::ConnectFour => Size { columns: 7, rows: 6 },
        }
    }

    const fn usual_family(self, size: Size) -> Family {
        let length = match self {
            Variant::Reversi => return Family::Reversi(Reversi { anti: false }),
            Variant::Renju => return Family::Renju(Renju),
            Variant::TicTacToe if size.columns < size.rows => size.columns,
            Variant::TicTacToe => size.rows,
            Variant::Gomoku => 5,
            Variant::ConnectFour => 4,
        };
        Family::Line(Line { length, exact: false, falling: matches!(self, Variant::ConnectFour) })
    }
}

/// A game with its size and options. It parses from, and prints as, the words after `game`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    size: Size,
    family: Family,
}

impl Rules {
    /// Reversi on its usual board, which is the game of a file that names none.
    pub const REVERSI: Rules = Rules::usual(Variant::Reversi);

    pub(crate) const fn usual(variant: Variant) -> Rules {
        let size = variant.usual_size();
        Rules { variant, size, family: variant.usual_family(size) }
    }

    /// `None` if the game is not played on that size.
    pub(crate) fn sized(variant: Variant, size: Size) -> Option<Rules> {
        let fits = variant.sides().contains(&size.columns) && variant.sides().contains(&size.rows);
        fits.then(|| Rules { variant, size, family: variant.usual_family(size) })
    }

    /// `None` if the game has no such option.
    pub(crate) fn with(self, option: GameOption) -> Option<Rules> {
        Some(Rules { family: ask!(self.family, |family| family.with_option(option))?, ..self })
    }

    /// These rules with the options of `given`, if that is the same game. To a file, renju is one of gomoku's.
    pub(crate) fn with_options_of(self, given: Option<Rules>) -> Rules {
        if given.is_some_and(Rules::has_fouls) {
            return self.as_renju().unwrap_or(self);
        }
        let options = given.filter(|given| given.variant == self.variant).map(Rules::options);
        options.into_iter().flatten().fold(self, |rules, option| rules.with(option).unwrap_or(rules))
    }

    /// Renju on the same board, if this is plain gomoku.
    pub(crate) fn as_renju(self) -> Option<Rules> {
        Rules::sized(Variant::Renju, self.size)
            .filter(|_| Rules::sized(Variant::Gomoku, self.size) == Some(self))
    }

    /// Whether these are all that `given` says. The usual size says nothing, as it need not be written.
    pub(crate) fn bears_out(self, given: Rules) -> bool {
        let fits = given.size == self.size || given.size == given.variant.usual_size();
        self.variant == given.variant && fits && self.with_options_of(Some(given)) == self
    }

    /// The options that differ from the game's usual ones on this size.
    pub(crate) fn options(self) -> Vec<GameOption> {
        let all = |family| ask!(family, |family| family.options().collect::<Vec<_>>());
        let mut options = all(self.family);
        let usual = all(self.variant.usual_family(self.size));
        options.retain(|option| !usual.contains(option));
        options
    }

    /// The position that the game normally starts from.
    pub fn start(self) -> Position {
        Position::start(self)
    }

    /// The board's width.
    pub const fn columns(self) -> u8 {
        self.size.columns
    }

    /// The board's height.
    pub const fn rows(self) -> u8 {
        self.size.rows
    }

    pub(crate) const fn variant(self) -> Variant {
        self.variant
    }

    pub(crate) const fn size(self) -> Size {
        self.size
    }

    pub(crate) const fn family(self) -> Family {
        self.family
    }

    #[inline]
    pub(crate) fn scoring(self) -> Scoring {
        ask!(self.family, |family| family.traits()).0
    }

    #[inline]
    pub(crate) fn passing(self) -> Passing {
        ask!(self.family, |family| family.traits()).1
    }

    #[inline]
    pub(crate) fn placing(self) -> Placing {
        ask!(self.family, |family| family.placing())
    }

    #[inline]
    pub(crate) fn row_order(self) -> RowOrder {
        ask!(self.family, |family| family.traits()).2
    }

    /// The ways to turn or mirror the board that change nothing in the game, the identity first.
    pub fn symmetries(self) -> &'static [Symmetry] {
        ask!(self.family, |family| family.symmetries(self.size))
    }

    #[inline]
    pub(crate) fn has_score(self) -> bool {
        self.scoring() == Scoring::Margin
    }

    #[inline]
    pub(crate) fn discs_fall(self) -> bool {
        self.placing() == Placing::Falling
    }

    /// How many in a row win, if that is how the game is won.
    pub(crate) const fn line_length(self) -> Option<u8> {
        match self.family {
            Family::Reversi(_) => None,
            Family::Line(line) => Some(line.length),
            Family::Renju(_) => Some(5),
        }
    }

    pub(crate) const fn has_fouls(self) -> bool {
        matches!(self.family, Family::Renju(_))
    }

    /// Whether five in a row wins and a stone may go anywhere, so that fours and threes are threats.
    pub(crate) const fn is_five_in_a_row(self) -> bool {
        matches!(self.family, Family::Renju(_) | Family::Line(Line { length: 5, falling: false, .. }))
    }

    pub(crate) const fn is_anti(self) -> bool {
        matches!(self.family, Family::Reversi(Reversi { anti: true }))
    }
}

/// Reversi on its usual board.
impl Default for Rules {
    fn default() -> Rules {
        Rules::REVERSI
    }
}
