//! Many positions of one game in little room: 17 bytes each on 8x8, where a `Position` takes over 200.

use super::{Grid, Player, Position, Rules, State};

/// They must have no resignation.
#[derive(Clone, Debug)]
pub(crate) struct PackedPositions {
    rules: Rules,
    /// For each position the side to move, then X's rows and O's.
    bytes: Vec<u8>,
}

impl PackedPositions {
    pub fn new(rules: Rules) -> PackedPositions {
        PackedPositions { rules, bytes: Vec::new() }
    }

    pub fn push(&mut self, position: &Position) {
        self.bytes.push(position.mover() as u8);
        Player::BOTH.iter().for_each(|&side| position.pieces(side).pack(self.rules.size(), &mut self.bytes));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        let size = self.rules.size();
        let side_bytes = usize::from(size.rows) * usize::from(size.columns.div_ceil(8));
        self.bytes.chunks(1 + 2 * side_bytes).map(move |bytes| {
            let (x, o) = bytes[1..].split_at(side_bytes);
            let pieces = [x, o].map(|bytes| Grid::unpack(size, bytes));
            Position::arranged(self.rules, pieces, Player::BOTH[usize::from(bytes[0])])
        })
    }
}
