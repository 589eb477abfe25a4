//! A board that keeps, as pieces come and go, how far each side is from filling each lane.

use super::lanes::{Cell, Lanes};
use crate::rules::kernel::bit_indexes;
use crate::rules::{Player, Position, Size, Square};
use crate::search::table::{Key, ZOBRIST, Zobrist};

/// Added to a lane's need by each piece that spoils it. It is more than any line's length.
const SPOILT: i16 = 32;

/// One side's lanes, grouped by how many more pieces each needs.
#[derive(Clone)]
struct Needs {
    of_lane: Vec<i16>,
    /// A set of lanes for each need, `words` long.
    sets: Vec<u64>,
    words: usize,
    counts: [u16; SPOILT as usize],
}

impl Needs {
    fn new(lanes: &Lanes) -> Needs {
        let words = lanes.len().div_ceil(64);
        let mut needs = Needs {
            of_lane: vec![SPOILT + lanes.length as i16; lanes.len()],
            sets: vec![0; words * (lanes.length + 1)],
            words,
            counts: [0; SPOILT as usize],
        };
        (0..lanes.len()).for_each(|lane| needs.change(&[lane as u16], -SPOILT));
        needs
    }

    #[inline]
    fn change(&mut self, lanes: &[u16], by: i16) {
        for lane in lanes.iter().map(|&lane| usize::from(lane)) {
            let before = self.of_lane[lane];
            self.of_lane[lane] += by;
            for (need, step) in [(before, -1), (before + by, 1)] {
                if let Some(count) = self.counts.get_mut(need as usize) {
                    *count = count.wrapping_add_signed(step);
                    self.sets[need as usize * self.words + lane / 64] ^= 1 << (lane % 64);
                }
            }
        }
    }
}

/// The moves with which a side would win at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threats {
    None,
    One(Cell),
    Several(Cell),
}

#[derive(Clone)]
pub(super) struct Board {
    pub lanes: std::rc::Rc<Lanes>,
    pub size: Size,
    pub discs_fall: bool,
    pub exact: bool,
    pub empties: u16,
    pub key: Key,
    filled: Vec<bool>,
    needs: [Needs; 2],
}

impl Board {
    pub fn of(position: &Position, length: u8, exact: bool) -> Board {
        let rules = position.rules();
        let size = position.rules().size();
        let lanes = Lanes::new(size, length, exact);
        let needs = Needs::new(&lanes);
        let mut board = Board {
            lanes: lanes.into(),
            size,
            discs_fall: rules.discs_fall(),
            exact,
            empties: size.area() as u16,
            key: Zobrist::rules(rules),
            filled: vec![false; size.area() as usize],
            needs: [needs.clone(), needs],
        };
        for (cell, square) in size.squares().enumerate() {
            if let Some(owner) = position.cell(square) {
                board.place(cell, owner);
            }
        }
        board
    }

    pub fn square(&self, cell: Cell) -> Square {
        let columns = usize::from(self.size.columns);
        Square::new((cell / columns) as u8, (cell % columns) as u8)
    }

    pub fn place(&mut self, cell: Cell, owner: Player) {
        self.change(cell, owner, 1);
    }

    pub fn remove(&mut self, cell: Cell, owner: Player) {
        self.change(cell, owner, -1);
    }

    #[inline]
    fn change(&mut self, cell: Cell, owner: Player, pieces: i16) {
        self.filled[cell] = pieces > 0;
        self.empties = self.empties.wrapping_add_signed(-pieces);
        self.key ^= ZOBRIST.piece(cell, owner);
        self.needs[owner.index()].change(self.lanes.through(cell), -pieces);
        self.needs[owner.index()].change(self.lanes.beside(cell), pieces * SPOILT);
        self.needs[owner.opponent().index()].change(self.lanes.through(cell), pieces * SPOILT);
    }

    #[inline]
    pub fn is_playable(&self, cell: Cell) -> bool {
        let is_supported =
            || self.filled.get(cell + usize::from(self.size.columns)).is_none_or(|&below| below);
        !self.filled[cell] && (!self.discs_fall || is_supported())
    }

    pub fn playable(&self) -> impl Iterator<Item = Cell> {
        (0..self.filled.len()).filter(|&cell| self.is_playable(cell))
    }

    /// How many lanes `side` could fill with exactly `need` more pieces.
    #[inline]
    pub fn count_needing(&self, side: Player, need: usize) -> u16 {
        self.needs[side.index()].counts[need]
    }

    #[inline]
    pub fn each_needing(&self, side: Player, need: usize, mut visit: impl FnMut(usize)) {
        let needs = &self.needs[side.index()];
        if needs.counts[need] > 0 {
            for (index, &word) in needs.sets[need * needs.words..][..needs.words].iter().enumerate() {
                bit_indexes(word).for_each(|bit| visit(index * 64 + bit as usize));
            }
        }
    }

    #[inline]
    pub fn threats(&self, side: Player) -> Threats {
        let mut threats = Threats::None;
        self.each_needing(side, 1, |lane| {
            threats = match (threats, self.lanes.cells(lane).find(|&cell| self.is_playable(cell))) {
                (Threats::None, Some(cell)) => Threats::One(cell),
                (Threats::One(first), Some(cell)) if cell != first => Threats::Several(first),
                _ => threats,
            };
        });
        threats
    }

    /// Whether `attacker` can surely be kept from filling any lane within `moves`.
    ///
    /// This is the Erdős–Selfridge test. Let a lane weigh 2 to the power of minus its need. By
    /// always taking the heaviest cell, a defender who moves first keeps the total from growing, and
    /// a full lane alone weighs 1.
    pub fn erdos_selfridge_holds(&self, attacker: Player, moves: u16, attacker_is_next: bool) -> bool {
        let length = self.lanes.length;
        let weigh = |need| u64::from(self.count_needing(attacker, need)) << (length - need);
        let weight: u64 = (1..=length.min(moves.into())).map(weigh).sum();
        // A falling disc cannot take whichever cell it likes.
        if self.discs_fall { weight == 0 } else { weight << u32::from(attacker_is_next) < 1 << length }
    }
}
