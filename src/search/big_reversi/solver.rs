//! Principal variation search to the end of the game.

use super::board::{Board, square};
use crate::rules::{Move, Player, Position, State};
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::table::{Table, ZOBRIST};
use crate::search::{Answer, Bounds, Score, Window};

/// With fewer empty squares, sorting moves and using the table cost more than they save.
const WORTH_SORTING: usize = 6;

/// The game must not be over.
pub(in crate::search) fn solve(
    position: &Position,
    window: Window,
    table: &Table,
    budget: &mut SearchBudget,
) -> Answer {
    let area = position.rules().size().area() as Score;
    let mut answer = Answer { bounds: Bounds { lower: -area, upper: area }, best: None, nodes: 0 };
    let nodes_before = budget.nodes();
    let mut solver = Solver { board: Board::of(position), table, area, budget };
    // Whether or not it is stopped, what it has proved stands.
    let _ = solver.root(position.mover(), window, &mut answer);
    Answer { nodes: budget.nodes() - nodes_before, ..answer }
}

struct Solver<'a> {
    board: Board,
    table: &'a Table,
    area: Score,
    budget: &'a mut SearchBudget,
}

impl Solver<'_> {
    fn root(&mut self, mover: Player, window: Window, answer: &mut Answer) -> Result<(), Stopped> {
        let Window { mut alpha, beta } = window;
        let mut moves: Vec<_> = self.sorted_moves(mover)?.into_iter().map(Some).collect();
        if moves.is_empty() {
            moves.push(None);
        }
        let mut best = -self.area;
        for (tried, index) in moves.into_iter().enumerate() {
            let score = match index {
                Some(index) => self.try_move(index, mover, alpha, beta, tried == 0)?,
                None => -self.search(mover.opponent(), -beta, -alpha, true)?,
            };
            best = best.max(score);
            if score > alpha {
                answer.best =
                    Some(index.map_or(Move::Pass, |at| Move::Place(square(self.board.empties[at]))));
                alpha = score;
                answer.bounds.lower = score;
                self.budget.show(answer.bounds);
            }
            if score >= beta {
                return Ok(());
            }
        }
        answer.bounds.upper = best;
        Ok(())
    }

    fn search(
        &mut self,
        mover: Player,
        alpha: Score,
        beta: Score,
        after_pass: bool,
    ) -> Result<Score, Stopped> {
        if alpha >= self.area || beta <= -self.area {
            return Ok(if alpha >= self.area { self.area } else { -self.area });
        }
        self.budget.count(1)?;
        let best = if self.board.empties.len() < WORTH_SORTING {
            self.best_unsorted(mover, alpha, beta)?
        } else {
            self.best_sorted(mover, alpha, beta)?
        };
        match best {
            Some(score) => Ok(score),
            None if after_pass || self.board.empties.is_empty() => Ok(self.board.final_margin(mover)),
            None => Ok(-self.search(mover.opponent(), -beta, -alpha, true)?),
        }
    }

    fn best_unsorted(
        &mut self,
        mover: Player,
        mut alpha: Score,
        beta: Score,
    ) -> Result<Option<Score>, Stopped> {
        let mut best = None;
        for index in 0..self.board.empties.len() {
            let Some(played) = self.board.play(index, mover) else { continue };
            let score = -self.search(mover.opponent(), -beta, -alpha, false)?;
            self.board.undo(played);
            (best, alpha) = (best.max(Some(score)), alpha.max(score));
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn best_sorted(&mut self, mover: Player, alpha: Score, beta: Score) -> Result<Option<Score>, Stopped> {
        let key = self.board.key ^ ZOBRIST.mover(mover);
        let mut known = self.table.get(key).unwrap_or(Bounds { lower: -self.area, upper: self.area });
        if known.settle(Window { alpha, beta }) {
            return Ok(Some(if known.lower >= beta { known.lower } else { known.upper }));
        }
        let nodes_before = self.budget.nodes();
        let mut best: Option<Score> = None;
        for index in self.sorted_moves(mover)? {
            let alpha = best.map_or(alpha, |best| best.max(alpha));
            if alpha >= beta {
                break;
            }
            best = best.max(Some(self.try_move(index, mover, alpha, beta, best.is_none())?));
        }
        let Some(score) = best else { return Ok(None) };
        if score > alpha {
            known.lower = score;
        }
        if score < beta {
            known.upper = score;
        }
        self.table.put(key, known, self.budget.nodes() - nodes_before);
        Ok(best)
    }

    /// A later move is first only shown to be no better, which is much cheaper than valuing it.
    fn try_move(
        &mut self,
        index: usize,
        mover: Player,
        alpha: Score,
        beta: Score,
        first: bool,
    ) -> Result<Score, Stopped> {
        let played = self.board.play(index, mover).expect("sorted moves are legal");
        let first_beta = if first { beta } else { alpha + 1 };
        let mut score = -self.search(mover.opponent(), -first_beta, -alpha, false)?;
        if score >= first_beta && score < beta {
            score = -self.search(mover.opponent(), -beta, -alpha, false)?;
        }
        self.board.undo(played);
        Ok(score)
    }

    /// Indexes into the empty squares, those that leave the fewest replies first.
    fn sorted_moves(&mut self, mover: Player) -> Result<Vec<usize>, Stopped> {
        let mut moves = Vec::new();
        for index in 0..self.board.empties.len() {
            let Some(played) = self.board.play(index, mover) else { continue };
            let replies = self.board.mobility(mover.opponent());
            self.board.undo(played);
            self.budget.count(1)?;
            let is_prize = !self.board.rules.is_anti() && self.board.is_corner(self.board.empties[index]);
            moves.push((2 * replies - 3 * i32::from(is_prize), index));
        }
        moves.sort_unstable();
        Ok(moves.into_iter().map(|(_, index)| index).collect())
    }
}
