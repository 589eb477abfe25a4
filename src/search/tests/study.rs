use std::time::Duration;

use proptest::prelude::*;

use super::{Minimax, ending, played, rules};
use crate::rules::Variant::{ConnectFour, Gomoku, Reversi, TicTacToe};
use crate::rules::testing::seeded;
use crate::rules::{GameOption, Komi, Move, Player, Position, Rules};
use crate::search::{
    Bounds, Goal, SearchBudget, SearchSession, Searcher, Study, Terms, Value, Verdict, WIN, counted_down,
    exact_value, loss_in, scores_of, win_in,
};

/// The moves that meet a goal, straight from its definition.
fn meeting(minimax: &mut Minimax, position: &Position, goal: Option<Goal>) -> Vec<Move> {
    let best = minimax.score(position);
    let mut moves = position.legal_moves();
    moves.retain(|&played| {
        let score = minimax.score_of(position, played);
        match goal {
            None => score > 0 && (position.rules().has_score() || score == best),
            Some(Goal::Win) => score > 0,
            Some(Goal::WinIn(moves)) => score > 0 && i32::from(WIN - score) < 2 * moves as i32,
            Some(Goal::Draw) => score >= 0,
            Some(Goal::Best) => score == best,
            Some(Goal::Vcf | Goal::VcfIn(_)) => unreachable!("minimax knows nothing of fours"),
        }
    });
    moves
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn verdicts_duals_and_refutations_agree_with_minimax(game in 0..4_usize, goal in 0..5_usize, seed: u64, empties in 2..8_u32) {
        let anti = rules(Reversi, 4, 4).with(GameOption::Anti).unwrap();
        let rules = [rules(Reversi, 6, 6), anti, rules(TicTacToe, 3, 3), rules(ConnectFour, 5, 4)][game];
        let bounded = if rules.has_score() { Goal::Win } else { Goal::WinIn(3) };
        let mut goal = [None, Some(Goal::Win), Some(bounded), Some(Goal::Draw), Some(Goal::Best)][goal];
let searcher = Searcher::new(1 << 16);
let mut minimax = Minimax::default();
        let session = &mut SearchSession::new(&searcher, SearchBudget::unlimited());
        let study = Study::of(session, &ending(rules, seed, empties), None, Terms { goal, strict: true });

        let mut position = study.position;
        prop_assert_eq!(&study.solutions, &meeting(&mut minimax, &position, goal));
        let tries = study.tries(session);
        prop_assert_eq!(tries.len() + study.solutions.len(), position.legal_moves().len());
        for tried in tries {
            prop_assert_eq!(tried.bounds, Bounds::exactly(minimax.score_of(&position, tried.played)));
            let end = tried.refutation.iter().try_fold(position.play(tried.played).unwrap(), |at, &step| at.play(step));
            prop_assert!(end.unwrap().is_over());
        }

        let mut has_dual = false;
        for pair in study.line.chunks(2) {
            has_dual |= meeting(&mut minimax, &position, goal).len() > 1;
            position = pair.iter().try_fold(position, |at, &step| at.play(step)).unwrap();
            goal = counted_down(goal);
        }
        let expected = match study.solutions.len() {
            _ if study.position.is_over() => Verdict::Over,
            0 => Verdict::NoSolution,
            1 if has_dual => Verdict::Dual,
            1 => Verdict::Sound,
            _ => Verdict::Cooked,
        };
        prop_assert_eq!(study.verdict, expected);
    }
}

#[test]
fn a_puzzle_that_is_cut_off_is_undecided() {
    let searcher = Searcher::new(1 << 16);
    for goal in [None, Some(Goal::Win), Some(Goal::Draw)] {
        let session = &mut SearchSession::new(&searcher, SearchBudget::of_time(Duration::ZERO));
        let study =
            Study::of(session, &played(Rules::usual(Gomoku), "h8"), None, Terms { goal, strict: false });
        assert_eq!((study.verdict, study.open.len()), (Verdict::Undecided, 224));
    }
}

#[test]
fn a_written_value_covers_its_own_score_and_no_other() {
    let rules = Rules::usual(Gomoku);
    let scores = [WIN, win_in(1), win_in(2), 0, loss_in(2), loss_in(1), -WIN];
    for (score, other) in scores.into_iter().flat_map(|score| scores.map(|other| (score, other))) {
        let Bounds { lower, upper } = scores_of(exact_value(rules, score), Player::X, Komi::default());
        assert_eq!((lower..=upper).contains(&other), score == other);
    }
    assert!(scores_of(Value::WinIn(u32::MAX), Player::X, Komi::default()).lower > 0);
}
