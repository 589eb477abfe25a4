//! The little that a hot loop needs from a position.

use super::kernel::Kernel;
use super::{Passing, Player, Position, Rules, Square};

/// An immutable game state. Loops that are generic over it run on two words for Reversi up to 8x8
/// ([`Bitboard`](super::Bitboard)) and on a [`Position`] for the rest.
pub(crate) trait State: Copy {
    fn rules(&self) -> Rules;

    /// Whose turn it is, or would be if the game were not over.
    fn mover(&self) -> Player;

    /// The state after the mover plays `square`, if that is legal. `Position::play` gives reasons.
    fn placed(&self, square: Square) -> Option<Self>;

    /// The state after as many of `moves` as are legal in a row. Each may name its side, and has a `T`
    /// that is handed to `see` with the state after it.
    #[inline(always)]
    fn after_run<T>(
        &self,
        _kernel: impl Kernel,
        moves: impl Iterator<Item = (Option<Player>, Square, T)>,
        mut see: impl FnMut(Square, T, &Self),
    ) -> Self {
        let mut state = *self;
        for (by, square, more) in moves {
            let Some(next) = state.placed(square).filter(|_| by.is_none_or(|by| by == state.mover())) else {
                break;
            };
            state = next;
            see(square, more, &state);
        }
        state
    }

    /// The squares that `placed` accepts, in reading order.
    fn placements(&self) -> impl Iterator<Item = Square> + use<Self>;

    /// The same board with the other side to move, whether or not a pass is legal.
    fn turned(&self) -> Self;

    /// The same board, with the game given up by `player`.
    fn resigned(&self, player: Player) -> Self;

    fn resigner(&self) -> Option<Player>;

    /// X's pieces, then O's.
    fn counts(&self) -> [u32; 2];

    fn position(&self) -> Position;

    /// The same, in place of `out`. A position is large enough for a copy to show in the time for a game.
    #[inline]
    fn write_position(&self, out: &mut Position) {
        *out = self.position();
    }

    /// How many squares are empty.
    #[inline]
    fn empties(&self) -> u32 {
        self.rules().size().area() - self.counts().iter().sum::<u32>()
    }

    #[inline]
    fn can_place(&self) -> bool {
        self.placements().next().is_some()
    }

    /// The state after a pass, if one is forced.
    #[inline]
    fn passed(&self) -> Option<Self> {
        let turned = self.turned();
        match self.rules().passing() {
            Passing::Never | Passing::Allowed => None,
            Passing::WhenStuck => (!self.can_place() && turned.can_place()).then_some(turned),
        }
    }

    /// The state after a pass, if one is legal, be it forced or not.
    #[inline]
    fn after_pass(&self) -> Option<Self> {
        self.passed()
    }

    #[inline]
    fn has_ended(&self) -> bool {
        !self.can_place() && self.passed().is_none()
    }
}
