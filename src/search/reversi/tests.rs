//! The solver is held to a plain search over the rules.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::abdada::Abdada;
use super::bound::{Bound, Selectivity};
use super::table::Entry;
use super::worker::Worker;
use super::*;
use crate::rules::GameOption;
use crate::rules::kernel::{Portable, bit_indexes};
use crate::rules::testing::seeded;
use crate::search::tests::{ending, rules};
use crate::search::{Limits, SeededRng};

fn reversi(columns: u8, rows: u8) -> Rules {
    rules(crate::rules::Variant::Reversi, columns, rows)
}

fn unfinished(rules: Rules, seed: u64, empties: u32) -> Bitboard {
    let mut endings = (seed..).map(|seed| Bitboard::of(&ending(rules, seed, empties)).unwrap());
    endings.find(|position| !position.has_ended()).unwrap()
}

/// Textbook alpha-beta, with the fewest replies first.
fn reference(position: Bitboard, mut alpha: Score, beta: Score) -> Score {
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

fn after(position: Bitboard, played: Move) -> Bitboard {
    Bitboard::of(&position.position().play(played).unwrap()).unwrap()
}

fn searcher(table_bytes: usize, helpers: usize) -> Searcher {
    Searcher::new(table_bytes).with_spare_threads(helpers)
}

/// How often this thread took the paths that small endings would miss at the usual thresholds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reached {
    /// By ProbCut, in each selective pass.
    pub cuts: [u64; 3],
    pub moves_put_off: u64,
}

thread_local!(static REACHED: std::cell::RefCell<Reached> = Default::default());

impl Reached {
    pub fn note(change: impl FnOnce(&mut Reached)) {
        REACHED.with_borrow_mut(change);
    }
}

fn exactly(searcher: &Searcher, position: Bitboard) -> Answer {
    solve(searcher, position, Window::EXACT, &mut SearchBudget::unlimited())
}

fn check(position: Bitboard, score: Score, window: Window, Answer { bounds, best, .. }: Answer) {
    assert!((bounds.lower..=bounds.upper).contains(&score), "{position:?}: {score} is not in {bounds:?}");
    assert!(bounds.settle(window), "{position:?}: {bounds:?} leave {window:?} open");
    let reply = reference(after(position, best.unwrap()), -bounds.lower, -bounds.lower + 1);
    assert!(-reply >= bounds.lower, "{position:?}: {best:?} is worth less than {bounds:?}");
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let sized =
        prop_oneof![3 => Just(Rules::REVERSI), 1 => (4..=8u8, 4..=8u8).prop_map(|(c, r)| reversi(c, r))];
    (sized, prop::bool::weighted(0.2))
        .prop_map(|(rules, anti)| if anti { rules.with(GameOption::Anti).unwrap() } else { rules })
}

#[test]
fn answers_hold_for_any_window_table_and_team() {
    let tables = prop::sample::select(vec![0, 1 << 10, 1 << 20]);
    let empties = prop_oneof![1..=12u32, 13..=15u32];
    let cases = (any_rules(), 0..1u64 << 32, empties, (-66..66 as Score, 1..8 as Score), tables, 0..3usize);
    let outcome =
        TestRunner::new(seeded(240)).run(&cases, |(rules, seed, empties, (alpha, width), bytes, helpers)| {
            let position = unfinished(rules, seed, empties);
            let searcher = searcher(bytes, helpers);
            let score = reference(position, -99, 99);
            let window = Window { alpha, beta: alpha + width };
            check(
                position,
                score,
                window,
                solve(&searcher, position, window, &mut SearchBudget::unlimited()),
            );
            check(position, score, Window::EXACT, exactly(&searcher, position));
            Ok(())
        });
    assert!(outcome.is_ok(), "{outcome:?}");
    assert!(REACHED.take().cuts.iter().all(|&cuts| cuts > 100), "a selective pass was hardly tried");
}

