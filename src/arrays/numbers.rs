//! The numbers that stand for moves, sides and values. Users store them, so none may change.

use crate::interpreter::{Error, ErrorKind};
use crate::rules::{Move, Outcome, Player, Rules, Square};
use crate::search::Value;

const UNKNOWN_WINNER: i8 = -2;

/// More than the moves of any game, so that every win is above a draw and a quicker one is higher.
const WIN_NOW: i16 = 1000;

impl Move {
    /// What stands for a pass in an array of moves.
    pub const PASS_NUMBER: i16 = -1;

    /// What fills a row of moves after its game has ended.
    pub const PADDING_NUMBER: i16 = -2;
}

impl Rules {
    /// A move on this board as arrays hold it: `row * columns + column` from the top left, or
    /// [`Move::PASS_NUMBER`].
    ///
    /// ```
    /// use plyscript::{Move, Rules};
    ///
    /// let f5 = Move::Place(Rules::REVERSI.square("f5").unwrap());
    /// assert_eq!((Rules::REVERSI.number_of(f5), Rules::REVERSI.numbered_move(37)), (37, Some(f5)));
    /// ```
    #[inline]
    pub fn number_of(self, played: Move) -> i16 {
        played.square().map_or(Move::PASS_NUMBER, |square| {
            i16::from(square.row) * i16::from(self.columns()) + i16::from(square.column)
        })
    }

    /// The move that a number stands for, unless it is padding or off the board.
    #[inline]
    pub fn numbered_move(self, number: i16) -> Option<Move> {
        if number == Move::PASS_NUMBER {
            return Some(Move::Pass);
        }
        let index = u32::try_from(number).ok().filter(|&index| index < self.size().area())?;
        let columns = u32::from(self.columns());
        Some(Move::Place(Square::new((index / columns) as u8, (index % columns) as u8)))
    }

    /// How many numbers a board takes.
    pub(super) fn squares(self) -> usize {
        self.size().area() as usize
    }
}

#[inline]
pub(super) fn side_number(side: Player) -> i8 {
    match side {
        Player::X => 1,
        Player::O => -1,
    }
}

pub(super) fn numbered_side(number: i8) -> Option<Player> {
    Player::BOTH.into_iter().find(|&side| side_number(side) == number)
}

pub(super) fn winner_number(outcome: Option<Outcome>) -> i8 {
    match outcome {
        Some(Outcome::Won(winner)) => side_number(winner),
        Some(Outcome::Draw) => 0,
        None => UNKNOWN_WINNER,
    }
}

impl Value {
    /// The value as arrays hold it, where more is better for the side to move. A margin is itself. A win in
    /// `n` is `1000 - n`, and a loss in `n` the negative of that. A bare win, draw or loss is 1, 0 or -1.
    ///
    /// ```
    /// use plyscript::Value;
    ///
    /// assert_eq!([Value::Margin(-4), Value::WinIn(3), Value::Loss].map(Value::number), [-4, 997, -1]);
    /// ```
    pub fn number(self) -> i16 {
        let win_in = |moves: u32| WIN_NOW - moves.min(WIN_NOW as u32 - 1) as i16;
        match self {
            Value::Win => 1,
            Value::Draw => 0,
            Value::Loss => -1,
            Value::Margin(margin) => margin.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            Value::WinIn(moves) => win_in(moves),
            Value::LossIn(moves) => -win_in(moves),
        }
    }
}

/// Refuses an array of the caller's that has not the length that the others call for.
pub(super) fn check_length(name: &str, found: usize, wanted: usize) -> Result<(), Error> {
    if found == wanted {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Usage, format!("`{name}` must have {wanted} entries, and has {found}")))
}
