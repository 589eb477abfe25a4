//! Games that the evaluation plays against itself, and the scores that they suggest.

use crate::rules::kernel::bit_indexes;
use crate::rules::{Bitboard, Rules};
use crate::search::SeededRng;
use crate::search::reversi::cache::Cache;
use crate::search::reversi::eval::DISC;
use crate::search::reversi::game::{Board, Game};
use crate::search::reversi::lookahead::Lookahead;
use crate::search::reversi::shallow::Shallow;

/// From here on a game's positions are solved rather than guessed.
const SOLVED_EMPTIES: u32 = 9;

/// No search evaluates a fuller board than this, other than a player's at the very end.
const FEWEST_EMPTIES: u32 = 4;

/// One move in so many is random, as a search meets mostly positions that follow a bad move.
const MOVES_PER_BLUNDER: usize = 8;

/// How much of a position's score comes from the rest of the game, rather than its own lookahead.
const TRUST_IN_SEQUEL: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub board: Board,
    pub mobility: [u8; 2],
    pub score: f32,
}

pub(super) struct SelfPlay<'a, G> {
    game: G,
    depth: u32,
    lookahead: Lookahead<'a, G>,
    shallow: Shallow<'a, G>,
    rng: &'a mut SeededRng,
    samples: Vec<Sample>,
}

impl<G: Game> SelfPlay<'_, G> {
    pub fn samples(game: G, depth: u32, games: u32, rng: &mut SeededRng) -> Vec<Sample> {
        let mut guesses = Cache::new();
        let mut endings = Cache::new();
        let lookahead = Lookahead::new(game, &mut guesses);
        let shallow = Shallow::new(game, &mut endings);
        let mut play = SelfPlay { game, depth, lookahead, shallow, rng, samples: Vec::new() };
        let start = Board::of(Bitboard::start(Rules::REVERSI).expect("the usual board fits"));
        for _ in 0..games {
            let random_until = 56 - play.rng.below(16) as u32;
            play.finish(start, random_until);
        }
        play.samples
    }

    /// Plays on from `board`, noting each position's score, and returns the first.
    fn finish(&mut self, board: Board, random_until: u32) -> f32 {
        let game = self.game;
        let moves = game.moves(board);
        let threats = game.moves(board.turned());
        let empties = game.empties(board).count_ones();
        let score = if moves | threats == 0 {
            return game.final_score(board) as f32;
        } else if moves == 0 {
            -self.finish(board.turned(), random_until)
        } else if empties > random_until {
            let square = self.any_of(moves);
            return -self.finish(game.play(board, square), random_until);
        } else {
            let depth = if empties <= SOLVED_EMPTIES { 1 } else { self.depth };
            let (guess, best) = self.lookahead.choose(board, moves, depth);
            let guess = guess as f32 / DISC as f32;
            let square = if self.rng.below(MOVES_PER_BLUNDER) == 0 { self.any_of(moves) } else { best };
            let sequel =
                (empties > FEWEST_EMPTIES).then(|| -self.finish(game.play(board, square), random_until));
            match sequel {
                _ if empties <= SOLVED_EMPTIES => self.solve(board, sequel.unwrap_or(guess) as i32) as f32,
                Some(sequel) if square == best => guess + TRUST_IN_SEQUEL * (sequel - guess),
                _ => guess,
            }
        };
        self.samples.push(Sample {
            board,
            mobility: [moves, threats].map(|moves| moves.count_ones() as u8),
            score,
        });
        score
    }

    fn solve(&mut self, board: Board, mut guess: i32) -> i32 {
        let mut lower = -64;
        let mut upper = 64;
        while lower < upper {
            let alpha = (guess - 1).clamp(lower, upper - 1);
            guess = self.shallow.test(board, self.game.moves(board), alpha);
            *(if guess > alpha { &mut lower } else { &mut upper }) = guess;
        }
        lower
    }

    fn any_of(&mut self, moves: u64) -> u32 {
        let choice = self.rng.below(moves.count_ones() as usize);
        bit_indexes(moves).nth(choice).expect("the choice is below the count")
    }
}
