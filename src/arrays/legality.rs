//! Judges many lists of moves at once.

use super::numbers::check_length;
use super::parallel::GAMES_A_PART;
use super::stepping::Stepping;
use crate::interpreter::{Error, Interpreter};
use crate::rules::{Bitboard, Move, Rules};

impl Interpreter {
    /// For each row of `width` moves from the start, writes the index of its first illegal entry to `out`, or -1 if
    /// it has none. A forced pass may be left out, and a game need not be finished. A row may end in
    /// [`Move::PADDING_NUMBER`], and any move after that is illegal.
    ///
    /// ```
    /// use plyscript::{Interpreter, Rules};
    ///
    /// let mut found = [0; 2];
    /// Interpreter::new().first_illegal(Rules::REVERSI, &[37, 43, -2, 37, 0, 43], 3, &mut found)?;
    /// assert_eq!(found, [-1, 1]);
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `moves` has not one row for each entry of `out`, or the work is cancelled.
    pub fn first_illegal(
        &self,
        rules: Rules,
        moves: &[i16],
        width: usize,
        out: &mut [i64],
    ) -> Result<(), Error> {
        check_length("moves", moves.len(), out.len().saturating_mul(width))?;
        let bitboard = Bitboard::start(rules);
        let start = rules.start();
        self.for_each_part(out.chunks_mut(GAMES_A_PART).enumerate(), |(index, out)| {
            for (place, found) in (index * GAMES_A_PART..).zip(out) {
                let row = &moves[place * width..][..width];
                let illegal = match bitboard {
                    Some(start) => first_illegal_in(start, row),
                    None => first_illegal_in(start, row),
                };
                *found = illegal.map_or(-1, |index| index as i64);
            }
        })
    }
}

fn first_illegal_in(mut state: impl Stepping, row: &[i16]) -> Option<usize> {
    let rules = state.rules();
    for (index, &number) in row.iter().enumerate() {
        if number == Move::PADDING_NUMBER {
            return (index..row.len()).find(|&later| row[later] != Move::PADDING_NUMBER);
        }
        let next = rules
            .numbered_move(number)
            .and_then(|played| state.after(played).or_else(|| state.passed()?.after(played)));
        match next {
            Some(next) => state = next,
            None => return Some(index),
        }
    }
    None
}
