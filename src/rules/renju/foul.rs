//! Black's fouls, by the International Rules of Renju.

use crate::rules::{DIRECTIONS, Square};

/// A move that loses the game for Black in renju. Where several apply, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.as_str())]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may lie on one line.
    DoubleFour,
    /// Two threes, each of which could become a straight four by a move that is no five and no foul.
    DoubleThree,
}

impl Foul {
    pub(crate) const ALL: [Foul; 3] = [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree];

    /// The foul as scripts and JSON write it, such as `double-three`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double-four",
            Foul::DoubleThree => "double-three",
        }
    }
}

/// How far from a stone its fives and their ends can lie.
pub(crate) const REACH: u32 = 5;
const MIDDLE: u32 = 1 << REACH;

/// The eleven squares of a line that are centred on one square, a bit each. White's stones and the
/// squares off the board are in neither set.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub black: u32,
    pub empty: u32,
}

/// A board, as the test of fouls reads it.
pub(crate) trait Stretches {
    /// The bits run the way that `DIRECTIONS[axis]` points.
    fn stretch(&self, square: Square, axis: usize) -> Stretch;
}

/// A foul, with the stones of its lines.
pub(crate) struct FoulLines {
    pub foul: Foul,
    square: Square,
    stones: [u32; 4],
}

impl FoulLines {
    /// The square itself comes once for each line.
    pub fn stones(&self) -> impl Iterator<Item = Square> {
        (0..4).flat_map(move |axis| bits(self.stones[axis]).map(move |bit| along(self.square, axis, bit)))
    }
}

/// The foul that a Black stone on an empty square would be.
pub(crate) fn foul_at(board: &impl Stretches, square: Square) -> Option<FoulLines> {
    Imagined { square, earlier: None }.judge(board).err()
}

/// What a Black stone makes of one line, looking at that line alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shape {
    Nothing,
    /// Three stones with room for a five, but none for a straight four.
    ClosedThree,
    Three,
    /// Four stones that one more makes an overline.
    DeadFour,
    Four,
    TwoFours,
    Five,
    Overline,
}

/// The shape of each line through an empty square.
pub(crate) fn shapes_at(board: &impl Stretches, square: Square) -> [Shape; 4] {
    std::array::from_fn(|axis| board.stretch(square, axis).with(MIDDLE).shape())
}

/// Black stones that the test has put on the board, the newest first.
struct Imagined<'a> {
    square: Square,
    earlier: Option<&'a Imagined<'a>>,
}

#[derive(PartialEq)]
enum Allowed {
    Five,
    Plain,
}

impl Imagined<'_> {
    fn judge(&self, board: &impl Stretches) -> Result<Allowed, FoulLines> {
        let lines: [Stretch; 4] = std::array::from_fn(|axis| self.stretch(board, axis));
        let foul = |foul, stones| Err(FoulLines { foul, square: self.square, stones });
        let rows = lines.map(Stretch::row);
        if rows.iter().any(|row| row.count_ones() == 5) {
            return Ok(Allowed::Five);
        }
        if rows.iter().any(|row| row.count_ones() > 5) {
            return foul(Foul::Overline, rows.map(|row| if row.count_ones() > 5 { row } else { 0 }));
        }
        let fours = lines.map(Stretch::fours);
        if fours.iter().map(|&(count, _)| count).sum::<u32>() > 1 {
            return foul(Foul::DoubleFour, fours.map(|(_, stones)| stones));
        }
        let points = lines.map(Stretch::straight_four_points);
        let are_two = |lines: [u32; 4]| lines.iter().filter(|&&bits| bits != 0).count() > 1;
        if !are_two(points) {
            return Ok(Allowed::Plain);
        }
        let threes = std::array::from_fn(|axis| {
            let is_playable = |&bit: &u32| {
                let next = Imagined { square: along(self.square, axis, bit), earlier: Some(self) };
                next.judge(board).is_ok_and(|allowed| allowed == Allowed::Plain)
            };
            let stones = |bit: u32| lines[axis].with(1 << bit).row() & lines[axis].black;
            bits(points[axis]).find(is_playable).map_or(0, stones)
        });
        if are_two(threes) { foul(Foul::DoubleThree, threes) } else { Ok(Allowed::Plain) }
    }

    fn stretch(&self, board: &impl Stretches, axis: usize) -> Stretch {
        let stones = std::iter::successors(Some(self), |stone| stone.earlier);
        stones
            .fold(board.stretch(self.square, axis), |line, stone| line.with(self.bit_of(stone.square, axis)))
    }

    /// Nothing if the square is not in the stretch.
    fn bit_of(&self, square: Square, axis: usize) -> u32 {
        let (from, to) =
            if axis == 0 { (self.square.column, square.column) } else { (self.square.row, square.row) };
        let bit = (REACH + u32::from(to)).wrapping_sub(u32::from(from));
        if bit <= 2 * REACH && along(self.square, axis, bit) == square { 1 << bit } else { 0 }
    }
}

