//! Solves many boards at once.

use std::num::NonZeroUsize;

use super::numbers::{check_length, numbered_side};
use crate::interpreter::{Error, ErrorKind, Interpreter};
use crate::language::{BoardFlaw, arrange};
use crate::rules::{Grid, Move, Position, Rules};
use crate::search::Value;
use crate::text::Span;

impl Interpreter {
    /// The exact value of each position for its side to move, or `None` where the limits cut its search off. Each
    /// position has those limits to itself. `boards` and `turns` are as in [`PlyArrays`](crate::PlyArrays). With
    /// `outcome_only` a value is only a win, a draw or a loss, which is much faster.
    ///
    /// ```
    /// use plyscript::{Interpreter, Value};
    ///
    /// let board = [1, 1, 0, -1, -1, 0, 0, 0, 0];
    /// let values = Interpreter::new().solve_many("tictactoe".parse()?, &board, &[1], false)?;
    /// assert_eq!(values, [Some(Value::WinIn(1))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Before any search, if the lengths do not match or a row is no position. Also if the work is cancelled.
    pub fn solve_many(
        &self,
        rules: Rules,
        boards: &[i8],
        turns: &[i8],
        outcome_only: bool,
    ) -> Result<Vec<Option<Value>>, Error> {
        check_length("boards", boards.len(), turns.len() * rules.squares())?;
        // Each is made twice, which costs less than keeping 200 bytes for each.
        let position = |index: usize| {
            position_of(rules, &boards[index * rules.squares()..][..rules.squares()], turns[index])
                .map_err(|flaw| Error::new(ErrorKind::Input, format!("position {index}: {flaw}")))
        };
        for index in (0..turns.len()).take_while(|_| !self.context().is_cancelled()) {
            position(index)?;
        }
        // Threads gain most by taking a position each. Only those that get none help in the searches.
        let spare_threads = self.plan.jobs.saturating_sub(turns.len());
        let solver = self.clone().threads(NonZeroUsize::MIN.saturating_add(spare_threads));
        let mut values = vec![None; turns.len()];
        self.for_each_part(values.iter_mut().enumerate(), |(index, value)| {
            *value = position(index).ok().and_then(|position| match outcome_only {
                true => solver.solve_outcome(&position).outcome(),
                false => solver.solve_value(&position).value(),
            });
        })?;
        Ok(values)
    }
}

/// The error says what is wrong with the numbers.
fn position_of(rules: Rules, cells: &[i8], turn: i8) -> Result<Position, String> {
    let mover = numbered_side(turn).ok_or("its turn must be 1 for X or -1 for O")?;
    let name = |square| rules.name(Move::Place(square));
    let mut pieces = [Grid::EMPTY; 2];
    for (square, &cell) in rules.size().squares().zip(cells).filter(|&(_, &cell)| cell != 0) {
        let owner = numbered_side(cell)
            .ok_or_else(|| format!("the cell {} must be 1 for X, -1 for O or 0 for empty", name(square)))?;
        pieces[owner.index()].insert(square);
    }
    arrange(rules, pieces, Some(mover), Span::default()).map_err(|error| match error.flaw {
        BoardFlaw::Floating { square, .. } => {
            format!("the disc on {} is floating; a board's first row is its top one", name(square))
        }
        _ => "no game can start from it".to_owned(),
    })
}
