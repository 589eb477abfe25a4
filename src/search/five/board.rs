//! A five-in-a-row board that keeps, as stones come and go, the windows in which each side has two
//! stones or more.

use std::array::from_fn;

use super::lines::{Counts, LINES, crossing, spread, square_at};
use crate::rules::kernel::bit_indexes;
use crate::rules::{Family, Grid, MAX_SIDE, Player, Position, REACH, Square, Stretch, Stretches, foul_at};
use crate::search::table::{Key, ZOBRIST, Zobrist};

/// The windows that are kept track of, by what a stone in them makes.
#[derive(Clone, Copy)]
pub(super) enum Makes {
    Five,
    Four,
    Three,
}

/// The squares where a side would make five.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fives {
    None,
    One(Square),
    Several([Square; 2]),
}

impl Fives {
    pub fn first(self) -> Option<Square> {
        match self {
            Fives::None => None,
            Fives::One(square) | Fives::Several([square, _]) => Some(square),
        }
    }

    fn and(self, square: Square) -> Fives {
        match self {
            Fives::None => Fives::One(square),
            Fives::One(first) if first != square => Fives::Several([first, square]),
            _ => self,
        }
    }
}

/// For each side and each of [`Makes`].
type BySideAndNeed<T> = [[T; 3]; 2];

#[derive(Clone, Copy, Default)]
struct Line {
    stones: [u32; 2],
    empty: u32,
    /// A bit for the first square of each window.
    windows: BySideAndNeed<u32>,
}

struct Undo {
    square: Square,
    key: Key,
    lines: [Line; 4],
    busy: BySideAndNeed<[u32; 4]>,
}