/// Real threads meet only by chance, so here half of the moves seem to be another thread's.
#[test]
fn moves_that_are_put_off_are_still_searched() {
    let game = Standard { kernel: Portable };
    for seed in 0..20 {
        let position = unfinished(Rules::REVERSI, seed, 14);
        let searcher = searcher(1 << 20, 0);
        let board = Board::of(position);
        let team = Abdada::new();
        let score = i32::from(reference(position, -99, 99));
        let children = |board| bit_indexes(game.moves(board)).map(move |square| game.play(board, square));
        for busy in children(board).chain(children(board).flat_map(children)).step_by(2) {
            team.claim(busy);
        }
        let memory = &searcher.tables.reversi;
        let budget = &SearchBudget::unlimited();
        let context =
            Context { game, table: memory.table(game, 14), searcher: &searcher, budget, nodes: &0.into() };
        for alpha in [score, score - 1].into_iter().filter(|_| game.moves(board) != 0) {
            let (bound, _) = memory.with_scratch(game, |scratch| {
                let mut worker = Worker::new(context, scratch, Selectivity::PROOF);
                worker.team = Some(&team);
                worker.try_moves(board, game.moves(board), alpha, cache::NO_MOVE).unwrap()
            });
            assert_eq!(bound, Bound::proved(score), "{position:?}");
        }
    }
    assert!(REACHED.take().moves_put_off > 20);
}

/// Every position has one right entry, so a read that mixed two writes would show.
#[test]
fn threads_that_contend_for_a_bucket_never_read_a_torn_entry() {
    let game = Standard { kernel: Portable };
    let searcher = searcher(0, 0);
    let table = searcher.tables.reversi.table(game, 20);
    let contend = |seed| {
        let mut rng = SeededRng::new(seed);
        let mut hits = 0;
        for _ in 0..300_000 {
            let mine = rng.below(6);
            let theirs = rng.below(6);
            let board = |number: usize| Board { own: 1 << number, other: 1 << (number + 8) };
            table.put(board(mine), -1, Bound::proved(mine as i32), mine as u8);
            let entry = table.get(board(theirs));
            if entry != Entry::UNKNOWN {
                assert_eq!(
                    entry,
                    Entry { lower: Bound::proved(theirs as i32), best: theirs as u8, ..Entry::UNKNOWN }
                );
                hits += 1;
            }
        }
        hits
    };
    // One thread may get no hit, if another is put to sleep in the middle of a write.
    let hits = std::thread::scope(|scope| {
        [0, 1, 2, 3].map(|seed| scope.spawn(move || contend(seed))).map(|thread| thread.join().unwrap())
    });
    assert!(hits.iter().any(|&hits| hits > 0));
}

#[test]
fn guesses_and_helpers_never_change_a_value() {
    let alone = searcher(1 << 16, 0);
    let together = searcher(1 << 20, 2);
    for seed in 0..3 {
        let position = unfinished(Rules::REVERSI, seed, 16);
        let score = reference(position, -99, 99);
        check(position, score, Window::EXACT, exactly(&alone, position));
        assert_eq!(exactly(&together, position).bounds, Bounds::exactly(score));
    }
    for seed in 0..8 {
        // Searched as a variant, the usual game has no weights, guessing passes or stable discs.
        let position = unfinished(Rules::REVERSI, seed, 18);
        let game = Variant::of(position, Portable);
        let board = Board::of(position);
        let plain =
            solve_game(game, &searcher(1 << 20, 0), board, Window::EXACT, &mut SearchBudget::unlimited());
        assert_eq!(exactly(&together, position).bounds, plain.bounds);
    }
}

#[test]
fn the_portable_kernel_searches_the_same_tree() {
    for seed in 0..5 {
        let position = unfinished(Rules::REVERSI, seed, 16);
        let portable = solve_with(
            Portable,
            &searcher(1 << 20, 0),
            position,
            Window::EXACT,
            &mut SearchBudget::unlimited(),
        );
        assert_eq!(portable, exactly(&searcher(1 << 20, 0), position));
    }
}

#[test]
fn games_with_the_same_discs_share_a_table_without_mixing() {
    let shared = searcher(1 << 20, 0);
    let start = Bitboard::start(reversi(4, 4)).unwrap();
    for rules in [reversi(4, 4), reversi(4, 4).with(GameOption::Anti).unwrap(), reversi(5, 4), reversi(4, 5)]
    {
        let position = Bitboard::start(rules).unwrap();
        assert_eq!((position.own, position.other), (start.own, start.other));
        assert_eq!(exactly(&shared, position).bounds, Bounds::exactly(reference(position, -99, 99)));
    }
}

