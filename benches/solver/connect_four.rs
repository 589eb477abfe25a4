//! Connect Four beside the `connect-four-ai` crate, both without an opening book.

use plyscript::{Move, Position, Probe};

use crate::{Cost, problems, report};

pub fn compare() {
    let text = std::fs::read_to_string(problems::corpus().join("connect4/Test_L2_R2")).unwrap();
    let (probe, mut peer) = (Probe::new(1), connect_four_ai::Solver::empty());
    let (mut ours, mut theirs) = (Cost::default(), Cost::default());
    for line in text.lines() {
        let (columns, score) = line.split_once(' ').unwrap();
        let (position, score) = (played(columns), score.parse().unwrap());
        let finding = ours.add_search(|| probe.value(&position));
        assert_eq!(finding.score, moves_to_go(columns.len() as i32, score), "{line}");

        let position = connect_four_ai::Position::from_moves(columns).unwrap();
        assert_eq!(i32::from(theirs.add_time(|| peer.solve(&position))), score, "{line}");
        theirs.nodes += peer.explored_positions as u64;
    }
    report("Test_L2_R2", ours, Some(("connect-four-ai", theirs)));
}

fn played(columns: &str) -> Position {
    columns.bytes().fold(Probe::start("connect4").unwrap(), |position, digit| {
        let in_column = |played: &Move| played.square().is_some_and(|square| square.column() == digit - b'1');
        position.play(position.legal_moves().into_iter().find(in_column).unwrap()).unwrap()
    })
}

/// The file's score is 22 less the number of discs that the winner plays in all.
fn moves_to_go(plies: i32, score: i32) -> i32 {
    let winners_discs = if score > 0 { plies / 2 } else { (plies + 1) / 2 };
    score.signum() * (22 - score.abs() - winners_discs)
}
