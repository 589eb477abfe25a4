//! The solver is held to a plain search over the rules.

use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::rules::kernel::Portable;
use crate::rules::testing::seeded;
use crate::search::tests::{ending, rules};

fn reversi(columns: u8, rows: u8) -> Rules {
    rules(crate::rules::Variant::Reversi, columns, rows)
}

fn unfinished(rules: Rules, seed: u64, empties: u32) -> Compact {
    let mut endings = (seed..).map(|seed| Compact::of(&ending(rules, seed, empties)).unwrap());
    endings.find(|position| !position.has_ended()).unwrap()
}

/// Textbook alpha-beta, with the fewest replies first.
fn reference(position: Compact, mut alpha: Score, beta: Score) -> Score {
    if let Some(passed) = position.passed() {
        return -reference(passed, -beta, -alpha);
    }
    let mut children: Vec<_> = position.placements().filter_map(|square| position.placed(square)).collect();
    if children.is_empty() {
        let scores = position.position().scores().unwrap().map(|score| score as Score);
        let lead = scores[position.mover().index()] - scores[position.mover().opponent().index()];
        return if position.rules().is_anti() { -lead } else { lead };
    }
    children.sort_by_cached_key(|child| child.placements().count());
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-reference(child, -beta, -alpha));
        }
    }
    alpha
}

fn after(position: Compact, played: Move) -> Compact {
    Compact::of(&position.position().play(played).unwrap()).unwrap()
}

fn searcher(table_bytes: usize, helpers: usize) -> Searcher {
    let searcher = Searcher::new(table_bytes);
    (0..helpers).for_each(|_| searcher.lend_thread());
    searcher
}

fn exactly(searcher: &Searcher, position: Compact) -> Answer {
    solve(searcher, position, Window::EXACT, Deadline::NEVER)
}

fn check(position: Compact, score: Score, window: Window, Answer { bounds, best, .. }: Answer) {
    assert!((bounds.lower..=bounds.upper).contains(&score), "{position:?}: {score} is not in {bounds:?}");
    assert!(bounds.settle(window), "{position:?}: {bounds:?} leave {window:?} open");
    let reply = reference(after(position, best.unwrap()), -bounds.lower, -bounds.lower + 1);
    assert!(-reply >= bounds.lower, "{position:?}: {best:?} is worth less than {bounds:?}");
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let sized =
        prop_oneof![3 => Just(Rules::REVERSI), 1 => (4..=8u8, 4..=8u8).prop_map(|(c, r)| reversi(c, r))];
    (sized, prop::bool::weighted(0.2))
        .prop_map(|(rules, anti)| if anti { rules.with_anti().unwrap() } else { rules })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn answers_hold_for_any_window_table_and_team(
        rules in any_rules(),
        seed in 0..1u64 << 32,
        empties in 1..=13u32,
        (alpha, width) in (-66..66 as Score, 1..8 as Score),
        table_bytes in prop::sample::select(vec![0, 1 << 10, 1 << 20]),
        helpers in 0..2usize,
    ) {
        let (position, searcher) = (unfinished(rules, seed, empties), searcher(table_bytes, helpers));
        let (score, window) = (reference(position, -99, 99), Window { alpha, beta: alpha + width });
        check(position, score, window, solve(&searcher, position, window, Deadline::NEVER));
        check(position, score, Window::EXACT, exactly(&searcher, position));
    }
}

#[test]
fn guesses_and_helpers_never_change_a_value() {
    let (alone, together) = (searcher(1 << 16, 0), searcher(1 << 20, 2));
    for seed in 0..3 {
        let position = unfinished(Rules::REVERSI, seed, 16);
        let score = reference(position, -99, 99);
        check(position, score, Window::EXACT, exactly(&alone, position));
        assert_eq!(exactly(&together, position).bounds, Bounds::exactly(score));
    }
    for seed in 0..8 {
        // Searched as a variant, the usual game has no weights, guessing passes or stable discs.
        let position = unfinished(Rules::REVERSI, seed, 18);
        let (game, board) = (Variant::of(position, Portable), Board::of(position));
        let plain = solve_game(game, &searcher(1 << 20, 0), board, Window::EXACT, Deadline::NEVER);
        assert_eq!(exactly(&together, position).bounds, plain.bounds);
    }
}

