//! Whole games of random moves, which a seed fixes.

use super::numbers::check_length;
use super::parallel::GAMES_A_PART;
use super::stepping::{Stepping, with_fast_bitboards};
use crate::interpreter::{Error, ErrorKind, Interpreter};
use crate::rules::{Bitboard, Move, Rules};
use crate::search::SeededRng;
use crate::text::grouped;

/// The games of one call times the squares of their board. So many moves take two gigabytes.
const MOST_SQUARES: usize = 1 << 30;

const GAMES_AT_ONCE: usize = 4;

/// What [`Interpreter::random_games`] played.
#[derive(Clone, Debug)]
pub struct RandomGames {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, Default)]
struct Part {
    moves: Vec<i16>,
    lengths: Vec<u16>,
}

impl Interpreter {
    /// Plays games from the start to the end, with each legal move as likely as any other. A game depends only on the
    /// rules, the seed and its own place, so it is the same on every machine and whatever `count` is.
    ///
    /// ```
    /// let games = plyscript::Interpreter::new().random_games("tictactoe".parse()?, 100, 0)?;
    /// assert!(games.iter().all(|moves| (5..=9).contains(&moves.len())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `count` is more than 2<sup>24</sup>, or on a board above 64 squares more than 2<sup>30</sup> divided by its
    /// squares. Also if the work is cancelled.
    pub fn random_games(&self, rules: Rules, count: usize, seed: u64) -> Result<RandomGames, Error> {
        let most = MOST_SQUARES / rules.squares().max(Rules::REVERSI.squares());
        if count > most {
            let most = grouped(most as u64);
            let advice =
                format!("one call plays at most {most} games of {rules}; for more, use several seeds");
            return Err(Error::new(ErrorKind::Usage, advice));
        }
        let mut parts = vec![Part::default(); count.div_ceil(GAMES_A_PART)];
        self.for_each_part(parts.iter_mut().enumerate(), |(index, part)| {
            let places = index * GAMES_A_PART..count.min((index + 1) * GAMES_A_PART);
            let rngs = places.map(|place| SeededRng::for_place(seed, place as u64));
            *part = match Bitboard::start(rules) {
                Some(start) => with_fast_bitboards!(play_part(start, rngs)),
                None => play_part(rules.start(), rngs),
            };
        })?;
        Ok(RandomGames { parts })
    }
}

/// Each step of a game waits for the one before, so the processor is kept busy only if some games take turns.
#[inline(always)]
fn play_part(start: impl Stepping, mut rngs: impl ExactSizeIterator<Item = SeededRng>) -> Part {
    let mut part =
        Part { moves: Vec::with_capacity(rngs.len() * start.rules().squares()), lengths: Vec::new() };
    let mut lines: [Vec<i16>; GAMES_AT_ONCE] = Default::default();
    while rngs.len() > 0 {
        let mut games: [_; GAMES_AT_ONCE] = std::array::from_fn(|_| rngs.next().map(|rng| (start, rng)));
        let started = games.iter().flatten().count();
        while games.iter().any(Option::is_some) {
            for (game, line) in games.iter_mut().zip(&mut lines) {
                let Some((state, rng)) = game else { continue };
                match step(state, rng) {
                    Some(number) => line.push(number),
                    None => *game = None,
                }
            }
        }
        for line in &mut lines[..started] {
            part.lengths.push(line.len() as u16);
            part.moves.append(line);
        }
    }
    part.moves.shrink_to_fit();
    part
}

/// Makes a random move and gives its number, unless the game is over.
#[inline(always)]
fn step(state: &mut impl Stepping, rng: &mut SeededRng) -> Option<i16> {
    let played = state.random_placement(rng).map_or(Move::Pass, Move::Place);
    *state = match played {
        Move::Place(square) => state.placed(square).expect("the square is one of the legal ones"),
        Move::Pass => state.passed()?,
    };
    Some(state.rules().number_of(played))
}

impl RandomGames {
    /// Each game's moves with every pass, as [`Rules::number_of`] writes them.
    pub fn iter(&self) -> impl Iterator<Item = &[i16]> {
        self.parts.iter().flat_map(|part| {
            let mut rest = &part.moves[..];
            part.lengths.iter().filter_map(move |&length| rest.split_off(..usize::from(length)))
        })
    }

    /// How many games there are, and the plies of the longest.
    pub fn shape(&self) -> (usize, usize) {
        let lengths = self.parts.iter().flat_map(|part| &part.lengths);
        lengths.fold((0, 0), |(games, longest), &length| (games + 1, longest.max(length.into())))
    }

    /// Writes a row for each game into an array of [`RandomGames::shape`], and fills up the shorter ones with
    /// [`Move::PADDING_NUMBER`].
    ///
    /// # Errors
    /// If `out` has another length.
    pub fn write_padded(&self, out: &mut [i16]) -> Result<(), Error> {
        let (games, width) = self.shape();
        check_length("out", out.len(), games * width)?;
        for (row, moves) in out.chunks_exact_mut(width.max(1)).zip(self.iter()) {
            let (played, padding) = row.split_at_mut(moves.len());
            played.copy_from_slice(moves);
            padding.fill(Move::PADDING_NUMBER);
        }
        Ok(())
    }
}