#[test]
fn small_boards_have_their_known_values() {
    for (rows, margin) in [(4, -10), (6, 16)] {
        let start = Bitboard::start(reversi(4, rows)).unwrap();
        assert_eq!(exactly(&searcher(1 << 20, 0), start).bounds, Bounds::exactly(margin));
    }
}

#[test]
fn a_search_that_is_cut_off_claims_nothing_false() {
    let searcher = searcher(1 << 20, 1);
    let position = unfinished(Rules::REVERSI, 1, 19);
    let score = exactly(&Searcher::new(1 << 20), position).bounds.lower;
    for micros in [0, 300, 1000, 3000, 10_000] {
        let budget = &mut SearchBudget::of_time(Duration::from_micros(micros));
        let Bounds { lower, upper } = solve(&searcher, position, Window::EXACT, budget).bounds;
        assert!((lower..=upper).contains(&score));
    }
    assert_eq!(exactly(&searcher, position).bounds, Bounds::exactly(score));
}

#[test]
fn a_hopeless_search_stops_and_gives_back_its_threads() {
    let searcher = searcher(1 << 20, 1);
    let start = Bitboard::start(Rules::REVERSI).unwrap();
    let limits = Limits::default();
    let answer = std::thread::scope(|scope| {
        let search = scope.spawn(|| solve(&searcher, start, Window::EXACT, &mut limits.budget()));
        let wait_until_borrowed = || {
            while searcher.has_spare_thread() {
                std::thread::yield_now();
            }
        };
        wait_until_borrowed();
        searcher.lend_threads(1);
        wait_until_borrowed();
        limits.cancel.cancel();
        search.join().unwrap()
    });
    assert_eq!(answer.bounds, Bounds { lower: -64, upper: 64 });
    assert_eq!(searcher.borrow_threads(), 2);
}

#[test]
fn the_player_is_perfect_when_its_budget_reaches_the_end() {
    for (seed, rules) in
        (0..20).zip([Rules::REVERSI, reversi(6, 6).with(GameOption::Anti).unwrap()].into_iter().cycle())
    {
        let position = unfinished(rules, seed, 8);
        let reply = reference(after(position, best_within(position, 1 << 20)), -99, 99);
        assert_eq!(-reply, reference(position, -99, 99));
    }
}

#[test]
fn the_embedded_weights_predict_scores() {
    let game = Standard { kernel: Portable };
    let searcher = searcher(1 << 20, 0);
    let mut error = 0;
    let mut spread = 0;
    for seed in 0..100 {
        let position = unfinished(Rules::REVERSI, seed, 12);
        let board = Board::of(position);
        let guess = game.evaluate(board, [board, board.turned()].map(|board| game.moves(board)));
        let score = i32::from(exactly(&searcher, position).bounds.lower);
        error += (guess / eval::DISC - score).abs();
        spread += score.abs();
    }
    assert!(2 * error < spread, "off by {error} discs in {spread}");
}

#[test]
fn the_network_gives_the_same_bits_on_every_processor() {
    let game = Standard { kernel: Portable };
    for position in (0..20).flat_map(|seed| crate::rules::testing::random_game(Rules::REVERSI, seed)) {
        let board = Board::of(Bitboard::of(&position).unwrap());
        let moves = [board, board.turned()].map(|board| game.moves(board));
        let inputs = network::Inputs { discs: [board.own, board.other], moves };
        assert_eq!(
            network::TRAINED.evaluate(&inputs).to_bits(),
            network::TRAINED.evaluate_portably(&inputs).to_bits()
        );
    }
}

#[test]
fn an_estimate_improves_with_its_budget() {
    let searcher = searcher(1 << 22, 0);
    let mut errors = [0; 2];
    for seed in 0..30 {
        let position = unfinished(Rules::REVERSI, seed, 18);
        let score = exactly(&searcher, position).bounds.lower;
        for (error, nodes) in errors.iter_mut().zip([0, 2_000_000]) {
            let found = estimate_within(&position.position(), &mut SearchBudget::of_nodes(nodes)).unwrap();
            *error += (found.margin - score).abs();
        }
    }
    assert!(errors[0] < 30 * 6 && 3 * errors[1] < errors[0], "{errors:?}");
}
