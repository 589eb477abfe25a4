//! The values of the usual game's first two plies, which take minutes to prove, and perfect play after them.
//!
//! A line of `book.txt` is the opening's columns, its score, and the columns of the best moves after it.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::rules::{Move, Position, Rules, Variant};
use crate::search::{Answer, Bounds, Score};

const RULES: Rules = Rules::usual(Variant::ConnectFour);

static BOOK: LazyLock<HashMap<Position, (Score, Move)>> = LazyLock::new(|| {
    let mut book = HashMap::new();
    for (position, score, best) in include_str!("book.txt").lines().flat_map(entries) {
        for &symmetry in RULES.symmetries() {
            let image = position.transformed(symmetry).expect("the symmetry is the game's own");
            book.entry(image).or_insert((score, symmetry.apply(best, RULES)));
        }
    }
    book
});

pub(in crate::search) fn look_up(position: &Position) -> Option<Answer> {
    let &(score, best) = (position.rules() == RULES).then(|| BOOK.get(position))??;
    Some(Answer { bounds: Bounds::exactly(score), best: Some(best), nodes: 0 })
}

fn dropped(position: &Position, column: u8) -> (Move, Position) {
    let played = Move::Place(position.landing(column - b'1').expect("the book's columns have room"));
    (played, position.play(played).expect("the book's moves are legal"))
}

fn after(columns: &str) -> Position {
    columns.trim_matches('-').bytes().fold(RULES.start(), |position, column| dropped(&position, column).1)
}

fn entries(line: &str) -> impl Iterator<Item = (Position, Score, Move)> {
    let [opening, score, best] = line.split(' ').collect::<Vec<_>>()[..] else {
        unreachable!("a line has three words")
    };
    let start: (Position, Score) = (after(opening), score.parse().expect("a score is a number"));
    best.bytes().scan(start, |(position, score), column| {
        let (played, next) = dropped(position, column);
        Some((std::mem::replace(position, next), std::mem::replace(score, -*score - score.signum()), played))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{SearchBudget, SearchSession, Searcher, Window, loss_in, win_in, worth_of_move};

    fn worth(position: &Position, played: Move) -> Option<Score> {
        worth_of_move(position, look_up(&position.play(played).unwrap())?.bounds).exact()
    }

    #[test]
    fn the_first_moves_have_their_published_values() {
        let start = RULES.start();
        let worths: Vec<_> =
            start.legal_moves().into_iter().map(|played| worth(&start, played).unwrap()).collect();
        assert_eq!(worths, [loss_in(20), loss_in(21), 0, win_in(21), 0, loss_in(21), loss_in(20)]);
    }

    #[test]
    fn its_positions_agree_with_one_another() {
        for (position, &(score, best)) in BOOK.iter() {
            assert!(
                position.legal_moves().into_iter().all(|played| worth(position, played) <= Some(score)),
                "{position:?}"
            );
            assert!(worth(position, best).is_none_or(|worth| worth == score), "{position:?}");
        }
    }

    /// A score is carried along its line, so the last position tests the first.
    #[test]
    fn the_ends_of_some_lines_are_proved_again() {
        let searcher = Searcher::new(Searcher::DEFAULT_MEMORY);
        let mut session = SearchSession::new(&searcher, SearchBudget::unlimited());
        session.leave_the_book();
        for line in include_str!("book.txt").lines().take(25).step_by(6) {
            let (position, score, _) = entries(line).last().unwrap();
            assert_eq!(
                session.solve(&position, Window::around(score)).bounds,
                Bounds::exactly(score),
                "{line}"
            );
        }
    }
}
