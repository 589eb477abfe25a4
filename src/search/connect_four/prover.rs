//! Null-window alpha-beta. A win scores one more than the cells that it leaves empty, so a score
//! belongs to its position alone and can be shared between searches.

use super::Table;
use super::board::{Board, Shape};
use super::children::Children;
use super::outcomes::{BOOK_EMPTIES, Outcomes};
use super::table::{Limit, Slot};
use crate::rules::kernel::{Kernel, with_fastest_kernel};
use crate::rules::{Move, Position};
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::deepening::Prover;

/// With fewer empty cells than these, searching costs less than asking the table about a position,
/// or about all its children.
const TABLE_EMPTIES: i32 = 8;
const CHILD_PROBE_EMPTIES: i32 = 15;

pub(in crate::search) struct ConnectFour<'a> {
    shape: Shape,
    root: Board,
    empties: i32,
    table: &'a Table,
    outcomes: Option<&'static Outcomes>,
}

impl<'a> ConnectFour<'a> {
    /// `None` unless the game fits the bitboard. The table is asked for only if it does.
    pub fn new(position: &Position, table: impl FnOnce() -> &'a Table) -> Option<ConnectFour<'a>> {
        let shape = Shape::of(position)?;
        let root = Board::of(position, &shape);
        let empties = position.empty_squares().len() as i32;
        Some(ConnectFour { shape, root, empties, table: table(), outcomes: None })
    }

    /// Lets it read the book of outcomes, if that is about this game.
    pub fn with_book(self, position: &Position) -> ConnectFour<'a> {
        ConnectFour { outcomes: Outcomes::for_position(position), ..self }
    }

    fn first_move_worth(&self, target: i32, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        let wins = self.root.wins_at_once(&self.shape);
        if wins != 0 {
            return Ok(Some(Move::Place(self.shape.square(wins))));
        }
        if let Some((score, best)) = self.look_up(self.root, target) {
            return Ok((score >= target).then(|| Move::Place(self.shape.square(best))));
        }
        for child in Children::of(self.root, self.root.safe_moves(&self.shape), &self.shape) {
            let score = with_fastest_kernel!(|kernel| self.search(
                kernel,
                child,
                self.empties - 1,
                1 - target,
                budget
            ));
            if -score? >= target {
                return Ok(Some(Move::Place(self.shape.square(child.filled ^ self.root.filled))));
            }
        }
        Ok(None)
    }

    /// A floor or a ceiling that answers for `target`, and the cell to play, if the book has one.
    #[cold]
    fn look_up(&self, board: Board, target: i32) -> Option<(i32, u64)> {
        let (outcome, best) = self.outcomes?.get(board, &self.shape)?;
        // The book does not say how long a win or a loss takes. The slowest win from here leaves one cell empty.
        let score = if outcome > 0 { 2 } else { outcome };
        let answers = if score >= target { score >= 0 } else { score <= 0 };
        answers.then_some((score, best))
    }

    #[inline]
    fn place(&self, board: Board) -> Slot<'a> {
        self.table.place(board.key(&self.shape), self.shape.size.rows)
    }

    /// A floor for the score if that reaches `target`, else a ceiling. The mover has no win at once.
    fn search(
        &self,
        kernel: impl Kernel,
        board: Board,
        empties: i32,
        target: i32,
        budget: &mut SearchBudget,
    ) -> Result<i32, Stopped> {
        kernel.enter(
            #[inline(always)]
            || {
                budget.count(1)?;
                let moves = board.safe_moves(&self.shape);
                if moves == 0 {
                    return Ok((1 - empties).min(0));
                }
                let floor = (3 - empties).min(0);
                let ceiling = (empties - 2).max(0);
                if floor >= target {
                    return Ok(floor);
                }
                if ceiling < target {
                    return Ok(ceiling);
                }
                if empties == BOOK_EMPTIES
                    && let Some((score, _)) = self.look_up(board, target)
                {
                    return Ok(score);
                }
                if moves & (moves - 1) == 0 {
                    return Ok(-self.search(
                        kernel,
                        board.played(moves, &self.shape),
                        empties - 1,
                        1 - target,
                        budget,
                    )?);
                }

                // The table's answers come from main memory, so other work is done while they are on the way.
                let place = (empties >= TABLE_EMPTIES).then(|| self.place(board));
                if let Some(place) = &place {
                    place.prefetch();
                }
                let children = Children::of(board, moves, &self.shape);
                let boards = children.boards();
                for child in boards {
                    if let Some(ceiling) = child.ceiling_if_followed(&self.shape)
                        && -ceiling >= target
                    {
                        return Ok(-ceiling);
                    }
                }
                if empties > TABLE_EMPTIES {
                    for &child in boards {
                        self.place(child).prefetch();
                    }
                }
                match place.as_ref().and_then(Slot::get) {
                    Some(Limit::AtLeast(floor)) if floor >= target => return Ok(floor),
                    Some(Limit::AtMost(ceiling)) if ceiling < target => return Ok(ceiling),
                    _ => {}
                }
                if empties >= CHILD_PROBE_EMPTIES {
                    for &child in boards {
                        if let Some(Limit::AtMost(ceiling)) = self.place(child).get()
                            && -ceiling >= target
                        {
                            return Ok(-ceiling);
                        }
                    }
                }

                let nodes_before = budget.nodes();
                let mut best = floor;
                for child in children {
                    best = best.max(-self.search(kernel, child, empties - 1, 1 - target, budget)?);
                    if best >= target {
                        break;
                    }
                }
                let limit = if best >= target { Limit::AtLeast(best) } else { Limit::AtMost(best) };
                if let Some(place) = place {
                    place.put(limit, budget.nodes() - nodes_before);
                }
                Ok(best)
            },
        )
    }
}

impl Prover for ConnectFour<'_> {
    fn win_within(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        self.first_move_worth(self.empties + 2 - 2 * i32::from(moves), budget)
    }

    fn defence_for(&mut self, moves: u16, budget: &mut SearchBudget) -> Result<Option<Move>, Stopped> {
        if moves > 0 {
            return self.first_move_worth(2 * i32::from(moves) - self.empties, budget);
        }
        let playable = self.root.playable(&self.shape);
        let choices = [self.root.wins_at_once(&self.shape), playable & self.root.dangers, playable];
        Ok(choices.into_iter().find(|&cells| cells != 0).map(|cells| Move::Place(self.shape.square(cells))))
    }

    fn horizon_for_outcome(&self) -> Option<u16> {
        // The book answers at once. Without it, a look for a short win often spares the whole proof.
        Some(if self.outcomes.is_some() { 0 } else { 7 })
    }

    fn next_horizon(&self, horizon: u16, last: u16) -> u16 {
        horizon + (last - horizon).div_ceil(2).min(4)
    }
}
