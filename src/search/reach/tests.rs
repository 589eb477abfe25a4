use std::collections::HashSet;
use std::time::Duration;

use super::{Obstacle, Reach, reach};
use crate::rules::Variant::{ConnectFour, Gomoku, Reversi, TicTacToe};
use crate::rules::testing::random_game;
use crate::rules::{GameOption, Grid, Player, Position, Rules, Square, State};
use crate::search::SearchBudget;
use crate::search::tests::{line_rules, rules};

fn answer(position: &Position) -> Reach {
    reach(position, &mut SearchBudget::unlimited())
}

fn arranged(rules: Rules, cells: &str, mover: Player) -> Position {
    let cells = || rules.size().squares().zip(cells.chars().filter(|&cell| cell != '/'));
    let pieces = ['X', 'O'].map(|side| cells().filter(|&(_, cell)| cell == side).map(|(at, _)| at).collect());
    Position::arranged(rules, pieces, mover)
}

/// The board whose cells are the digits of `number` in base 3.
fn numbered(rules: Rules, number: u32, mover: Player) -> Position {
    let digits =
        (0..rules.size().area()).map(|place| ['.', 'X', 'O'][(number / 3_u32.pow(place) % 3) as usize]);
    arranged(rules, &digits.collect::<String>(), mover)
}

fn floats(position: &Position) -> bool {
    let rules = position.rules();
    let empty = position.empty_squares();
    rules.discs_fall() && !(empty.shifted((-1, 0)) - empty).is_empty()
}

fn every_position(rules: Rules) -> HashSet<Position> {
    let mut seen = HashSet::new();
    let mut waiting = vec![rules.start()];
    while let Some(position) = waiting.pop() {
        if seen.insert(position) {
            waiting.extend(position.legal_moves().into_iter().map(|step| position.play(step).unwrap()));
            waiting.extend(Some(position.turned()).filter(|_| rules.has_score() && position.is_over()));
        }
    }
    seen
}

fn assert_exact(position: &Position, reachable: &HashSet<Position>) {
    match answer(position) {
        Reach::Proved(_) => assert!(reachable.contains(position), "{position:?}"),
        Reach::Disproved(_) => assert!(!reachable.contains(position), "{position:?}"),
        Reach::Unknown => panic!("unknown: {position:?}"),
    }
}

#[test]
fn every_small_line_board_is_decided_rightly() {
    let tic_tac_toe = Rules::usual(TicTacToe);
    assert_eq!(every_position(tic_tac_toe).len(), 5478);
    let exact_pairs = line_rules(TicTacToe, 4, 2, 2).with(GameOption::Exact).unwrap();
    for rules in [tic_tac_toe, exact_pairs, line_rules(ConnectFour, 3, 3, 3)] {
        let reachable = every_position(rules);
        for number in 0..3_u32.pow(rules.size().area()) {
            let positions = Player::BOTH.map(|mover| numbered(rules, number, mover));
            positions.iter().filter(|it| !floats(it)).for_each(|it| assert_exact(it, &reachable));
        }
    }
}

/// Every `stride`th reachable position, and the same with one thing changed.
fn check_four_by_four(stride: usize) {
    let rules = rules(Reversi, 4, 4);
    let reachable = every_position(rules);
    let mut positions: Vec<_> = reachable.iter().collect();
    positions
        .sort_by_key(|position| (Player::BOTH.map(|side| position.pieces(side).to_bits()), position.mover()));
    for (index, position) in positions.into_iter().step_by(stride).enumerate() {
        let pieces = Player::BOTH.map(|side| *position.pieces(side));
        let disc = Grid::from_iter((pieces[0] | pieces[1]).squares().cycle().nth(index % 97));
        let recoloured = Position::arranged(rules, pieces.map(|own| own ^ disc), position.mover());
        let thinned = Position::arranged(rules, pieces.map(|own| own - disc), position.mover());
        for case in [*position, position.turned(), recoloured, thinned] {
            assert_exact(&case, &reachable);
        }
    }
}

#[test]
fn four_by_four_reversi_is_decided_rightly() {
    check_four_by_four(61);
}