#[test]
fn the_portable_kernel_searches_the_same_tree() {
    for seed in 0..5 {
        let position = unfinished(Rules::REVERSI, seed, 16);
        let portable = solve_with(Portable, &searcher(1 << 20, 0), position, Window::EXACT, Deadline::NEVER);
        assert_eq!(portable, exactly(&searcher(1 << 20, 0), position));
    }
}

#[test]
fn games_with_the_same_discs_share_a_table_without_mixing() {
    let shared = searcher(1 << 20, 0);
    let start = Compact::start(reversi(4, 4)).unwrap();
    for rules in [reversi(4, 4), reversi(4, 4).with_anti().unwrap(), reversi(5, 4), reversi(4, 5)] {
        let position = Compact::start(rules).unwrap();
        assert_eq!((position.own, position.other), (start.own, start.other));
        assert_eq!(exactly(&shared, position).bounds, Bounds::exactly(reference(position, -99, 99)));
    }
}

#[test]
fn small_boards_have_their_known_values() {
    for (rows, margin) in [(4, -10), (6, 16)] {
        let start = Compact::start(reversi(4, rows)).unwrap();
        assert_eq!(exactly(&searcher(1 << 20, 0), start).bounds, Bounds::exactly(margin));
    }
}

#[test]
fn a_search_that_is_cut_off_claims_nothing_false() {
    let searcher = searcher(1 << 20, 1);
    let position = unfinished(Rules::REVERSI, 1, 19);
    let score = exactly(&Searcher::new(1 << 20), position).bounds.lower;
    for micros in [0, 300, 1000, 3000, 10_000] {
        let deadline = Deadline::after(Some(Duration::from_micros(micros)));
        let Bounds { lower, upper } = solve(&searcher, position, Window::EXACT, deadline).bounds;
        assert!((lower..=upper).contains(&score));
    }
    assert_eq!(exactly(&searcher, position).bounds, Bounds::exactly(score));
}

#[test]
fn a_hopeless_search_stops_and_gives_back_its_threads() {
    let (searcher, start) = (searcher(1 << 20, 1), Compact::start(Rules::REVERSI).unwrap());
    let answer = std::thread::scope(|scope| {
        let search = scope.spawn(|| exactly(&searcher, start));
        for (nodes, action) in
            [(200_000, Searcher::lend_thread as fn(&Searcher)), (400_000, Searcher::cancel)]
        {
            while searcher.nodes() < nodes {
                std::thread::yield_now();
            }
            action(&searcher);
        }
        search.join().unwrap()
    });
    assert_eq!(answer.bounds, Bounds { lower: -64, upper: 64 });
    assert_eq!(searcher.borrow_threads(), 2);
}

#[test]
fn the_player_is_perfect_when_its_budget_reaches_the_end() {
    for (seed, rules) in (0..20).zip([Rules::REVERSI, reversi(6, 6).with_anti().unwrap()].into_iter().cycle())
    {
        let position = unfinished(rules, seed, 8);
        let reply = reference(after(position, best_within(position, 1 << 20)), -99, 99);
        assert_eq!(-reply, reference(position, -99, 99));
    }
}

#[test]
fn the_embedded_weights_predict_scores() {
    let (game, searcher) = (Standard { kernel: Portable, weights: Weights::trained() }, searcher(1 << 20, 0));
    let (mut error, mut spread) = (0, 0);
    for seed in 0..100 {
        let position = unfinished(Rules::REVERSI, seed, 12);
        let board = Board::of(position);
        let guess = game.evaluate(board, [board, board.turned()].map(|board| game.moves(board).count_ones()));
        let score = i32::from(exactly(&searcher, position).bounds.lower);
        error += (guess / eval::DISC - score).abs();
        spread += score.abs();
    }
    assert!(2 * error < spread, "off by {error} discs in {spread}");
}
