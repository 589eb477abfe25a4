//! An array of cells with an empty border, changed in place. A move costs the discs that it looks
//! at, where a bitboard would pay for the whole of a big board.

use crate::rules::{DIRECTIONS, MAX_SIDE, Player, Position, Rules, Square, final_score};
use crate::search::Score;
use crate::search::table::{Key, ZOBRIST, Zobrist};

pub(super) type Cell = usize;

const STRIDE: usize = MAX_SIDE as usize + 2;

pub(super) fn cell(square: Square) -> Cell {
    (usize::from(square.row) + 1) * STRIDE + usize::from(square.column) + 1
}

pub(super) fn square(cell: Cell) -> Square {
    Square::new((cell / STRIDE - 1) as u8, (cell % STRIDE - 1) as u8)
}

fn steps() -> [isize; 8] {
    DIRECTIONS.map(|(rows, columns)| isize::from(rows) * STRIDE as isize + isize::from(columns))
}

pub(super) struct Board {
    pub rules: Rules,
    pub empties: Vec<Cell>,
    pub key: Key,
    owners: Box<[Option<Player>; STRIDE * STRIDE]>,
    counts: [u32; 2],
    /// The discs turned over by the moves now on the board, oldest first.
    flipped: Vec<Cell>,
}

/// What it takes to undo a move.
pub(super) struct Played {
    index: usize,
    cell: Cell,
    mover: Player,
    flipped_before: usize,
    key: Key,
    counts: [u32; 2],
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let mut board = Board {
            rules: position.rules(),
            empties: position.empty_squares().squares().map(cell).collect(),
            key: Zobrist::rules(position.rules()),
            owners: Box::new([None; STRIDE * STRIDE]),
            counts: [0; 2],
            flipped: Vec::new(),
        };
        for owner in Player::BOTH {
            position.pieces(owner).squares().for_each(|square| board.put(cell(square), owner));
        }
        board
    }

    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.owners[cell]
    }

    pub fn is_corner(&self, cell: Cell) -> bool {
        let Square { row, column } = square(cell);
        (row == 0 || row == self.rules.rows() - 1) && (column == 0 || column == self.rules.columns() - 1)
    }

    /// How many discs a move on `cell` would flip in one direction.
    #[inline]
    fn run(&self, cell: Cell, step: isize, mover: Player) -> usize {
        let mut at = cell.wrapping_add_signed(step);
        let mut length = 0;
        while self.owners[at] == Some(mover.opponent()) {
            at = at.wrapping_add_signed(step);
            length += 1;
        }
        if self.owners[at] == Some(mover) { length } else { 0 }
    }

    #[inline]
    pub fn is_legal(&self, cell: Cell, mover: Player) -> bool {
        steps().into_iter().any(|step| self.run(cell, step, mover) > 0)
    }

    pub fn mobility(&self, mover: Player) -> i32 {
        self.empties.iter().filter(|&&cell| self.is_legal(cell, mover)).count() as i32
    }

    /// Plays on `empties[index]`, if that is legal.
    pub fn play(&mut self, index: usize, mover: Player) -> Option<Played> {
        let cell = self.empties[index];
        let flipped_before = self.flipped.len();
        let played = Played { index, cell, mover, flipped_before, key: self.key, counts: self.counts };
        for step in steps() {
            for along in 1..=self.run(cell, step, mover) {
                let at = cell.wrapping_add_signed(step * along as isize);
                self.key ^= ZOBRIST.piece(at, mover.opponent());
                self.counts[mover.opponent().index()] -= 1;
                self.put(at, mover);
                self.flipped.push(at);
            }
        }
        (self.flipped.len() > flipped_before).then(|| {
            self.put(cell, mover);
            self.empties.swap_remove(index);
            played
        })
    }

    pub fn undo(&mut self, played: Played) {
        for at in self.flipped.drain(played.flipped_before..) {
            self.owners[at] = Some(played.mover.opponent());
        }
        self.owners[played.cell] = None;
        let last = self.empties.len();
        self.empties.push(played.cell);
        self.empties.swap(played.index, last);
        self.key = played.key;
        self.counts = played.counts;
    }

    #[inline]
    fn put(&mut self, cell: Cell, owner: Player) {
        self.owners[cell] = Some(owner);
        self.counts[owner.index()] += 1;
        self.key ^= ZOBRIST.piece(cell, owner);
    }

    /// The score for `side` if the game ends here.
    pub fn final_margin(&self, side: Player) -> Score {
        let scores = final_score(self.counts, self.rules.size()).map(|score| score as Score);
        let margin = scores[side.index()] - scores[side.opponent().index()];
        if self.rules.is_anti() { -margin } else { margin }
    }
}