#[test]
#[ignore = "slow without optimisation"]
fn much_more_of_four_by_four_reversi_is_decided_rightly() {
    // A stride of 1 covers every position, and takes minutes.
    check_four_by_four(11);
}

#[test]
fn positions_from_games_on_big_boards_are_proved() {
    let games = [
        (Rules::REVERSI, 14),
        (rules(Reversi, 10, 10), 10),
        (rules(Reversi, 26, 5), 10),
        (Rules::usual(Gomoku), 225),
        (Rules::usual(ConnectFour), 42),
    ];
    for ((rules, plies), seed) in games.into_iter().flat_map(|game| (0..5).map(move |seed| (game, seed))) {
        let target = random_game(rules, seed).into_iter().take(plies + 1).next_back().unwrap();
        let Reach::Proved(game) = answer(&target) else { panic!("not proved: {target:?}") };
        assert_eq!(
            game.into_iter().try_fold(rules.start(), |position, step| position.play(step)),
            Ok(target)
        );
    }
}

#[test]
fn a_disproof_gives_its_reason() {
    let three = Rules::usual(TicTacToe);
    let four = rules(Reversi, 4, 4);
    let falling = rules(ConnectFour, 2, 2);
    let cases = [
        (three, "XX./.../...", Player::O, Obstacle::Counts),
        (three, "X../.../...", Player::X, Obstacle::Turn),
        (three, "XXX/OO./O..", Player::X, Obstacle::PlayAfterWin(Player::X)),
        (
            line_rules(TicTacToe, 4, 4, 2),
            "XX.O/O.../..XX/O...",
            Player::O,
            Obstacle::SeparateLines(Player::X),
        ),
        (falling, "X./O.", Player::X, Obstacle::NoLastMove),
        (four, "..../.OX./.X../....", Player::X, Obstacle::EmptyCentre(Square::new(2, 2))),
        (
            rules(Reversi, 6, 6),
            "X...../....../..OX../..XO",
            Player::O,
            Obstacle::Unplaceable(Square::new(0, 0)),
        ),
        (four, "..../.XO./.OX./....", Player::X, Obstacle::NoLastMove),
        (four, "X.../.XX./.XX./....", Player::O, Obstacle::Exhausted),
    ];
    for (rules, cells, mover, obstacle) in cases {
        assert_eq!(answer(&arranged(rules, cells, mover)), Reach::Disproved(obstacle), "{cells}");
    }
}

#[test]
fn running_out_of_time_is_not_a_disproof() {
    let budget = &mut SearchBudget::of_time(Duration::ZERO);
    assert_eq!(reach(&random_game(Rules::REVERSI, 1)[40], budget), Reach::Unknown);
}

/// Positions with so many discs from the corpus's online games, and how many of them are proved.
fn corpus_share(discs: usize, games: usize, limit: Duration) -> f64 {
    let text = std::fs::read_to_string("../shared/corpus/csv/othello_dataset.csv").unwrap();
    let transcripts = text.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().trim());
    let proved = transcripts.skip(1).step_by(25_000 / games).take(games).filter(|moves| {
        let squares =
            (0..moves.len()).step_by(2).map(|at| Rules::REVERSI.square(&moves[at..at + 2]).unwrap());
        let play = |position: Position, square| position.passed().unwrap_or(position).placed(square).unwrap();
        let position = squares.take(discs - 4).fold(Rules::REVERSI.start(), play);
        let found = reach(&position, &mut SearchBudget::of_time(limit));
        assert!(!matches!(found, Reach::Disproved(_)), "{position:?}");
        found != Reach::Unknown
    });
    let share = proved.count() as f64 / games as f64;
    println!("{discs} discs: {:.1}% of {games} proved within {limit:?}", 100.0 * share);
    share
}

#[test]
#[ignore = "reads the corpus"]
fn corpus_openings_are_proved_and_no_corpus_position_is_disproved() {
    for discs in [8, 14, 20] {
        assert!(corpus_share(discs, 500, Duration::from_secs(2)) >= 0.95);
    }
    for discs in [30, 45, 64] {
        corpus_share(discs, 50, Duration::from_millis(10));
    }
}
