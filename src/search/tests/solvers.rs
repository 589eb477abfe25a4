use std::sync::LazyLock;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Minimax, ending, line_rules, played, rules};
use crate::rules::Variant::{ConnectFour, Gomoku, Reversi, TicTacToe};
use crate::rules::testing::seeded;
use crate::rules::{GameOption, Grid, Move, Outcome, Player, Position, Rules, Square, State};
use crate::search::line::LineGame;
use crate::search::solve::solve;
use crate::search::table::Table;
use crate::search::{Bounds, SearchBudget, SearchSession, Searcher, WIN, Window, deepening, loss_in, win_in};

/// Small, and shared by every game and test, so that entries are overwritten and mixed.
pub(super) static USED: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(1 << 16));

pub(super) fn agrees_with_minimax(position: &Position) {
    let mut minimax = Minimax::default();
    let score = minimax.score(position);
    let mut session = SearchSession::new(&USED, SearchBudget::unlimited());

    let windows = (-3..=3).flat_map(|by| [Window::at_least(score + by), Window::around(score + by)]);
    for window in windows.chain([Window::around(0), Window::at_least(0), Window::at_least(1), Window::EXACT])
    {
        let answer = session.solve(position, window);
        let Bounds { lower, upper } = answer.bounds;
        assert!(answer.bounds.settle(window) && (lower..=upper).contains(&score), "{position:?} {window:?}");
        if lower > window.alpha && !position.is_over() {
            assert!(minimax.score_of(position, answer.best.unwrap()) >= lower, "{position:?} {window:?}");
        }
    }

    let fresh =
        SearchSession::new(&Searcher::new(1 << 16), SearchBudget::unlimited()).solve(position, Window::EXACT);
    assert_eq!(fresh.bounds, Bounds::exactly(score), "{position:?}");

    for least in [score, score - 2, 0, 1] {
        let sorted = session.sort_moves(position, least, |_| false);
        let mut expected: (Vec<_>, _) =
            position.legal_moves().into_iter().partition(|&it| minimax.score_of(position, it) >= least);
        let only_a_pass_will_do = expected.0.is_empty() && !position.is_over() && score >= least;
        expected.0.extend(only_a_pass_will_do.then_some(Move::Pass));
        assert_eq!((sorted.meeting, sorted.failing), expected, "{position:?} {least}");
    }

    let end = session.main_line(position, score).into_iter().fold(*position, |position, step| {
        assert_eq!(minimax.score_of(&position, step), minimax.score(&position), "{position:?}");
        position.play(step).unwrap()
    });
    assert!(end.is_over(), "{position:?}");
}

