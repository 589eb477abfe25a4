//! The changes of one piece that make an unsound puzzle sound.

use std::fmt;

use crate::interpret::RunContext;
use crate::language::{Pattern, arrange};
use crate::rules::{Grid, Move, Player, Position, Square, State};
use crate::search::{
    Bounds, Goal, SearchBudget, SearchSession, Study, Terms, Window, history, sole_solution, win_in,
};
use crate::text::Span;

/// A piece is moved no further than this, in rows or in columns.
const FARTHEST_MOVE: u8 = 2;

/// What one changed position may cost, so that a hard one cannot keep the rest from their turns.
const LINE_NODES: u64 = 500_000;
const FALLING_NODES: u64 = 50_000_000;
const REVERSI_NODES: u64 = 20_000_000;

/// For ruling out that a game reaches it.
const REACH_NODES: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Move(Player, Square, Square),
    Add(Player, Square),
    Remove(Player, Square),
    /// The piece becomes this side's.
    Recolour(Player, Square),
}

/// A change of one piece that makes a puzzle sound. It displays as that change, such as `move X from a1 to b2`.
#[derive(Clone, Debug)]
pub struct Mend {
    change: Change,
    position: Position,
    solutions: Vec<Move>,
    /// The value after the change, if the win is proved to have another length than before.
    pub(super) new_value: Option<Bounds>,
}

impl Mend {
    /// The puzzle after the change.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The first moves of its one solution.
    pub fn solutions(&self) -> &[Move] {
        &self.solutions
    }
}

impl fmt::Display for Mend {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |square| self.position.rules().name(Move::Place(square));
        match self.change {
            Change::Move(side, from, to) => write!(out, "move {side} from {} to {}", name(from), name(to)),
            Change::Add(side, square) => write!(out, "add {side} on {}", name(square)),
            Change::Remove(side, square) => write!(out, "remove {side} from {}", name(square)),
            Change::Recolour(side, square) => write!(out, "change {} to {side}", name(square)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mends {
    /// The nearest first, but those that leave only a win in one move come last.
    pub found: Vec<Mend>,
    /// How many changes there was no time to judge.
    pub undecided: u64,
}

impl Mends {
    pub fn of(study: &Study, terms: Terms, context: RunContext) -> Mends {
        let rules = study.position.rules();
        let nodes = if rules.has_score() {
            REVERSI_NODES
        } else if rules.discs_fall() {
            FALLING_NODES
        } else {
            LINE_NODES
        };
        let whole = context.settings.limits.budget();
        let mut mends = Mends::default();
        for change in changes(study) {
            let Some(position) = change.applied_to(&study.position) else { continue };
            let is_impossible = || {
                let reach = || history(&position, &[], &position, &mut SearchBudget::of_nodes(REACH_NODES));
                study.reach.is_some() && reach().is_reachable() == Some(false)
            };
            // In the line games the counts rule most changes out at once.
            if !rules.has_score() && is_impossible() {
                continue;
            }
            let mut session =
                SearchSession::new(context.searcher, whole.part_of(nodes)).with_komi(study.komi);
            match (!whole.is_spent()).then(|| sole_solution(&mut session, &position, terms)).flatten() {
                Some(solutions) if solutions.is_empty() || rules.has_score() && is_impossible() => {}
                Some(solutions) => mends.found.push(Mend { change, position, solutions, new_value: None }),
                None => mends.undecided += 1,
            }
        }
        // These come last, so that they take no time from the changes.
        for mend in &mut mends.found {
            let mut session = SearchSession::new(context.searcher, whole.part_of(nodes));
            if terms.goal.is_some_and(Goal::is_by_fours) {
                session.restrict_to_fours(mend.position.mover());
            }
            mend.new_value = new_value(study, &mut session, &mend.position);
        }
        mends.found.sort_by_key(|mend| mend.new_value == Some(Bounds::exactly(win_in(1))));
        mends
    }
}

fn new_value(study: &Study, session: &mut SearchSession, mended: &Position) -> Option<Bounds> {
    if mended.rules().has_score() {
        return None;
    }
    let before = study.bounds?.exact()?;
    let after = session.solve(mended, Window::EXACT).bounds;
    (after.exact()? != before).then_some(after)
}

fn distance(one: Square, other: Square) -> u8 {
    one.row.abs_diff(other.row).max(one.column.abs_diff(other.column))
}

/// Every change, by its distance from the moves that meet the goal, or with none from the middle of the pieces.
fn changes(study: &Study) -> Vec<Change> {
    let position = &study.position;
    let empty = position.empty_squares();
    let mut changes = Vec::new();
    for side in Player::BOTH {
        for square in position.pieces(side).squares() {
            let near = empty.squares().filter(|&to| distance(square, to) <= FARTHEST_MOVE);
            changes.extend(near.map(|to| Change::Move(side, square, to)));
            changes.extend([Change::Remove(side, square), Change::Recolour(side.opponent(), square)]);
        }
        changes.extend(empty.squares().map(|square| Change::Add(side, square)));
    }
    let mut heart: Vec<Square> = study.solutions.iter().filter_map(|played| played.square()).collect();
    if heart.is_empty() {
        heart.push(middle_of(Grid::full(position.rules().size()) - empty));
    }
    let from_the_heart = |square| heart.iter().map(|&other| distance(square, other)).min();
    changes.sort_by_cached_key(|&change| match change {
        Change::Move(_, from, to) => (from_the_heart(from).min(from_the_heart(to)), distance(from, to)),
        Change::Add(_, square) | Change::Remove(_, square) | Change::Recolour(_, square) => {
            (from_the_heart(square), 0)
        }
    });
    changes
}

fn middle_of(pieces: Grid) -> Square {
    let mean = |part: fn(Square) -> u8| {
        (pieces.squares().map(|square| u32::from(part(square))).sum::<u32>() / pieces.len().max(1)) as u8
    };
    Square::new(mean(Square::row), mean(Square::column))
}

impl Change {
    /// `None` if a disc would float, or the same side would have no choice to make.
    fn applied_to(self, position: &Position) -> Option<Position> {
        let (lifted, placed) = match self {
            Change::Move(side, from, to) => (Some(from), Some((side, to))),
            Change::Add(side, square) => (None, Some((side, square))),
            Change::Remove(_, square) => (Some(square), None),
            Change::Recolour(side, square) => (Some(square), Some((side, square))),
        };
        let mut pieces = Pattern::of(position).pieces.map(|pieces| pieces - lifted.into_iter().collect());
        if let Some((side, square)) = placed {
            pieces[side.index()].insert(square);
        }
        let changed = arrange(position.rules(), pieces, Some(position.mover()), Span::default()).ok()?;
        changed.placements().nth(1).and(Some(changed))
    }
}
