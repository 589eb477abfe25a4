//! Many positions of one game in little room: 17 bytes each on 8x8, where a `Position` takes over 200.

use super::{Grid, Player, Position, Rules, Square, State};

/// They must have no resignation.
#[derive(Clone, Debug, Default)]
pub(crate) struct PackedPositions {
    rules: Rules,
    /// For each position the side to move and its passes, then X's rows and O's.
    bytes: Vec<u8>,
    /// Of the last position, as a foul ends the game.
    fouled_on: Option<Square>,
}

impl PackedPositions {
    pub fn new(rules: Rules) -> PackedPositions {
        PackedPositions { rules, bytes: Vec::new(), fouled_on: None }
    }

    pub fn push(&mut self, position: &Position) {
        self.fouled_on = position.fouled_on();
        self.bytes.push(position.passes() << 1 | position.mover() as u8);
        Player::BOTH.iter().for_each(|&side| position.pieces(side).pack(self.rules.size(), &mut self.bytes));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        let size = self.rules.size();
        let side_bytes = usize::from(size.rows) * usize::from(size.columns.div_ceil(8));
        let chunks = self.bytes.chunks(1 + 2 * side_bytes);
        let count = chunks.len();
        chunks.enumerate().map(move |(index, bytes)| {
            let (x, o) = bytes[1..].split_at(side_bytes);
            let pieces = [x, o].map(|bytes| Grid::unpack(size, bytes));
            Position::arranged(self.rules, pieces, Player::BOTH[usize::from(bytes[0] & 1)])
                .reached_by(bytes[0] >> 1, self.fouled_on.filter(|_| index + 1 == count))
        })
    }
}