fn reversi_rules() -> impl Strategy<Value = Rules> {
    let sizes = select(vec![(4, 4), (5, 4), (6, 6), (8, 8), (9, 4), (4, 11), (10, 10), (26, 4)]);
    (sizes, any::<bool>()).prop_map(|((columns, rows), anti)| {
        let rules = rules(Reversi, columns, rows);
        if anti { rules.with(GameOption::Anti).unwrap() } else { rules }
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn reversi_endings(rules in reversi_rules(), seed: u64, empties in 0..9_u32) {
        agrees_with_minimax(&ending(rules, seed, empties));
    }

    /// With so few discs of one colour, passes and wipe-outs are common.
    #[test]
    fn lopsided_reversi(rules in reversi_rules(), holes: [u16; 7], few: [u16; 4], few_move: bool) {
        let all: Vec<Square> = rules.size().squares().collect();
        let pick = |picks: &[u16]| picks.iter().map(|&at| all[usize::from(at) % all.len()]).collect::<Grid>();
let holes = pick(&holes);
let few = pick(&few);
        let mover = if few_move { Player::X } else { Player::O };
        agrees_with_minimax(&Position::arranged(rules, [few - holes, Grid::full(rules.size()) - few - holes], mover));
    }

    #[test]
    fn line_endings(columns in 1..7_u8, rows in 1..7_u8, length in 1..6_u8, exact: bool, seed: u64, empties in 1..10_u32) {
        let rules = line_rules(TicTacToe, columns, rows, length);
        agrees_with_minimax(&ending(if exact { rules.with(GameOption::Exact).unwrap() } else { rules }, seed, empties));
    }

    #[test]
    fn connect_four_endings(columns in 1..9_u8, rows in 4..8_u8, seed: u64, empties in 6..15_u32) {
        agrees_with_minimax(&ending(rules(ConnectFour, columns, rows), seed, empties));
    }

    #[test]
    fn other_falling_endings(columns in 2..11_u8, rows in 1..9_u8, length in 2..6_u8, seed: u64, empties in 4..12_u32) {
        agrees_with_minimax(&ending(line_rules(ConnectFour, columns, rows, length), seed, empties));
    }

    #[test]
    fn the_two_connect_four_solvers_agree(columns in 4..9_u8, rows in 4..8_u8, seed: u64) {
        let position = ending(rules(ConnectFour, columns, rows), seed, 18);
        prop_assume!(!position.is_over());
        let table = Table::new(1 << 18);
        let prover = LineGame::new(&position, 4, false, &table);
        let general = deepening::solve(prover, &position, Window::EXACT, None, &mut SearchBudget::of_nodes(u64::MAX));
        let bitboard = SearchSession::new(&USED, SearchBudget::unlimited()).solve(&position, Window::EXACT);
        prop_assert_eq!(general.bounds, bitboard.bounds);
    }

    #[test]
    fn a_stopped_search_claims_only_what_is_true(game in 0..4_usize, seed: u64, nodes in 0..3000_u64) {
        let rules = [rules(Reversi, 9, 4), rules(ConnectFour, 6, 5), line_rules(TicTacToe, 5, 4, 4), Rules::REVERSI][game];
        let position = ending(rules, seed, [11, 24, 13, 14][game]);
        let searcher = Searcher::new(1 << 20);
        let solve = |nodes| solve(&searcher, &position, Window::EXACT, &mut SearchBudget::of_nodes(nodes)).bounds;
let stopped = solve(nodes);
let resumed = solve(u64::MAX);
        let score = SearchSession::new(&USED, SearchBudget::unlimited()).solve(&position, Window::EXACT).bounds.lower;
        prop_assert!((stopped.lower..=stopped.upper).contains(&score));
        prop_assert_eq!(resumed, Bounds::exactly(score));
    }
}

/// The rules alone, cut off after so many of the mover's moves.
pub(super) fn wins_within(position: &Position, moves: u16) -> bool {
    let won = Some(Outcome::Won(position.mover()));
    let goes_on_to_win =
        |reply: Position| reply.outcome() == won || !reply.is_over() && wins_within(&reply, moves - 1);
    let is_forced = |next: Position| moves > 1 && !next.is_over() && children(next).all(goes_on_to_win);
    moves > 0 && children(*position).any(|next| next.outcome() == won || is_forced(next))
}

pub(super) fn children(position: Position) -> impl Iterator<Item = Position> {
    position
        .after_pass()
        .into_iter()
        .chain(position.placements().filter_map(move |square| position.placed(square)))
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Open boards are where moves are left out as idle and threats are followed alone.
    #[test]
    fn short_wins_on_open_boards(exact: bool, seed: u64, empties in 17..22_u32) {
        let rules = line_rules(Gomoku, 5, 5, 4);
        let position = ending(if exact { rules.with(GameOption::Exact).unwrap() } else { rules }, seed, empties);
        for moves in 1..=3 {
            let answer = SearchSession::new(&USED, SearchBudget::unlimited()).solve(&position, Window::at_least(win_in(moves)));
            prop_assert_eq!(answer.bounds.reach(win_in(moves)), Some(wins_within(&position, moves)));
        }
    }
}

#[test]
fn published_values_of_small_games() {
    let searcher = Searcher::new(1 << 22);
    let value = |rules: Rules| {
        SearchSession::new(&searcher, SearchBudget::unlimited()).solve(&rules.start(), Window::EXACT).bounds
    };
    assert_eq!(value(rules(TicTacToe, 3, 3)), Bounds::exactly(0));
    assert_eq!(value(rules(TicTacToe, 4, 4)), Bounds::exactly(0));
    assert_eq!(value(line_rules(TicTacToe, 4, 4, 3)), Bounds::exactly(win_in(3)));
    assert_eq!(value(rules(ConnectFour, 5, 4)), Bounds::exactly(0));
    assert_eq!(value(rules(ConnectFour, 6, 4)), Bounds::exactly(loss_in(12)));
    assert_eq!(value(rules(Reversi, 4, 4)), Bounds::exactly(-10));
}

#[test]
fn a_short_gomoku_win_is_proved_unique_in_few_nodes() {
    let rules = Rules::usual(Gomoku);
    let position = played(rules, "h8 g8 i8 a1 j8 o1 k9 a15 k10 o15");
    let searcher = Searcher::new(1 << 20);
    let mut session = SearchSession::new(&searcher, SearchBudget::unlimited());
    assert_eq!(session.solve(&position, Window::EXACT).bounds, Bounds::exactly(win_in(3)));
    let sorted = session.sort_moves(&position, win_in(3), |_| false);
    assert_eq!(sorted.meeting, [Move::Place(rules.square("k8").unwrap())]);
    assert!(session.nodes() < 20_000, "{}", session.nodes());
}

#[test]
fn a_passed_deadline_leaves_big_games_open() {
    for rules in [Rules::REVERSI, rules(Reversi, 26, 26), rules(Gomoku, 26, 26), rules(ConnectFour, 8, 6)] {
        let mut session = SearchSession::new(&USED, SearchBudget::of_time(Duration::ZERO));
        assert_eq!(session.solve(&rules.start(), Window::EXACT).bounds.reach(1), None);
        assert_eq!(session.sort_moves(&rules.start(), 1, |_| false).open, rules.start().legal_moves());
    }
}

#[test]
fn every_solver_keeps_to_a_node_budget() {
    for rules in [Rules::REVERSI, rules(Reversi, 10, 10), Rules::usual(Gomoku), rules(ConnectFour, 8, 6)] {
        let mut session = SearchSession::new(&USED, SearchBudget::of_nodes(100_000));
        assert!(session.value_moves(&rules.start()).values().all(|bounds| bounds.exact().is_none()));
        assert!((100_000..200_000).contains(&session.nodes()), "{rules}: {}", session.nodes());
    }
}

#[test]
fn resigning_loses_everything() {
    let value = |position: Position| {
        SearchSession::new(&USED, SearchBudget::unlimited()).solve(&position, Window::EXACT).bounds
    };
    assert_eq!(value(Rules::REVERSI.start().resigned(Player::X)), Bounds::exactly(-64));
    assert_eq!(value(Rules::usual(Gomoku).start().resigned(Player::O)), Bounds::exactly(WIN));
}
