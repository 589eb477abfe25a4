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
            let own = 0x0102 << corner;
            let other = 0x0201 << corner;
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
    fn open(&self) -> u64 {
        self.board & !(self.own | self.other)
    }

    #[inline]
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
        let disc = if (square.row | square.column) < 8 { 1 << square.bit_index() & self.open() } else { 0 };
        let flipped = if disc == 0 { 0 } else { kernel::flips(self.own, self.other, square.bit_index()) };
        (flipped != 0).then(|| {
            Bitboard { own: self.own | flipped | disc, other: self.other ^ flipped, ..*self }.turned()
        })
    }

    #[inline(always)]
    fn after_run<T>(
        &self,
        kernel: impl Kernel,
        moves: impl Iterator<Item = (Option<Player>, Square, T)>,
        mut see: impl FnMut(Square, T, &Bitboard),
    ) -> Bitboard {
        let mut own = self.own;
        let mut other = self.other;
        let mut open = self.open();
        let mut made = 0_usize;
        // The loop is short of registers, and mostly nobody asks whose turn it is.
        let mover = |made: usize| Player::BOTH[(self.mover.index() + made) % 2];
        for (by, square, more) in moves {
            let index = square.bit_index() % 64;
            let is_far_off = u16::from_le_bytes([square.row, square.column]) & 0xf8f8 != 0;
            if is_far_off || open >> index & 1 == 0 || by.is_some_and(|by| by != mover(made)) {
                break;
            }
            let flipped = kernel.next_flips(own, other, open, index);
            if flipped == 0 {
                break;
            }
            (own, other) = (other ^ flipped, own ^ 1 << index ^ flipped);
            open ^= 1 << index;
            made += 1;
            see(square, more, &Bitboard { own, other, mover: mover(made), ..*self });
        }
        Bitboard { own, other, mover: mover(made), ..*self }
    }

    #[inline]
    fn can_place(&self) -> bool {
        self.open() != 0 && kernel::moves(self.own, self.other) & self.open() != 0
    }

    #[inline]
    fn placements(&self) -> impl Iterator<Item = Square> + use<> {
        let open = self.open();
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

    #[inline]
    fn counts(&self) -> [u32; 2] {
        self.discs().map(u64::count_ones)
    }

    #[inline]
    fn write_position(&self, out: &mut Position) {
        match self.resigner {
            None if out.rules() == self.rules => out.rearrange(self.discs(), self.mover),
            _ => *out = self.position(),
        }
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
