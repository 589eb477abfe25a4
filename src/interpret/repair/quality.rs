//! Chooses among exchanges that all fit a Reversi record, by how well the game is then played.
//!
//! People rarely throw discs away, so the evaluation of a real game moves little from ply to ply. This is
//! a guess. The margins were set on WTHOR 2004, to keep wrong choices under 1 in 100.

use super::search::play;
use super::{Change, Repair, Slip};
use crate::language::{Attempt, Program};
use crate::rules::{Bitboard, Player, Rules, State};
use crate::search::guess_margin;

/// Nine in ten tournament games swing by fewer discs than this, and random games by more.
const MOST_SWING: f32 = 215.0;
/// How much more a rival must swing. Moves that lie further apart are exchanged less often.
const LEAD_OVER_FARTHER: f32 = 10.0;
const LEAD_OVER_OTHERS: f32 = 20.0;

/// The index of the repair that gives a clearly better played game than any other.
pub(super) fn best_played(repairs: &[Repair], record: &Program, written: &[Attempt]) -> Option<usize> {
    let start = Bitboard::of(&record.start()).filter(|_| record.rules == Rules::REVERSI)?;
    let weigh = |repair: &Repair| match (repair.slip, &repair.change) {
        (Slip::Exchanged(later), Change::Replace(changes)) if repair.confirmed => {
            let mut moves = written.to_vec();
            changes.iter().for_each(|&(at, meant)| moves[at] = meant);
            Some((swing(start, &moves)?, later - repair.ply))
        }
        _ => None,
    };
    let weights: Vec<(f32, usize)> = repairs.iter().map(weigh).collect::<Option<_>>()?;
    let best = (0..weights.len()).min_by(|&one, &other| weights[one].0.total_cmp(&weights[other].0))?;
    let (least, nearest) = weights[best];
    let is_beaten = |&&(swing, distance): &&(f32, usize)| {
        swing - least > if distance > nearest { LEAD_OVER_FARTHER } else { LEAD_OVER_OTHERS }
    };
    (least < MOST_SWING && weights.iter().filter(is_beaten).count() + 1 == weights.len()).then_some(best)
}

/// The sum of the changes in the evaluation, in discs.
fn swing(start: Bitboard, moves: &[Attempt]) -> Option<f32> {
    let mut position = start;
    let mut margins = Vec::new();
    for &written in &moves[..moves.len() - 1] {
        position = play(&position, written)?;
        let to_move = position.passed().unwrap_or(position);
        margins.push(guess_margin(to_move) * if to_move.mover() == Player::X { 1.0 } else { -1.0 });
    }
    // The evaluation of a late position jumps about even under good play, so an early change counts for more.
    let weighted = |(ply, pair): (usize, &[f32])| (pair[0] - pair[1]).abs() * (1.6 - ply as f32 / 50.0);
    Some(margins.windows(2).enumerate().map(weighted).sum())
}
