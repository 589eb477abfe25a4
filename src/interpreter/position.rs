//! The values that parse from a script's words.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::Interpreter;
use crate::archive::Input;
use crate::formats::{Format, ReadGame};
use crate::game::{Fault, Game};
use crate::interpret::attempt;
use crate::language::{
    Attempt, Cells, IllegalMove, Problem, Program, RawFault, Target, arrange, parse_goal, parse_move,
    parse_rules, parse_statements,
};
use crate::rules::{Player, Position, Rules, State};
use crate::search::Goal;
use crate::text::{Source, Span};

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

    /// The position after one move as a script writes it, such as `f5`, `4,5`, `pass` or a Connect Four column. As for
    /// [`Position::play`], a forced pass is a move of its own.
    ///
    /// ```
    /// let start = plyscript::Rules::REVERSI.start();
    /// assert_eq!(start.play_written("f5")?, start.play_written("4,5")?);
    /// assert_eq!(start.play_written("a1").unwrap_err().message(), "X cannot play a1: it flips no discs");
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not one move, or the move is illegal.
    pub fn play_written(&self, text: &str) -> Result<Position, Fault> {
        let fault = |fault| Fault::in_text("move", text, fault);
        // Nearly every call names a square, which needs no parser.
        let target = match self.rules().square(text) {
            Some(square) => Target::Square(square),
            None => parse_move(text, self.rules()).map_err(fault)?,
        };
        // Naming the side keeps a forced pass from being implied.
        let accepted = attempt(self, Attempt { by: Some(self.mover()), target }).map_err(|refusal| {
            let illegal = IllegalMove { refusal: *refusal, plies: 0, cause: None };
            fault(RawFault::new(Span::new(0, text.len()), Problem::Illegal(illegal)))
        })?;
        Ok(accepted.state)
    }

    /// A script whose game ends in exactly this position, with any resignation, foul or pass.
    ///
    /// ```
    /// use plyscript::{Interpreter, Rules, Script};
    ///
    /// let position = Rules::REVERSI.start().play_written("f5")?;
    /// let script = Script::parse(&position.to_script())?;
    /// assert_eq!(Interpreter::new().replay(&script.games()[0]).position(), position);
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn to_script(&self) -> String {
        Game::from(*self).text().to_owned()
    }
}

impl Interpreter {
    /// The position that some moves lead to under [`Interpreter::rules`], or the one that a board shows.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter, Selection};
    ///
    /// let selection = Selection::new().through(Interpreter::new().position("f5 d6")?);
    /// assert_eq!(Interpreter::new().select(selection).check(Input::bytes("club", "d3c5f6\nf5f6")).games(), 1);
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// If the text is neither, or a move is illegal.
    pub fn position(&self, text: &str) -> Result<Position, Fault> {
        self.named_position("position", text)
    }

    /// The same as [`Interpreter::position`], but faults in moves call the text `name`.
    ///
    /// # Errors
    /// If the text is neither moves nor a board, or a move is illegal.
    pub fn named_position(&self, name: &str, text: &str) -> Result<Position, Fault> {
        let plain = self.plain().threads(NonZeroUsize::MIN);
        let game = if is_board(text) {
            let first = plain.read(Input::position(text), ControlFlow::Break).break_value();
            first.expect("a position is a game or a fault")?
        } else {
            let mut program = Program::default();
            let read = parse_statements(text, self.plan.reading.rules_or_usual(), &mut program);
            let source = Source::whole(name, text);
            let program = read.as_ref().map(|()| &program);
            Game::copy_of(&ReadGame::new(source, Some(Format::Script), program))?
        };
        let replay = plain.replay(&game);
        replay.faults().first().cloned().map_or(Ok(replay.position()), Err)
    }
}

/// Cells come before any digit, where a move has at most its player and its letter.
fn is_board(text: &str) -> bool {
    let start = text.split(|mark: char| mark.is_ascii_digit()).next().unwrap_or_default();
    !text.contains('{') && start.chars().filter(|&cell| Cells::meaning(cell).is_some()).count() > 3
}
