//! The arrays against the plain calls of `Position`, on seeded games of every family.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::numbers::side_number;
use super::{BatchOptions, GameBatch, PlyArrays};
use crate::archive::Input;
use crate::interpreter::{Error, ErrorKind, Interpreter};
use crate::rules::testing::{random_game, seeded};
use crate::rules::{Move, Position, Rules, State};
use crate::search::SeededRng;

fn any_rules() -> impl Strategy<Value = Rules> {
    let names = [
        "reversi",
        "reversi 4",
        "reversi 8x4",
        "reversi 6x8 anti",
        "reversi 10",
        "tictactoe",
        "connect4",
        "renju 7",
    ];
    prop::sample::select(names.map(|name| name.parse().unwrap()).to_vec())
}

fn on_threads(threads: usize) -> Interpreter {
    Interpreter::new().threads(NonZeroUsize::new(threads).unwrap())
}

fn cells_of(position: &Position) -> Vec<i8> {
    position.rules().size().squares().map(|square| position.cell(square).map_or(0, side_number)).collect()
}

fn batches_of(text: &str, games: usize, skip_invalid: bool) -> (Vec<GameBatch>, Result<(), Error>) {
    let mut batches = Vec::new();
    let options = BatchOptions { games: NonZeroUsize::new(games), skip_invalid };
    let ending = Interpreter::new().batches(Input::bytes("club", text), options, drop, |batch| {
        batches.push(batch);
        ControlFlow::Continue(())
    });
    (batches, ending)
}

/// The same question as `first_illegal`, put to the list of legal moves.
fn plainly_first_illegal(rules: Rules, row: &[i16]) -> i64 {
    let mut position = rules.start();
    for (index, &number) in row.iter().enumerate() {
        if number == -2 {
            continue;
        }
        if number != -1 && position.legal_moves() == [Move::Pass] {
            position = position.play(Move::Pass).unwrap();
        }
        match rules.numbered_move(number).and_then(|played| position.play(played).ok()) {
            Some(next) if !row[..index].contains(&-2) => position = next,
            _ => return index as i64,
        }
    }
    -1
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_random_game_is_the_seeds_choice_among_the_legal_moves(rules in any_rules(), seed: u64, threads in 1..4_usize) {
        let games = on_threads(threads).random_games(rules, 140, seed).unwrap();
        prop_assert_eq!(games.shape().0, 140);
        for (place, numbers) in (0..).zip(games.iter()).step_by(7) {
            let (mut position, mut rng) = (rules.start(), SeededRng::for_place(seed, place));
            for &number in numbers {
                let legal = position.legal_moves();
                let chosen = if legal == [Move::Pass] { Move::Pass } else { legal[rng.below(legal.len())] };
                prop_assert_eq!(rules.numbered_move(number), Some(chosen));
                position = position.play(chosen).unwrap();
            }
            prop_assert!(position.is_over());
        }
    }

    #[test]
    fn each_row_is_the_position_before_its_move(rules in any_rules(), seed: u64) {
        let games = on_threads(1).random_games(rules, 131, seed).unwrap();
        let script = |numbers: &[i16]| {
            let moves: Vec<Move> = numbers.iter().map(|&number| rules.numbered_move(number).unwrap()).collect();
            format!("game {rules}; {}\n", rules.names(&moves, " "))
        };
        let batch = batches_of(&games.iter().map(script).collect::<String>(), 0, false).0.remove(0);
        let (plies, squares) = (batch.moves().len(), rules.squares());
        let (mut board, mut legal) = (vec![9; plies * squares], vec![9; plies * squares]);
        let (mut turn, mut game) = (vec![9; plies], vec![-9; plies]);
        let out = PlyArrays { board: &mut board, legal: &mut legal, turn: &mut turn, game: &mut game };
        on_threads(2).write_plies(&batch, out).unwrap();

        let mut ply = 0;
        for ((index, numbers), winner) in (0..).zip(games.iter()).zip(batch.winners()) {
            let mut position = rules.start();
            for &number in numbers {
                let marked = (0..squares).filter(|square| legal[ply * squares + square] != 0);
                let listed = position.placements().map(|square| rules.number_of(Move::Place(square)) as usize);
                prop_assert!(marked.eq(listed));
                prop_assert_eq!(&board[ply * squares..][..squares], cells_of(&position));
                prop_assert_eq!((batch.moves()[ply], turn[ply], game[ply]), (number, side_number(position.mover()), index));
                position = position.play(rules.numbered_move(number).unwrap()).unwrap();
                ply += 1;
            }
            prop_assert_eq!(winner, super::numbers::winner_number(position.outcome()));
        }
        prop_assert_eq!(ply, plies);
    }

    #[test]
    fn the_first_illegal_entry_is_the_one_that_a_position_refuses(rules in any_rules(), seed: u64) {
        let games = on_threads(1).random_games(rules, 140, seed).unwrap();
        let width = games.shape().1 + 1;
        let mut rng = SeededRng::new(seed);
        let spoilt = |numbers: &[i16]| {
            let keeps_passes = rng.below(2) == 0;
            let mut row: Vec<i16> = numbers.iter().copied().filter(|&number| keeps_passes || number != -1).collect();
            row.resize(width, -2);
            if rng.below(4) > 0 {
                row[rng.below(width)] = rng.below(rules.squares() + 5) as i16 - 3;
            }
            row
        };
        let rows: Vec<Vec<i16>> = games.iter().map(spoilt).collect();
        let mut found = vec![-9; rows.len()];
        on_threads(2).first_illegal(rules, &rows.concat(), width, &mut found).unwrap();
        prop_assert!(found.contains(&-1) && found.iter().any(|&index| index >= 0));
        prop_assert_eq!(found, rows.iter().map(|row| plainly_first_illegal(rules, row)).collect::<Vec<_>>());
    }

    #[test]
    fn many_values_are_those_of_single_solves(name in "reversi 4|tictactoe|connect4 4x4", seed: u64, outcome_only: bool) {
        let rules: Rules = name.parse().unwrap();
        let positions = &random_game(rules, seed)[3..];
        let boards: Vec<i8> = positions.iter().flat_map(cells_of).collect();
        let turns: Vec<i8> = positions.iter().map(|position| side_number(position.mover())).collect();
        let values = on_threads(2).memory(1 << 20).solve_many(rules, &boards, &turns, outcome_only).unwrap();
        let alone = on_threads(1).memory(1 << 20);
        for (position, value) in positions.iter().zip(values) {
            let solution = alone.solve(position);
            prop_assert!(value.is_some());
            prop_assert_eq!(value, if outcome_only { solution.outcome() } else { solution.value() });
        }
    }

    #[test]
    fn every_game_is_in_a_batch_or_counted(faulty: Vec<bool>, size in 1..6_usize) {
        let text: String = faulty.iter().map(|&faulty| if faulty { "f5a1\n" } else { "f5d6\n" }).collect();
        let (batches, ending) = batches_of(&format!("f5d6\n{text}"), size, true);
        prop_assert!(ending.is_ok());
        let faults = faulty.iter().filter(|&&faulty| faulty).count();
        let sizes: Vec<usize> = vec![(); 1 + faulty.len() - faults].chunks(size).map(<[()]>::len).collect();
        prop_assert_eq!(batches.iter().map(GameBatch::games).collect::<Vec<_>>(), sizes);
        prop_assert_eq!(batches.iter().map(GameBatch::skipped).sum::<u64>(), faults as u64);
    }
}

