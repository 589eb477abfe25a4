//! A good move where the game cannot be solved: a few plies of alpha-beta over a simple estimate.

use super::board::{Board, cell, square};
use crate::rules::{Move, Player, Position, Square, State};
use crate::search::budget::{SearchBudget, Stopped};

/// Puts any finished game beyond any estimate.
const DECIDED: i32 = 100_000;
const INFINITE: i32 = 2 * DECIDED;

// What each feature is worth, in legal moves.
const CORNER: i32 = 25;
const ANCHORED_EDGE: i32 = 3;
const DIAGONAL_TO_OPEN_CORNER: i32 = -10;
const BESIDE_OPEN_CORNER: i32 = -3;

/// The best move of the deepest search that fits in `work`, counted in empty squares looked at.
pub(in crate::search) fn best_within(position: &Position, work: u64) -> Move {
    let mut board = Board::of(position);
    let mover = position.mover();
    let mut budget = SearchBudget::of_nodes(work);
    let empties = board.empties.clone();
    let mut moves: Vec<usize> = (0..empties.len()).filter(|&at| board.is_legal(empties[at], mover)).collect();
    'deepening: for depth in 0..empties.len() {
        let mut alpha = -INFINITE;
        for rank in 0..moves.len() {
            let played = board.play(moves[rank], mover).expect("the move was seen to be legal");
            let Ok(reply) = search(&mut board, mover.opponent(), depth, -INFINITE, -alpha, &mut budget)
            else {
                break 'deepening;
            };
            board.undo(played);
            if -reply > alpha {
                alpha = -reply;
                moves[..=rank].rotate_right(1);
            }
        }
    }
    moves.first().map_or(Move::Pass, |&index| Move::Place(square(empties[index])))
}

fn search(
    board: &mut Board,
    mover: Player,
    depth: usize,
    mut alpha: i32,
    beta: i32,
    budget: &mut SearchBudget,
) -> Result<i32, Stopped> {
    budget.count(board.empties.len() as u64 + 1)?;
    let mobility = board.mobility(mover);
    if mobility == 0 {
        if board.mobility(mover.opponent()) > 0 {
            return Ok(-search(board, mover.opponent(), depth, -beta, -alpha, budget)?);
        }
        let margin = i32::from(board.final_margin(mover));
        return Ok(margin.signum() * DECIDED + margin);
    }
    if depth == 0 {
        let holdings = corner_holdings(board, mover) - corner_holdings(board, mover.opponent());
        let holdings = if board.rules.is_anti() { -holdings } else { holdings };
        return Ok(holdings + mobility - board.mobility(mover.opponent()));
    }
    for index in 0..board.empties.len() {
        let Some(played) = board.play(index, mover) else { continue };
        alpha = alpha.max(-search(board, mover.opponent(), depth - 1, -beta, -alpha, budget)?);
        board.undo(played);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}

/// Corners and the edge discs joined to them can never be flipped; discs next to an empty one risk it.
fn corner_holdings(board: &Board, side: Player) -> i32 {
    let bottom = board.rules.rows() - 1;
    let right = board.rules.columns() - 1;
    let owns =
        |square: Square| board.rules.size().contains(square) && board.owner(cell(square)) == Some(side);
    let corners = [(0, 0, 1, 1), (0, right, 1, -1), (bottom, 0, -1, 1), (bottom, right, -1, -1)];
    let worth = corners.map(|(row, column, down, across)| {
        let corner = Square::new(row, column);
        let run = |direction| corner.ray(direction).take_while(|&at| owns(at)).count() as i32;
        let next_to = |direction| i32::from(owns(corner.step(direction)));
        match board.owner(cell(corner)) {
            Some(owner) if owner == side => CORNER + ANCHORED_EDGE * (run((down, 0)) + run((0, across))),
            Some(_) => 0,
            None => {
                DIAGONAL_TO_OPEN_CORNER * next_to((down, across))
                    + BESIDE_OPEN_CORNER * (next_to((down, 0)) + next_to((0, across)))
            }
        }
    });
    worth.iter().sum()
}
