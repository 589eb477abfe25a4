//! Connect Four beside the `connect-four-ai` crate, both without an opening book.

use plyscript::{Move, Position, Rules, Value};

use crate::{Cost, problems, report};

pub fn compare() {
    let text = std::fs::read_to_string(problems::corpus().join("connect4/Test_L2_R2")).unwrap();
    let solver = problems::solver(1);
    let mut peer = connect_four_ai::Solver::empty();
    let (mut ours, mut theirs) = (Cost::default(), Cost::default());
    for line in text.lines() {
        let (columns, score) = line.split_once(' ').unwrap();
        let (position, score) = (played(columns), score.parse().unwrap());
        let solution = ours.add_search(|| solver.solve_value(&position));
        assert_eq!(solution.value(), Some(value_of(columns.len() as i32, score)), "{line}");

        let position = connect_four_ai::Position::from_moves(columns).unwrap();
        assert_eq!(i32::from(theirs.add_time(|| peer.solve(&position))), score, "{line}");
        theirs.nodes += peer.explored_positions as u64;
    }
    report("Test_L2_R2", ours, Some(("connect-four-ai", theirs)));
}

fn played(columns: &str) -> Position {
    columns.bytes().fold("connect4".parse::<Rules>().unwrap().start(), |position, digit| {
        let in_column = |played: &Move| played.square().is_some_and(|square| square.column() == digit - b'1');
        position.play(position.legal_moves().into_iter().find(in_column).unwrap()).unwrap()
    })
}

/// The file's score is 22 less the number of discs that the winner plays in all.
fn value_of(plies: i32, score: i32) -> Value {
    let winners_discs = if score > 0 { plies / 2 } else { (plies + 1) / 2 };
    let moves = (22 - score.abs() - winners_discs) as u32;
    match score {
        0 => Value::Draw,
        1.. => Value::WinIn(moves),
        _ => Value::LossIn(moves),
    }
}