impl Stretch {
    fn with(self, stones: u32) -> Stretch {
        Stretch { black: self.black | stones, empty: self.empty & !stones }
    }

    fn shape(self) -> Shape {
        let fives = (1..=REACH).map(|start| 0b11111 << start);
        let open = fives.filter(|five| (self.black | self.empty) & five == *five);
        let most = open.map(|five| (self.black & five).count_ones()).max();
        match (self.row().count_ones(), self.fours().0, most) {
            (6.., ..) => Shape::Overline,
            (5, ..) => Shape::Five,
            (_, 2.., _) => Shape::TwoFours,
            (_, 1, _) => Shape::Four,
            _ if self.straight_four_points() != 0 => Shape::Three,
            (.., Some(4)) => Shape::DeadFour,
            (.., Some(3)) => Shape::ClosedThree,
            _ => Shape::Nothing,
        }
    }

    /// The unbroken row through the middle.
    fn row(self) -> u32 {
        let up = (self.black >> REACH).trailing_ones();
        let down = (self.black << (32 - REACH)).leading_ones();
        ((1_u32 << (up + down)) - 1) << (REACH - down)
    }

    /// The stones of the five squares from `start`, if they can be made exactly five with `need` more.
    fn short_of_five(self, start: u32, need: u32) -> Option<u32> {
        let five = 0b11111_u32 << start;
        let ends = 0b100_0001_u32 << (start - 1);
        let is_open = (self.black | self.empty) & five == five && self.black & ends == 0;
        (is_open && (self.empty & five).count_ones() == need).then_some(self.black & five)
    }

    /// How many go through the middle, and their stones. A straight four fits in two places, and is one.
    fn fours(self) -> (u32, u32) {
        let mut count = 0;
        let mut stones = 0;
        let mut last = 0;
        for four in (1..=REACH).filter_map(|start| self.short_of_five(start, 1)) {
            count += u32::from(four != last);
            stones |= four;
            last = four;
        }
        (count, stones)
    }

    /// Where a stone would make a straight four through the middle.
    fn straight_four_points(self) -> u32 {
        let point = |start: u32| {
            let three = self.short_of_five(start, 2)?;
            (three & MIDDLE != 0 && self.short_of_five(start + 1, 2) == Some(three))
                .then_some(self.empty & 0b11110 << start)
        };
        (1..REACH).filter_map(point).fold(0, |all, point| all | point)
    }
}

/// The square of a bit of the stretch around `middle`.
fn along(middle: Square, axis: usize, bit: u32) -> Square {
    let steps = bit as i8 - REACH as i8;
    let (rows, columns) = DIRECTIONS[axis];
    middle.step((rows * steps, columns * steps))
}

fn bits(set: u32) -> impl Iterator<Item = u32> {
    crate::rules::kernel::bit_indexes(set.into())
}
