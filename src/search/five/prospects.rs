//! An estimate of how likely an attacking move is to win. It orders the search, and proves nothing.
//!
//! The estimate is a sum of weights, and is the logarithm of the odds in sixteenths of a doubling. The
//! weights come from a logistic regression, which `docs/solver.md` describes.

use super::board::{Board, Makes, cell_of};
use super::lines::{crossing, square_at};
use crate::rules::kernel::bit_indexes;
use crate::rules::{MAX_SIDE, Player, Square};

/// What a stone would make of one line. An open shape lies in two neighbouring windows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
}

/// Weights by the best that a stone on some square would make: less than a three, a three, an open
/// three, or a four.
type ByBest = [i32; 4];

/// For the move itself, and for what the defender could have made on its square.
const MAKES: ByBest = [-134, -124, -96, -8];
const TAKES_AWAY: ByBest = [0, 0, 1, 14];

/// For each line through the move, by its [`Shape`].
const LINE: [i32; 5] = [-3, 8, 15, 64, -8];

/// For each square that could continue such a line. The row is the shape that the move gives the line there,
/// and the column is what the attacker could already make on that square in another direction.
const CONTINUES: [ByBest; 4] = [[0, 4, 13, 24], [0, 11, 17, 68], [0, 17, 50, 55], [0, 2, 2, -10]];

/// Added to that where it would be a double three or a double four, and so a foul.
const DOUBLE_THREE: i32 = -10;
const DOUBLE_FOUR: i32 = -81;

/// For what the best block of an open three, and of a four, builds for the defender and takes from the attacker.
const BLOCK_BUILDS: [ByBest; 2] = [[0, -13, -26, -27], [0, -18, -41, -58]];
const BLOCK_TAKES_AWAY: [ByBest; 2] = [[0, 2, 2, -29], [0, -9, -9, -17]];

/// For each three, open three and four that the attacker, and the defender, could make anywhere.
const IN_HAND: [ByBest; 2] = [[0, 0, 4, 6], [0, -1, -1, -9]];

/// A forced block is worth a look, whatever it builds.
const IS_FORCED: i32 = 95;

/// What a side's stone on one square would make on each axis, as an index of [`ByBest`].
#[derive(Clone, Copy, Default)]
struct Point([u8; 4]);

impl Point {
    fn best(self) -> usize {
        self.0.into_iter().fold(0, u8::max).into()
    }

    fn best_off_axis(mut self, axis: usize) -> usize {
        self.0[axis] = 0;
        self.best()
    }
}

const THREE: u8 = 1;
const OPEN_THREE: u8 = 2;
const FOUR: u8 = 3;

/// What both sides could make on each square of one position.
pub(super) struct Prospects<'a> {
    board: &'a Board,
    attacker: Player,
    /// The attacker's point and the defender's, for each cell.
    points: [[Point; 2]; (MAX_SIDE as usize).pow(2)],
    /// The part of the estimate that is the same for every move.
    standing: i32,
}

impl<'a> Prospects<'a> {
    pub fn of(board: &'a Board, attacker: Player) -> Prospects<'a> {
        let defender = attacker.opponent();
        let standing = if board.has(defender, Makes::Five) { IS_FORCED } else { 0 };
        let mut prospects = Prospects { board, attacker, points: [Default::default(); _], standing };
        for (role, side) in [attacker, defender].into_iter().enumerate() {
            prospects.add_points(role, side, Makes::Three);
            prospects.add_points(role, side, Makes::Four);
        }
        prospects
    }

    fn add_points(&mut self, role: usize, side: Player, makes: Makes) {
        self.board.each_line(side, makes, |axis, line, windows| {
            for bit in bit_indexes(self.board.empty_in(axis, line, windows).into()) {
                let made = match makes {
                    Makes::Three if is_open_at(windows, bit) => OPEN_THREE,
                    Makes::Three => THREE,
                    Makes::Four | Makes::Five => FOUR,
                };
                self.points[cell_of(square_at(axis, line, bit))][role].0[axis] = made;
                self.standing += IN_HAND[role][usize::from(made)];
            }
        });
    }

    /// The estimate for an attack on an empty square.
    pub fn of_attack(&self, square: Square) -> i32 {
        let [own, other] = self.points[cell_of(square)];
        let mut sum = self.standing + MAKES[own.best()] + TAKES_AWAY[other.best()];
        let is_four = own.best() == usize::from(FOUR);
        let can_foul = self.board.can_foul(self.attacker);
        let mut block_builds = 0;
        let mut block_takes_away = 0;
        let (lines, bits) = crossing(square);
        for (axis, shaped) in self.shapes(square).into_iter().enumerate() {
            let Some((shape, windows)) = shaped else { continue };
            sum += LINE[shape as usize];
            let line = lines[axis] as u32;
            let others = self.board.empty_in(axis, line, windows) & !(1 << bits[axis]);
            for bit in bit_indexes(others.into()) {
                let [own, other] = self.points[cell_of(square_at(axis, line, bit))];
                let across = own.best_off_axis(axis);
                let is_open = is_open_at(windows, bit);
                if shape == Shape::Four || shape == Shape::OpenThree && is_open && !is_four {
                    block_builds = block_builds.max(other.best_off_axis(axis));
                    block_takes_away = block_takes_away.max(across);
                }
                let shape_there = if shape == Shape::OpenTwo && !is_open { Shape::Two } else { shape };
                sum += continuation(shape_there, across, can_foul);
            }
        }
        let threat = usize::from(is_four);
        sum + BLOCK_BUILDS[threat][block_builds] + BLOCK_TAKES_AWAY[threat][block_takes_away]
    }

    /// For each axis, the best shape that the attacker's stone makes there, and the windows that it lies in.
    fn shapes(&self, square: Square) -> [Option<(Shape, u32)>; 4] {
        let fours = self.board.windows_over(square, self.attacker, Makes::Four);
        let threes = self.board.windows_over(square, self.attacker, Makes::Three);
        let twos = self.board.lone_windows_over(square, self.attacker);
        let is_open = |windows: u32| windows & windows >> 1 != 0;
        std::array::from_fn(|axis| match (fours[axis], threes[axis], twos[axis]) {
            (0, 0, 0) => None,
            (0, 0, twos) => Some((if is_open(twos) { Shape::OpenTwo } else { Shape::Two }, twos)),
            (0, threes, _) => Some((if is_open(threes) { Shape::OpenThree } else { Shape::Three }, threes)),
            (fours, ..) => Some((Shape::Four, fours)),
        })
    }
}

fn continuation(shape: Shape, across: usize, can_foul: bool) -> i32 {
    let foul = match (shape, across as u8) {
        // The square that would continue a four is the defender's block.
        (Shape::Four, _) => return 0,
        (Shape::OpenTwo, OPEN_THREE) if can_foul => DOUBLE_THREE,
        (Shape::Three, FOUR) if can_foul => DOUBLE_FOUR,
        _ => 0,
    };
    CONTINUES[shape as usize][across] + foul
}

/// Whether a square of a line lies in two neighbouring windows.
fn is_open_at(windows: u32, bit: u32) -> bool {
    let pairs = windows & windows >> 1;
    (pairs << 1 | pairs << 2 | pairs << 3 | pairs << 4) >> bit & 1 == 1
}
