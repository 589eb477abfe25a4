//! The built-in players, for a program that wants one move at a time.

use crate::rules::{Move, Position};
use crate::search::{SeededRng, Strategy};

/// A player of `auto` and `play`. With one seed it makes the same moves on every machine.
///
/// ```
/// use plyscript::{BuiltInPlayer, Outcome, Rules, Strategy};
///
/// let mut player = BuiltInPlayer::new(Strategy::Strong, 0);
/// let mut position = "tictactoe".parse::<Rules>()?.start();
/// while let Some(chosen) = player.choose(&position) {
///     position = position.play(chosen)?;
/// }
/// assert_eq!(position.outcome(), Some(Outcome::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BuiltInPlayer {
    strategy: Strategy,
    rng: SeededRng,
}

impl BuiltInPlayer {
    /// Only [`Strategy::Random`] uses the seed.
    pub fn new(strategy: Strategy, seed: u64) -> BuiltInPlayer {
        BuiltInPlayer { strategy, rng: SeededRng::new(seed) }
    }

    /// Its move for the side to move, or `None` once the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        self.strategy.choose(position, &mut self.rng)
    }
}
