//! A Zobrist key that users may store. Changing anything here changes their keys.

use super::{Player, Position, Square, State};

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
