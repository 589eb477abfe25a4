//! The boards and rules that the solver is compiled for.

use super::eval::DISC;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, State};

/// The discs of the side to move, and of the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Board {
    pub own: u64,
    pub other: u64,
}

impl Board {
    pub fn of(position: Bitboard) -> Board {
        Board { own: position.own, other: position.other }
    }

    #[inline(always)]
    pub fn turned(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn after(self, square: u32, flipped: u64) -> Board {
        Board { own: self.other ^ flipped, other: self.own | flipped | 1 << square }
    }

    /// Well mixed in its high bits.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let fold = |product: u128| product as u64 ^ (product >> 64) as u64;
        fold(u128::from(self.own) * 0x9e37_79b9_7f4a_7c15)
            .wrapping_add(fold(u128::from(self.other) * 0xd6e8_feb8_6659_fd93))
    }
}

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(super) const SIDES: u64 = 0x8181_8181_8181_8181;
pub(super) const ENDS: u64 = 0xff00_0000_0000_00ff;
pub(super) const RIM: u64 = SIDES | ENDS;

/// The squares that touch any of these.
#[inline(always)]
pub(super) fn neighbours(squares: u64) -> u64 {
    let beside = (squares << 1 & !0x0101_0101_0101_0101) | (squares >> 1 & !0x8080_8080_8080_8080);
    beside | (squares | beside) << 8 | (squares | beside) >> 8
}

/// Reversi's rules on bitboards. Scores are final margins for the side to move.
pub(super) trait Game: Copy + Send + Sync {
    /// Whether this is the usual game on 8x8, which the network and the stability test know.
    const STANDARD: bool;

    fn kernel(self) -> impl Kernel;

    fn squares(self) -> u64;

    fn corners(self) -> u64;

    fn is_anti(self) -> bool;

    /// A guess at the score in [`DISC`]s, given each side's moves, the mover's first.
    fn evaluate(self, board: Board, moves: [u64; 2]) -> i32;

    /// The same, given only the mover's. It is exact if the game is over.
    #[inline(always)]
    fn guess(self, board: Board, moves: u64) -> i32 {
        match [moves, self.moves(board.turned())] {
            [0, 0] => DISC * self.final_score(board),
            moves => self.evaluate(board, moves),
        }
    }

    #[inline(always)]
    fn area(self) -> i32 {
        self.squares().count_ones() as i32
    }

    #[inline(always)]
    fn empties(self, board: Board) -> u64 {
        self.squares() & !(board.own | board.other)
    }

    /// The squares beside an empty corner.
    #[inline(always)]
    fn gateways(self, board: Board) -> u64 {
        neighbours(self.corners() & self.empties(board))
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.kernel().moves(board.own, board.other) & self.squares()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        self.kernel().flips(board.own, board.other, square)
    }

    /// The same, where the search can do nothing else until it knows.
    #[inline(always)]
    fn next_flips(self, board: Board, square: u32) -> u64 {
        self.kernel().next_flips(board.own, board.other, self.empties(board), square)
    }

    #[inline(always)]
    fn play(self, board: Board, square: u32) -> Board {
        board.after(square, self.flips(board, square))
    }

    #[inline(always)]
    fn score_of_lead(self, lead: i32) -> i32 {
        if self.is_anti() { -lead } else { lead }
    }

    /// The empty squares go to the side with more discs.
    #[inline(always)]
    fn final_score(self, board: Board) -> i32 {
        let own = board.own.count_ones() as i32;
        let other = board.other.count_ones() as i32;
        self.score_of_lead((own - other).signum() * (self.area() - 2 * own.min(other)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Standard<K> {
    pub kernel: K,
}

impl<K: Kernel> Game for Standard<K> {
    const STANDARD: bool = true;

    #[inline(always)]
    fn kernel(self) -> impl Kernel {
        self.kernel
    }

    #[inline(always)]
    fn squares(self) -> u64 {
        u64::MAX
    }

    #[inline(always)]
    fn corners(self) -> u64 {
        CORNERS
    }

    #[inline(always)]
    fn is_anti(self) -> bool {
        false
    }

    #[inline(always)]
    fn evaluate(self, board: Board, moves: [u64; 2]) -> i32 {
        super::eval::by_network(board, moves)
    }
}

/// A smaller board, or the game where fewer discs win.
#[derive(Clone, Copy)]
pub(super) struct Variant<K> {
    kernel: K,
    squares: u64,
    corners: u64,
    anti: bool,
}

impl<K> Variant<K> {
    pub fn of(position: Bitboard, kernel: K) -> Variant<K> {
        let rules = position.rules();
        let row_ends = 1 | 1 << (rules.columns() - 1);
        let corners = row_ends | row_ends << (8 * (rules.rows() - 1));
        Variant { kernel, squares: position.board, corners, anti: rules.is_anti() }
    }
}

impl<K: Kernel> Game for Variant<K> {
    const STANDARD: bool = false;

    #[inline(always)]
    fn kernel(self) -> impl Kernel {
        self.kernel
    }

    #[inline(always)]
    fn squares(self) -> u64 {
        self.squares
    }

    #[inline(always)]
    fn corners(self) -> u64 {
        self.corners
    }

    #[inline(always)]
    fn is_anti(self) -> bool {
        self.anti
    }

    #[inline(always)]
    fn evaluate(self, board: Board, moves: [u64; 2]) -> i32 {
        super::eval::by_rule_of_thumb(self, board, moves)
    }
}
