//! Reversi up to 8x8 in two words.

use super::kernel::{self, Kernel};
use crate::rules::{Family, Grid, Player, Position, Rules, Size, Square, State};

/// A byte a row, from a1 in the lowest bit. A smaller board sits in the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard {
    pub own: u64,
    pub other: u64,
    /// The squares that may be played on: the whole board, or none after a resignation.
    pub board: u64,
    mover: Player,
    resigner: Option<Player>,
    rules: Rules,
}

impl Bitboard {
    pub fn holds(rules: Rules) -> bool {
        matches!(rules.family(), Family::Reversi(_)) && rules.columns() <= 8 && rules.rows() <= 8
    }

    /// The normal start, if the game fits.
    #[inline]
    pub fn start(rules: Rules) -> Option<Bitboard> {
        Bitboard::holds(rules).then(|| {
            let corner = Square::new(rules.rows() / 2 - 1, rules.columns() / 2 - 1).bit_index();
            let (own, other) = (0x0102 << corner, 0x0201 << corner);
            Bitboard { own, other, board: board_bits(rules.size()), mover: Player::X, resigner: None, rules }
        })
    }

    /// The same position, if it fits.
    pub fn of(position: &Position) -> Option<Bitboard> {
        let mover = position.mover();
        let playing = Bitboard {
            own: position.pieces(mover).to_bits(),
            other: position.pieces(mover.opponent()).to_bits(),
            mover,
            ..Bitboard::start(position.rules())?
        };
        Some(position.resigner().map_or(playing, |player| playing.resigned(player)))
    }

    #[inline(always)]
    fn placed_flipping(&self, square: Square, flips: impl FnOnce(u64, u64, u32) -> u64) -> Option<Bitboard> {
        if (square.row | square.column) >= 8 {
            return None;
        }
        let disc = 1 << square.bit_index();
        if disc & self.board & !(self.own | self.other) == 0 {
            return None;
        }
        let flipped = flips(self.own, self.other, square.bit_index());
        if flipped == 0 {
            return None;
        }
        Some(Bitboard { own: self.own | flipped | disc, other: self.other ^ flipped, ..*self }.turned())
    }

    fn discs(&self) -> [u64; 2] {
        match self.mover {
            Player::X => [self.own, self.other],
            Player::O => [self.other, self.own],
        }
    }
}

fn board_bits(size: Size) -> u64 {
    let row = (1 << size.columns) - 1;
    (row * 0x0101_0101_0101_0101) >> (8 * (8 - size.rows))
}

impl State for Bitboard {
    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn placed(&self, square: Square) -> Option<Bitboard> {
        self.placed_flipping(square, kernel::flips)
    }

    #[inline(always)]
    fn placed_using(&self, kernel: impl Kernel, square: Square) -> Option<Bitboard> {
        self.placed_flipping(
            square,
            #[inline(always)]
            |own, other, index| kernel.flips(own, other, index),
        )
    }

    #[inline]
    fn placements(&self) -> impl Iterator<Item = Square> + use<> {
        let open = self.board & !(self.own | self.other);
        let legal = if open == 0 { 0 } else { kernel::moves(self.own, self.other) & open };
        kernel::bit_indexes(legal).map(Square::from_bit_index)
    }

    #[inline]
    fn turned(&self) -> Bitboard {
        Bitboard { own: self.other, other: self.own, mover: self.mover.opponent(), ..*self }
    }

    fn resigned(&self, player: Player) -> Bitboard {
        Bitboard { board: 0, resigner: Some(player), ..*self }
    }

    fn resigner(&self) -> Option<Player> {
        self.resigner
    }

    fn counts(&self) -> [u32; 2] {
        self.discs().map(u64::count_ones)
    }

    #[inline]
    fn position(&self) -> Position {
        let playing = Position::arranged(self.rules, self.discs().map(Grid::from_bits), self.mover);
        match self.resigner {
            None => playing,
            Some(player) => playing.resigned(player),
        }
    }
}