#[test]
fn a_fault_comes_after_the_full_batches_before_it() {
    let (batches, ending) = batches_of("f5\nd3\nf5a1\nc4", 2, false);
    assert_eq!(batches.iter().map(GameBatch::moves).collect::<Vec<_>>(), [[37, 19]]);
    assert_eq!(ending.unwrap_err().faults()[0].line(), Some(3));
}

#[test]
fn a_game_with_other_rules_is_refused_or_counted() {
    let text = "game reversi; f5\ngame reversi 6; c2";
    let why = "club: game 2 is reversi 6, but the arrays are for reversi 8";
    assert_eq!(batches_of(text, 0, false).1.unwrap_err().to_string(), why);
    assert_eq!(batches_of(text, 0, true).0[0].first_skipped(), Some(why));
}

#[test]
fn what_cannot_be_done_is_refused() {
    let interpreter = Interpreter::new();
    let kind = |result: Result<(), Error>| result.unwrap_err().kind();
    assert_eq!(kind(interpreter.random_games(Rules::REVERSI, usize::MAX, 0).map(drop)), ErrorKind::Usage);
    assert_eq!(kind(interpreter.first_illegal(Rules::REVERSI, &[37], 2, &mut [0])), ErrorKind::Usage);
    assert_eq!(
        kind(interpreter.solve_many(Rules::REVERSI, &[2; 64], &[1], false).map(drop)),
        ErrorKind::Input
    );
    interpreter.canceller().cancel();
    assert_eq!(kind(interpreter.random_games(Rules::REVERSI, 1, 0).map(drop)), ErrorKind::Cancelled);
    let batches =
        interpreter.batches(Input::bytes("club", "f5"), BatchOptions::default(), drop, |_| unreachable!());
    assert_eq!(kind(batches), ErrorKind::Cancelled);
}
