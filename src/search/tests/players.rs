use super::{Minimax, ending, played, rules};
use crate::rules::Variant::{ConnectFour, Gomoku, Reversi, TicTacToe};
use crate::rules::{Move, Outcome, Player, Position, Rules, State};
use crate::search::SeededRng;
use crate::search::Strategy::{self, Greedy, Random, Strong};

fn game(rules: Rules, players: [Strategy; 2], seed: u64) -> (Vec<Move>, Position) {
    let mut position = rules.start();
    let mut rng = SeededRng::new(seed);
    let mut moves = Vec::new();
    while let Some(chosen) = players[position.mover().index()].choose(&position, &mut rng) {
        position = position.play(chosen).unwrap();
        moves.push(chosen);
    }
    (moves, position)
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    let opening = |players, seed| Rules::REVERSI.names(&game(Rules::REVERSI, players, seed).0[..8], " ");
    assert_eq!(opening([Random; 2], 0), "e6 f4 d3 c4 b3 f6 g4 c5");
    assert_ne!(opening([Random; 2], 0), opening([Random; 2], 1));
    assert_eq!(opening([Greedy; 2], 0), "d3 c3 b3 b2 b1 e3 f3 a1");
}

#[test]
fn greedy_wins_before_it_blocks_and_blocks_before_it_builds() {
    let rules = Rules::usual(TicTacToe);
    let choice =
        |moves| rules.name(Greedy.choose(&played(rules, moves), &mut SeededRng::new(0)).unwrap()).to_string();
    assert_eq!(choice("a1 a3 b1 b3"), "c1");
    assert_eq!(choice("a1 a3 b1"), "c1");
    assert_eq!(choice("c1 a3"), "b2");
    assert_eq!(choice("a1"), "b2");
}

#[test]
fn strong_plays_tic_tac_toe_perfectly() {
    let mut minimax = Minimax::default();
    for seed in 0..200 {
        let position = ending(Rules::usual(TicTacToe), seed, 2 + seed as u32 % 8);
        if let Some(chosen) = Strong.choose(&position, &mut SeededRng::new(0)) {
            assert_eq!(minimax.score_of(&position, chosen), minimax.score(&position), "{position:?}");
        }
    }
}

#[test]
fn strong_beats_greedy_as_either_side() {
    for rules in [rules(Reversi, 9, 6), rules(Gomoku, 11, 11), Rules::usual(ConnectFour)] {
        assert_eq!(game(rules, [Strong, Greedy], 0).1.outcome(), Some(Outcome::Won(Player::X)), "{rules}");
        assert_eq!(game(rules, [Greedy, Strong], 0).1.outcome(), Some(Outcome::Won(Player::O)), "{rules}");
    }
}
