//! A Zobrist key that users may store. Changing anything here changes their keys.

use super::{Player, Position, Square, State, Symmetry};

impl Position {
    /// A number for the rules, the board, the side to move, any resignation, and renju's passes or foul.
    /// It is the same on every machine and in every release, and two positions share one only by a
    /// 128-bit chance.
    ///
    /// ```
    /// # use plyscript::{Position, Rules};
    /// let rules: Rules = "tictactoe".parse()?;
    /// assert_eq!(rules.start().key(), Position::from_cells(rules, "... / ... / ...", None)?.key());
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn key(&self) -> u128 {
        let piece =
            |side: Player, square: Square| u32::from_be_bytes([1, side as u8, square.row, square.column]);
        let pieces = Player::BOTH
            .into_iter()
            .flat_map(|side| self.pieces(side).squares().map(move |at| piece(side, at)));
        let rules = self.rules().to_string();
        let letters = rules.bytes().zip(0..).map(|(letter, at)| u32::from_be_bytes([2, 0, at, letter]));
        let turn =
            u32::from_be_bytes([3, 0, self.mover() as u8, self.resigner().map_or(2, |side| side as u8)]);
        let passes = (self.passes() > 0).then(|| u32::from_be_bytes([4, 0, 0, self.passes()]));
        let foul = self.fouled_on().map(|at| u32::from_be_bytes([5, 0, at.row, at.column]));
        pieces
            .chain(letters)
            .chain([turn])
            .chain(passes)
            .chain(foul)
            .fold(0, |key, fact| key ^ key_of(fact.into()))
    }
}

fn key_of(fact: u64) -> u128 {
    u128::from(splitmix64(2 * fact)) << 64 | u128::from(splitmix64(2 * fact + 1))
}

/// The generator's output at this place in its sequence.
fn splitmix64(place: u64) -> u64 {
    let mut bits = place.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Stands for a board and its side to move within one run. Two share one only by a 128-bit chance.
pub(crate) type BoardKey = [u64; 2];

impl Position {
    /// Far quicker than [`Position::key`], and blind to all of the rules but the size.
    pub(crate) fn board_key(&self) -> BoardKey {
        let rules = self.rules();
        let mut key =
            key_of(u64::from_be_bytes([1, 0, 0, 0, 0, rules.columns(), rules.rows(), self.mover() as u8]));
        for side in Player::BOTH {
            for (row, &bits) in (0u64..).zip(self.pieces(side).rows()).filter(|&(_, &bits)| bits != 0) {
                key ^= key_of((side as u64) << 40 | row << 32 | u64::from(bits));
            }
        }
        [(key >> 64) as u64, key as u64]
    }

    /// The key of each turned or mirrored twin, with the symmetry that leads to it.
    pub(crate) fn twin_keys(&self) -> impl Iterator<Item = (BoardKey, Symmetry)> {
        let symmetries = self.rules().symmetries().iter();
        symmetries.filter_map(|&symmetry| Some((self.transformed(symmetry)?.board_key(), symmetry)))
    }
}