pub(super) struct Board {
    pub key: Key,
    pub empties: u16,
    has_fouls: bool,
    /// All ones for a side whose overline is no five.
    exact: [u32; 2],
    lines: [[Line; LINES]; 4],
    /// For each axis, the lines that have such a window.
    busy: BySideAndNeed<[u32; 4]>,
    history: Vec<Undo>,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let rules = position.rules();
        let exact = match rules.family() {
            Family::Line(line) => [line.exact; 2],
            _ => [true, false],
        };
        let mut board = Board {
            key: Zobrist::rules(rules),
            empties: rules.size().area() as u16,
            has_fouls: rules.has_fouls(),
            exact: exact.map(|exact| if exact { u32::MAX } else { 0 }),
            lines: [[Line::default(); LINES]; 4],
            busy: Default::default(),
            history: Vec::new(),
        };
        for square in rules.size().squares() {
            let (lines, bits) = crossing(square);
            (0..4).for_each(|axis| board.lines[axis][lines[axis]].empty |= 1 << bits[axis]);
        }
        for side in Player::BOTH {
            position.pieces(side).squares().for_each(|square| board.add(square, side));
        }
        board
    }

    /// What `look` finds with a stone on an empty square.
    #[inline(always)]
    pub fn with<T>(&mut self, square: Square, side: Player, look: impl FnOnce(&mut Board) -> T) -> T {
        self.place(square, side);
        let found = look(self);
        self.undo();
        found
    }

    fn place(&mut self, square: Square, side: Player) {
        let (lines, _) = crossing(square);
        let lines = from_fn(|axis| self.lines[axis][lines[axis]]);
        self.history.push(Undo { square, key: self.key, lines, busy: self.busy });
        self.add(square, side);
    }

    fn undo(&mut self) {
        let undo = self.history.last().expect("a stone was placed");
        let (lines, _) = crossing(undo.square);
        (0..4).for_each(|axis| self.lines[axis][lines[axis]] = undo.lines[axis]);
        self.key = undo.key;
        self.busy = undo.busy;
        self.empties += 1;
        self.history.truncate(self.history.len() - 1);
    }

    #[inline]
    fn add(&mut self, square: Square, owner: Player) {
        let (lines, bits) = crossing(square);
        self.key ^= stone_key(square, owner);
        self.empties -= 1;
        for axis in 0..4 {
            let line = &mut self.lines[axis][lines[axis]];
            line.stones[owner.index()] |= 1 << bits[axis];
            line.empty ^= 1 << bits[axis];
        }
        // The four axes side by side, so that the compiler can use vectors.
        let empty: [u32; 4] = from_fn(|axis| self.lines[axis][lines[axis]].empty);
        let line_bits = lines.map(|line| 1_u32 << line);
        for side in 0..2 {
            let own: [u32; 4] = from_fn(|axis| self.lines[axis][lines[axis]].stones[side]);
            let counts: [Counts; 4] = from_fn(|axis| Counts::of(own[axis], empty[axis], self.exact[side]));
            for need in 0..3 {
                let found = counts.map(|counts| counts.with(4 - need as u32));
                let busy = self.busy[side][need];
                self.busy[side][need] = from_fn(|axis| {
                    busy[axis] & !line_bits[axis] | if found[axis] == 0 { 0 } else { line_bits[axis] }
                });
                (0..4).for_each(|axis| self.lines[axis][lines[axis]].windows[side][need] = found[axis]);
            }
        }
    }

    #[inline]
    pub fn has(&self, side: Player, makes: Makes) -> bool {
        self.busy[side.index()][makes as usize] != [0; 4]
    }

    /// Visits each line that has such windows, with its axis, its index and those windows.
    #[inline]
    pub fn each_line(&self, side: Player, makes: Makes, mut visit: impl FnMut(usize, u32, u32)) {
        for (axis, &busy) in self.busy[side.index()][makes as usize].iter().enumerate() {
            for index in bit_indexes(busy.into()) {
                visit(
                    axis,
                    index,
                    self.lines[axis][index as usize % LINES].windows[side.index()][makes as usize],
                );
            }
        }
    }

    /// The empty squares in some windows of one line, as bits of that line.
    #[inline]
    pub fn empty_in(&self, axis: usize, line: u32, windows: u32) -> u32 {
        spread(windows) & self.lines[axis][line as usize % LINES].empty
    }

    /// Visits the empty squares of such windows, once for each line.
    #[inline]
    pub fn each_point(&self, side: Player, makes: Makes, mut visit: impl FnMut(Square)) {
        self.each_line(side, makes, |axis, line, windows| {
            for bit in bit_indexes(self.empty_in(axis, line, windows).into()) {
                visit(square_at(axis, line, bit));
            }
        });
    }

    pub fn points(&self, side: Player, makes: Makes) -> Grid {
        let mut points = Grid::EMPTY;
        self.each_point(side, makes, |square| points.insert(square));
        points
    }

    pub fn last_placed(&self) -> Option<Square> {
        self.history.last().map(|undo| undo.square)
    }

    /// The squares that would make a two.
    pub fn points_for_twos(&self, side: Player) -> Grid {
        let mut points = Grid::EMPTY;
        for (axis, lines) in self.lines.iter().enumerate() {
            for (index, line) in (0..).zip(lines) {
                for bit in bit_indexes((spread(self.counts(line, side).with(1)) & line.empty).into()) {
                    points.insert(square_at(axis, index, bit));
                }
            }
        }
        points
    }

    /// The squares that would make a two on a line where a four could add the third stone.
    pub fn points_beside_fours(&self, side: Player) -> Grid {
        let mut points = Grid::EMPTY;
        self.each_point(side, Makes::Four, |four| {
            let (lines, _) = crossing(four);
            for (axis, windows) in self.lone_windows_over(four, side).into_iter().enumerate() {
                let line = lines[axis] as u32;
                for bit in bit_indexes(self.empty_in(axis, line, windows).into()) {
                    points.insert(square_at(axis, line, bit));
                }
            }
        });
        points
    }

    /// For each axis, the windows that hold the square and just one of the side's stones.
    #[inline]
    pub fn lone_windows_over(&self, square: Square, side: Player) -> [u32; 4] {
        let (lines, bits) = crossing(square);
        from_fn(|axis| self.counts(&self.lines[axis][lines[axis]], side).with(1) & 0b11111 << bits[axis] >> 4)
    }

    #[inline]
    fn counts(&self, line: &Line, side: Player) -> Counts {
        Counts::of(line.stones[side.index()], line.empty, self.exact[side.index()])
    }

    pub fn empty_squares(&self) -> Grid {
        Grid::from_rows(|row| self.lines[0][row].empty)
    }

    #[inline]
    pub fn fives(&self, side: Player) -> Fives {
        let mut fives = Fives::None;
        if self.has(side, Makes::Five) {
            self.each_point(side, Makes::Five, |square| fives = fives.and(square));
        }
        fives
    }

    /// The squares for five that a stone on `square` would add.
    #[inline]
    pub fn fives_after(&self, square: Square, side: Player) -> Fives {
        let (lines, bits) = crossing(square);
        let mut fives = Fives::None;
        for (axis, windows) in self.windows_over(square, side, Makes::Four).into_iter().enumerate() {
            let others = spread(windows) & self.lines[axis][lines[axis]].empty & !(1 << bits[axis]);
            bit_indexes(others.into())
                .for_each(|bit| fives = fives.and(square_at(axis, lines[axis] as u32, bit)));
        }
        fives
    }

    /// For each axis, such windows that hold the square.
    #[inline]
    pub fn windows_over(&self, square: Square, side: Player, makes: Makes) -> [u32; 4] {
        let (lines, bits) = crossing(square);
        from_fn(|axis| {
            self.lines[axis][lines[axis]].windows[side.index()][makes as usize] & 0b11111 << bits[axis] >> 4
        })
    }

    /// How many windows a side has with each number of its stones, from none to four.
    pub fn window_counts(&self, side: Player) -> [u32; 5] {
        let lines = self.lines.as_flattened().iter().filter(|line| line.empty != 0);
        let counts = lines.map(|line| self.counts(line, side));
        counts.fold([0; 5], |sums, counts| {
            from_fn(|stones| sums[stones] + counts.with(stones as u32).count_ones())
        })
    }

    pub fn can_foul(&self, side: Player) -> bool {
        self.has_fouls && side == Player::X
    }

    #[inline]
    pub fn is_foul(&self, square: Square, side: Player) -> bool {
        self.looks_like_foul(square, side) && foul_at(self, square).is_some()
    }

    /// A quick test that every foul passes. No White stone can make a square pass it.
    #[inline]
    pub fn looks_like_foul(&self, square: Square, side: Player) -> bool {
        if !self.can_foul(side) {
            return false;
        }
        let (lines, bits) = crossing(square);
        let fours = self.windows_over(square, side, Makes::Four);
        let threes = self.windows_over(square, side, Makes::Three);
        // An overline, or two fours on one line, needs four stones close by.
        let is_crowded = |axis: usize| {
            let near = self.lines[axis][lines[axis]].stones[0] & (0x1ff_u64 << bits[axis] >> 4) as u32;
            (0..3).fold(near, |rest, _| rest & rest.wrapping_sub(1)) != 0
        };
        // A three that can become a straight four lies in two windows.
        let are_two = |lines: [u32; 4]| lines.iter().filter(|&&windows| windows != 0).count() > 1;
        are_two(fours) || are_two(threes.map(|windows| windows & windows >> 1)) || (0..4).any(is_crowded)
    }
}

impl Stretches for Board {
    #[inline]
    fn stretch(&self, square: Square, axis: usize) -> Stretch {
        let (lines, bits) = crossing(square);
        let line = &self.lines[axis][lines[axis]];
        let around = |set: u32| (u64::from(set) << REACH >> bits[axis]) as u32 & ((2 << (2 * REACH)) - 1);
        Stretch { black: around(line.stones[0]), empty: around(line.empty) }
    }
}

pub(super) fn cell_of(square: Square) -> usize {
    usize::from(square.row) * usize::from(MAX_SIDE) + usize::from(square.column)
}

pub(super) fn stone_key(square: Square, owner: Player) -> Key {
    ZOBRIST.piece(cell_of(square), owner)
}
