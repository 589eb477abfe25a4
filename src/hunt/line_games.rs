//! Games of lines, steered to each winning line, to overlines, and to a full board.

use super::coverage::Candidates;
use crate::rules::{DIRECTIONS, Grid, Move, Player, Position, Rules, Square, State};
use crate::search::SeededRng;

/// Some lines cannot be made at all, on a small board or where discs fall.
const TRIES_FOR_A_LINE: usize = 200;
const MOST_FULL_BOARDS: usize = 2000;
const OVERLINES: usize = 120;
/// Plies, each weighed by the board's area.
const WORK_FOR_LINES: usize = 40_000_000;
const WORK_FOR_FULL_BOARDS: usize = 3_000_000;

/// What both sides work towards. Neither ends the game otherwise if it can help it.
struct Plan {
    target: Grid,
    side: Player,
    /// Whether the board is filled first.
    fills_board: bool,
}

pub(super) fn collect(collection: &mut Candidates, length: u8, rng: &mut SeededRng) {
    let winning = lines(collection.rules, length.into());
    let longer = lines(collection.rules, usize::from(length) + 1);
    let overlines = (0..OVERLINES.min(4 * longer.len())).map(|_| longer[rng.below(longer.len())]);
    // The short games come first, so that a line is not left to a long one.
    make_lines(collection, winning.iter().copied().chain(overlines).collect(), rng);
    fill_boards(collection, &winning, rng);
}

fn make_lines(collection: &mut Candidates, mut targets: Vec<Grid>, rng: &mut SeededRng) {
    let area = collection.rules.size().area() as usize;
    let mut work = 0;
    for round in 0..TRIES_FOR_A_LINE {
        targets.retain(|&target| {
            if round > 0 && work > WORK_FOR_LINES {
                return false;
            }
            let plan = Plan { target, side: Player::BOTH[rng.below(2)], fills_board: false };
            let (end, plies) = collection.play(|position| plan.choose(position, rng));
            work += area * plies;
            !plan.is_met(&end)
        });
    }
}

/// Half aim at a draw, and half at a line that the last square completes.
fn fill_boards(collection: &mut Candidates, winning: &[Grid], rng: &mut SeededRng) {
    let area = collection.rules.size().area() as usize;
    for _ in 0..(WORK_FOR_FULL_BOARDS / area.pow(2)).clamp(1, MOST_FULL_BOARDS) {
        let target = winning.get(rng.below(2 * winning.len() + 1)).copied().unwrap_or(Grid::EMPTY);
        let plan = Plan { target, side: Player::BOTH[(area + 1) % 2], fills_board: true };
        collection.play(|position| plan.choose(position, rng));
    }
}

fn lines(rules: Rules, length: usize) -> Vec<Grid> {
    let from = |first: Square| {
        let forwards = DIRECTIONS.into_iter().filter(|&direction| direction > (0, 0));
        forwards.map(move |direction| {
            let squares = [first].into_iter().chain(first.ray(direction)).take(length);
            squares.take_while(|&square| rules.size().contains(square)).collect::<Grid>()
        })
    };
    rules.size().squares().flat_map(from).filter(|line| line.len() as usize == length).collect()
}

impl Plan {
    fn is_met(&self, position: &Position) -> bool {
        self.target & *position.pieces(self.side) == self.target
    }

    fn choose(&self, position: &Position, rng: &mut SeededRng) -> Option<Move> {
        let is_spoilt = !(self.target & *position.pieces(self.side.opponent())).is_empty();
        if !self.fills_board && (is_spoilt || self.is_met(position)) {
            return None;
        }
        let mut squares: Vec<Square> = position.placements().collect();
        (1..squares.len()).for_each(|last| squares.swap(last, rng.below(last + 1)));
        let open = self.target & position.empty_squares();
        let is_due = position.mover() == self.side && !(self.fills_board && open.len() == 1);
        let goes_on = |&square: &Square| {
            position
                .placed(square)
                .is_some_and(|after| !after.is_over() || !self.fills_board && self.is_met(&after))
        };
        let (wanted, others): (Vec<Square>, Vec<Square>) =
            squares.iter().partition(|&&square| open.contains(square));
        // A square that would win for both sides can never be filled, so threats are blocked at once.
        let waiting = position.turned();
        let is_useful = |&square: &Square| match self.fills_board {
            true => waiting.placed(square).is_some_and(|after| after.is_over()),
            false => {
                position.rules().discs_fall() && open.squares().any(|above| above.column() == square.column())
            }
        };
        let choices =
            wanted.iter().copied().filter(|_| is_due).chain(others.iter().copied().filter(is_useful));
        choices.chain(others.iter().copied()).find(goes_on).or(squares.first().copied()).map(Move::Place)
    }
}
