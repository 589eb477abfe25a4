//! The values that parse from a script's words.

use std::str::FromStr;

use super::Fault;
use crate::program::{Cells, Goal, arrange};
use crate::rules::{Player, Position, Rules};
use crate::script::{parse_goal, parse_rules};
use crate::text::Span;

/// Reads the words after `game`, such as `reversi 6` or `gomoku exact`.
impl FromStr for Rules {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Rules, Fault> {
        parse_rules(text).map_err(|fault| Fault::in_text("rules", text, fault))
    }
}

/// Reads `win`, `win in 3`, `draw` or `best`.
impl FromStr for Goal {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Goal, Fault> {
        parse_goal(text).map_err(|fault| Fault::in_text("goal", text, fault))
    }
}

impl Position {
    /// The position with these cells: `X`, `O` and `.` in reading order, in one run or in rows that end
    /// at `/` or a line end. In a game with no passes `turn` may be `None`, and then the counts give it.
    ///
    /// ```
    /// use plyscript::{Player, Position};
    ///
    /// let position = Position::from_cells("tictactoe".parse()?, "X.. / .O. / ..X", None)?;
    /// assert_eq!(position.turn(), Some(Player::O));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// If the cells do not fill the board, a disc floats, or the turn is needed and missing.
    pub fn from_cells(rules: Rules, cells: &str, turn: Option<Player>) -> Result<Position, Fault> {
        let whole = Span::new(0, cells.len());
        let pieces = Cells::in_rows([cells].into_iter(), cells).pieces(rules, whole);
        pieces
            .and_then(|pieces| arrange(rules, pieces, turn, whole))
            .map_err(|error| Fault::in_text("cells", cells, error.into()))
    }
}
