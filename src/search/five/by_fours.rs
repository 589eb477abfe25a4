//! What the search for fours says of a whole position.

use super::board::{Board, Fives, Makes};
use super::ordering::{nearest_allowed, ranked};
use super::vcf::Vcf;
use super::zone::defences;
use crate::rules::{Move, Player, Position, Square, State};
use crate::search::table::Table;
use crate::search::{Answer, Bounds, Score, SearchBudget, Window, loss_in, win_in};

/// A short look has a table of its own, so that what it finds within its budget does not depend on earlier games.
const OWN_TABLE_BYTES: usize = 64 << 10;

/// A position's value when one side may win only by fours, and anything else counts as a draw. The position must
/// be unfinished.
pub(in crate::search) fn solve_by_fours(
    position: &Position,
    attacker: Player,
    window: Window,
    table: &Table,
    budget: &mut SearchBudget,
) -> Answer {
    let board = &mut Board::of(position);
    let defender = attacker.opponent();
    let nodes_before = budget.nodes();
    let (bounds, best) =
        match (position.mover() == attacker, board.fives(defender).first(), board.fives(attacker)) {
            (true, ..) => attack(board, attacker, win_in, window, table, budget),
            (_, Some(five), _) => (Bounds::exactly(0), Some(Move::Place(five))),
            (.., Fives::None) => (Bounds::exactly(0), None),
            (.., Fives::One(block)) if !board.is_foul(block, defender) => {
                let window = Window { alpha: -window.beta, beta: -window.alpha };
                let score = |moves| -loss_in(moves);
                let (bounds, _) = board
                    .with(block, defender, |board| attack(board, attacker, score, window, table, budget));
                (bounds.negated(), Some(Move::Place(block)))
            }
            (.., Fives::One(five) | Fives::Several([five, _])) => {
                (Bounds::exactly(loss_in(1)), Some(nearest_allowed(board, five, defender)))
            }
        };
    Answer { bounds, best, nodes: budget.nodes() - nodes_before }
}

/// The first move and the length of the mover's shortest win by fours, if the budget is enough to find one.
pub(in crate::search) fn win_by_fours(position: &Position, budget: &mut SearchBudget) -> Option<(Move, u16)> {
    let table = &Table::new(OWN_TABLE_BYTES);
    let (square, moves) = shortest(&mut Vcf::new(position.mover()), &mut Board::of(position), table, budget)?;
    Some((Move::Place(square), moves))
}

/// Within how many moves the opponent wins by fours whatever the mover plays, on the same terms.
pub(in crate::search) fn loss_by_fours(position: &Position, budget: &mut SearchBudget) -> Option<u16> {
    let board = &mut Board::of(position);
    let defender = position.mover();
    let attacker = defender.opponent();
    // A five would win for the defender, and a second pass would draw.
    if board.has(defender, Makes::Five) || position.passes() > 0 {
        return None;
    }
    let table = &Table::new(OWN_TABLE_BYTES);
    let mut vcf = Vcf::new(attacker);
    let (_, mut longest) = shortest(&mut vcf, board, table, budget)?;
    let zone = defences(board, &vcf.line, attacker);
    for square in ranked(board, zone, defender) {
        let (_, moves) = board.with(square, defender, |board| shortest(&mut vcf, board, table, budget))?;
        longest = longest.max(moves);
    }
    Some(longest)
}

fn shortest(
    vcf: &mut Vcf,
    board: &mut Board,
    table: &Table,
    budget: &mut SearchBudget,
) -> Option<(Square, u16)> {
    vcf.deepen(board, 1..=board.empties, &mut 0, table, budget).ok()?
}

/// `score` is what a win of some length is worth to the attacker.
fn attack(
    board: &mut Board,
    attacker: Player,
    score: impl Fn(u16) -> Score,
    window: Window,
    table: &Table,
    budget: &mut SearchBudget,
) -> (Bounds, Option<Move>) {
    let longest = board.empties.div_ceil(2) + 1;
    let last = (1..longest).find(|&moves| score(moves + 1) <= window.alpha).unwrap_or(longest);
    // Where any length will do, a short win is still found sooner by deepening.
    let first = (1..longest).find(|&moves| score(moves + 1) < window.beta).unwrap_or(1);
    let mut ruled_out = 0;
    let found = Vcf::new(attacker).deepen(board, first..=last, &mut ruled_out, table, budget).ok().flatten();
    let upper = if ruled_out >= longest { 0 } else { score(ruled_out + 1) };
    (
        Bounds { lower: found.map_or(0, |(_, moves)| score(moves)), upper },
        found.map(|(square, _)| Move::Place(square)),
    )
}
