//! Win, draw or loss of every position of the usual game after six plies. Earlier ones follow from those at once.
//!
//! A line of `outcomes.txt` is the columns of an opening, `+`, `=` or `-` for the side to move, and a column that
//! gets that much. Mirror images share a line.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::board::{Board, Shape};
use crate::rules::{Position, Rules, State, Variant};

const RULES: Rules = Rules::usual(Variant::ConnectFour);

/// The empty cells of every position in the book.
pub(super) const BOOK_EMPTIES: i32 = 36;

/// For each board's discs, the outcome as 1, 0 or -1, and the column to play.
pub(super) struct Outcomes(HashMap<(u64, u64), (i8, u8)>);

static OUTCOMES: LazyLock<Outcomes> = LazyLock::new(|| {
    let shape = Shape::of(&RULES.start()).expect("the usual board fits the bitboard");
    let mut entries = HashMap::new();
    for line in include_str!("outcomes.txt").lines() {
        let [opening @ .., b' ', sign, b' ', best] = line.as_bytes() else {
            unreachable!("a line has three words")
        };
        let outcome = i8::from(*sign == b'+') - i8::from(*sign == b'-');
        let mirrored: fn(&u8) -> u8 = |digit| b'7' - digit;
        let as_written: fn(&u8) -> u8 = |digit| digit - b'1';
        for column_of in [mirrored, as_written] {
            let board = opening.iter().fold(Board::default(), |board, digit| {
                board.played(board.landing(column_of(digit), &shape), &shape)
            });
            entries.insert((board.own, board.filled), (outcome, column_of(best)));
        }
    }
    Outcomes(entries)
});

impl Outcomes {
    /// The book, if a search from this position can meet any of its entries.
    pub fn for_position(position: &Position) -> Option<&'static Outcomes> {
        (position.rules() == RULES && position.empties() as i32 >= BOOK_EMPTIES).then(|| &*OUTCOMES)
    }

    /// The mover's outcome as 1, 0 or -1, and a cell that gets it.
    pub fn get(&self, board: Board, shape: &Shape) -> Option<(i32, u64)> {
        let &(outcome, column) = self.0.get(&(board.own, board.filled))?;
        Some((outcome.into(), board.landing(column, shape)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Move;
    use crate::search::{SearchBudget, SearchSession, Searcher, Window};

    fn after(columns: &str) -> Position {
        let drop = |position: Position, digit: u8| {
            position.play(Move::Place(position.landing(digit - b'1').unwrap())).unwrap()
        };
        columns.bytes().fold(RULES.start(), drop)
    }

    fn sign(session: &mut SearchSession, position: &Position) -> i16 {
        let bounds = session.solve(position, Window::around(0)).bounds;
        i16::from(bounds.lower > 0) - i16::from(bounds.upper < 0)
    }

    #[test]
    fn it_has_every_position_after_six_plies() {
        let mut positions = HashSet::from([RULES.start()]);
        for _ in 0..6 {
            positions = positions
                .iter()
                .flat_map(|at| at.legal_moves().into_iter().map(|played| at.play(played).unwrap()))
                .collect();
        }
        // The count is that of sequence A212693 in the OEIS.
        assert_eq!((positions.len(), OUTCOMES.0.len()), (16_422, 16_422));
    }

    /// The other book was proved without this one, so every line of this one that matters is put to the test.
    #[test]
    fn it_gives_the_first_two_plies_the_outcomes_of_their_exact_values() {
        let searcher = Searcher::new(Searcher::DEFAULT_MEMORY);
        for line in include_str!("book.txt")
            .lines()
            .filter(|line| line.as_bytes()[2] == b' ' && line.as_bytes()[1] != b' ')
        {
            let position = after(&line[..2]);
            let mut session = SearchSession::new(&searcher, SearchBudget::unlimited());
            let shape = Shape::of(&position).unwrap();
            let exact = session.solve(&position, Window::EXACT).bounds.exact().unwrap();
            assert_eq!(minimax(&position, 4, &shape), i32::from(exact.signum()), "{line}");
        }
    }

    fn minimax(position: &Position, plies: u32, shape: &Shape) -> i32 {
        if plies == 0 {
            return OUTCOMES.get(Board::of(position, shape), shape).unwrap().0;
        }
        let worth = |played| -minimax(&position.play(played).unwrap(), plies - 1, shape);
        position.legal_moves().into_iter().map(worth).max().unwrap()
    }

    #[test]
    fn some_lines_are_proved_again_with_their_moves() {
        let searcher = Searcher::new(Searcher::DEFAULT_MEMORY);
        let mut session = SearchSession::new(&searcher, SearchBudget::unlimited());
        session.leave_the_book();
        for line in include_str!("outcomes.txt").lines().step_by(800) {
            let outcome = i16::from(line.contains('+')) - i16::from(line.contains('-'));
            let with_best = [&line[..6], &line[9..]].concat();
            assert_eq!(
                [sign(&mut session, &after(&line[..6])), -sign(&mut session, &after(&with_best))],
                [outcome; 2],
                "{line}"
            );
        }
    }
}
