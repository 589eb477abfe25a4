//! The places where a winning line could lie.

use crate::rules::{DIRECTIONS, Size, Square};

/// A square's number in reading order.
pub(super) type Cell = usize;

/// A lane is a run of cells as long as a winning line.
pub(super) struct Lanes {
    pub length: usize,
    /// Each lane's first cell and the step to its next.
    runs: Vec<(u16, u16)>,
    /// Under `exact`, the cells just beyond each lane: a piece there would make its line too long.
    flanks: Vec<[Option<u16>; 2]>,
    through: ByCell,
    beside: ByCell,
}

impl Lanes {
    pub fn new(size: Size, length: u8, exact: bool) -> Lanes {
        let cell =
            |square: Square| u16::from(square.row) * u16::from(size.columns) + u16::from(square.column);
        let mut runs = Vec::new();
        let mut flanks = Vec::new();
        for first in size.squares() {
            for (rows, columns) in DIRECTIONS.into_iter().take(4) {
                let along = |steps: i8| Some(first.step((rows * steps, columns * steps)));
                let on_board = |steps| along(steps).filter(|&square| size.contains(square)).map(cell);
                if on_board(length as i8 - 1).is_some() {
                    runs.push((cell(first), on_board(1).map_or(0, |second| second - cell(first))));
                    flanks.push(if exact { [on_board(-1), on_board(length as i8)] } else { [None; 2] });
                }
            }
        }
        let mut lanes = Lanes {
            length: length.into(),
            runs,
            flanks,
            through: ByCell::default(),
            beside: ByCell::default(),
        };
        lanes.through = ByCell::new(size, lanes.len(), |lane| lanes.cells(lane));
        lanes.beside = ByCell::new(size, lanes.len(), |lane| lanes.flanks(lane));
        lanes
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    #[inline]
    pub fn cells(&self, lane: usize) -> impl Iterator<Item = Cell> + use<> {
        let (first, step) = self.runs[lane];
        (0..self.length).map(move |along| usize::from(first) + along * usize::from(step))
    }

    #[inline]
    pub fn flanks(&self, lane: usize) -> impl Iterator<Item = Cell> + use<> {
        self.flanks[lane].into_iter().flatten().map(Cell::from)
    }

    #[inline]
    pub fn through(&self, cell: Cell) -> &[u16] {
        self.through.get(cell)
    }

    /// The lanes that `cell` is a flank of.
    #[inline]
    pub fn beside(&self, cell: Cell) -> &[u16] {
        self.beside.get(cell)
    }
}

/// A list of lanes for each cell, end to end.
#[derive(Default)]
struct ByCell {
    starts: Vec<usize>,
    lanes: Vec<u16>,
}

impl ByCell {
    fn new<I: Iterator<Item = Cell>>(size: Size, lane_count: usize, cells: impl Fn(usize) -> I) -> ByCell {
        let mut starts = vec![0; size.area() as usize + 1];
        (0..lane_count).flat_map(&cells).for_each(|cell| starts[cell] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut lanes = vec![0; total];
        for lane in 0..lane_count {
            for cell in cells(lane) {
                starts[cell] -= 1;
                lanes[starts[cell]] = lane as u16;
            }
        }
        ByCell { starts, lanes }
    }

    #[inline]
    fn get(&self, cell: Cell) -> &[u16] {
        &self.lanes[self.starts[cell]..self.starts[cell + 1]]
    }
}
