//! What the network sees of a position: groups of squares, read from each of the board's four sides.
//!
//! Each group's contents are a number, which selects one row of the network's first layer.

/// The board is read once from each side, and all four views share their weights.
pub const VIEWS: usize = 4;

/// Groups of discs, as seen from the top. Each is a number in base three.
const DISC_SHAPES: [&str; 12] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "e1 f1 g1 h1 e2 f2 g2 h2",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5 e1 f2 g3 h4",
];

/// Groups of squares where a side may move. Each is a number in base two.
const MOVE_SHAPES: [&str; 2] = ["a1 b1 c1 d1 e1 f1 g1 h1 b2 g2", "c2 d2 e2 f2 c3 d3 e3 f3"];

/// The quarter of the board at the left end of each view's edge.
const QUADRANTS: [u64; VIEWS] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32];

const DISC_CODES: usize = VIEWS * DISC_SHAPES.len();
/// There are fewer, but these fill a vector.
const MOVE_CODES: usize = 16;

const DISC_STARTS: [usize; DISC_SHAPES.len() + 1] = starts(&DISC_SHAPES, 3);
const MOVE_STARTS: [usize; MOVE_SHAPES.len() + 1] = starts(&MOVE_SHAPES, 2);

// The rows come in this order: discs, the mover's moves, the other side's, quadrants, and empty squares.
pub const FIRST_MOVE_ROW: usize = DISC_STARTS[DISC_SHAPES.len()];
const MOVE_ROWS: usize = MOVE_STARTS[MOVE_SHAPES.len()];
const FIRST_QUADRANT_ROW: usize = FIRST_MOVE_ROW + 2 * MOVE_ROWS;
pub const FIRST_EMPTIES_ROW: usize = FIRST_QUADRANT_ROW + 4 * 17;
pub const ROWS: usize = FIRST_EMPTIES_ROW + 65;

/// How many rows each view selects.
pub const ROWS_A_VIEW: usize = DISC_SHAPES.len() + 2 * MOVE_SHAPES.len() + 2;

static DISC_VALUES: RowValues<DISC_CODES> = row_values(&DISC_SHAPES, 3);
static MOVE_VALUES: RowValues<MOVE_CODES> = row_values(&MOVE_SHAPES, 2);

/// For each row of the board and each set of its squares, what those add to each group's number.
#[repr(align(32))]
pub struct RowValues<const CODES: usize>(pub [[[u16; CODES]; 256]; 8]);

/// A position as bitboards. Each pair has the side to move first.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub discs: [u64; 2],
    pub moves: [u64; 2],
}

impl Inputs {
    #[inline(always)]
    pub fn empties(&self) -> usize {
        (self.discs[0] | self.discs[1]).count_zeros() as usize
    }

    /// The rows of the first layer that each view selects.
    #[inline(always)]
    pub fn rows(&self) -> [[u32; ROWS_A_VIEW]; VIEWS] {
        self.rows_with(read, read)
    }

    /// The same, with other versions of [`read`].
    #[inline(always)]
    pub fn rows_with(
        &self,
        read_discs: impl Fn(&RowValues<DISC_CODES>, u64) -> [u16; DISC_CODES],
        read_moves: impl Fn(&RowValues<MOVE_CODES>, u64) -> [u16; MOVE_CODES],
    ) -> [[u32; ROWS_A_VIEW]; VIEWS] {
        let own_discs = read_discs(&DISC_VALUES, self.discs[0]);
        let other_discs = read_discs(&DISC_VALUES, self.discs[1]);
        let moves = [read_moves(&MOVE_VALUES, self.moves[0]), read_moves(&MOVE_VALUES, self.moves[1])];
        let empty = !(self.discs[0] | self.discs[1]);

        let mut rows = [[0; ROWS_A_VIEW]; VIEWS];
        for (view, rows) in rows.iter_mut().enumerate() {
            for shape in 0..DISC_SHAPES.len() {
                let group = view * DISC_SHAPES.len() + shape;
                let code = own_discs[group].wrapping_add(other_discs[group].wrapping_mul(2));
                rows[shape] = DISC_STARTS[shape] as u32 + u32::from(code);
            }
            for (side, codes) in moves.iter().enumerate() {
                for shape in 0..MOVE_SHAPES.len() {
                    let start = FIRST_MOVE_ROW + side * MOVE_ROWS + MOVE_STARTS[shape];
                    let code = codes[view * MOVE_SHAPES.len() + shape];
                    rows[DISC_SHAPES.len() + side * MOVE_SHAPES.len() + shape] =
                        start as u32 + u32::from(code);
                }
            }
            // Who gets the last move in a region depends on its size, and on who can enter it.
            let quadrant = QUADRANTS[view];
            let access =
                2 * u32::from(self.moves[0] & quadrant != 0) + u32::from(self.moves[1] & quadrant != 0);
            rows[ROWS_A_VIEW - 2] = FIRST_QUADRANT_ROW as u32 + 4 * (empty & quadrant).count_ones() + access;
            rows[ROWS_A_VIEW - 1] = FIRST_EMPTIES_ROW as u32 + empty.count_ones();
        }
        rows
    }
}

/// Reads all the groups at once, in eight vector sums with no branch.
#[inline(always)]
fn read<const CODES: usize>(values: &RowValues<CODES>, squares: u64) -> [u16; CODES] {
    let mut codes = [0_u16; CODES];
    for (values, row) in values.0.iter().zip(squares.to_le_bytes()) {
        for (code, value) in codes.iter_mut().zip(&values[usize::from(row)]) {
            // No code overflows. Wrapping keeps the sums in vectors where overflow is checked, as in tests.
            *code = code.wrapping_add(*value);
        }
    }
    codes
}

const fn squares_in(shape: &str) -> usize {
    shape.len().div_ceil(3)
}

/// Where each shape's rows start, and then where they all end.
const fn starts<const COUNT: usize>(shapes: &[&str], base: usize) -> [usize; COUNT] {
    let mut starts = [0; COUNT];
    let mut shape = 0;
    while shape < shapes.len() {
        starts[shape + 1] = starts[shape] + base.pow(squares_in(shapes[shape]) as u32);
        shape += 1;
    }
    starts
}

const fn row_values<const CODES: usize>(shapes: &[&str], base: u16) -> RowValues<CODES> {
    let mut values = [[[0; CODES]; 256]; 8];
    let mut group = 0;
    while group < VIEWS * shapes.len() {
        let shape = shapes[group % shapes.len()];
        let mut digit = 0;
        while digit < squares_in(shape) {
            let mut column = shape.as_bytes()[3 * digit] - b'a';
            let mut row = shape.as_bytes()[3 * digit + 1] - b'1';
            let mut turns = 0;
            while turns < group / shapes.len() {
                (column, row) = (7 - row, column);
                turns += 1;
            }
            let mut squares = 0;
            while squares < 256 {
                if squares >> column & 1 == 1 {
                    values[row as usize][squares][group] += base.pow(digit as u32);
                }
                squares += 1;
            }
            digit += 1;
        }
        group += 1;
    }
    RowValues(values)
}
