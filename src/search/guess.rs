//! What is said of a Reversi position that there is no time to solve, and how the time is shared with the proof.

use std::time::{Duration, Instant};

use super::reversi::{USUAL_NODES, estimate_within, has_estimate};
use super::{Answer, Bounds, Estimate, Score, SearchSession, SeededRng, Strategy, estimate};
use crate::rules::{Move, Position, State};

/// About how long a proof takes at 24 empty squares, and how many times as long with each more.
const USUAL_SECONDS: f64 = 2.0;
const GROWTH: f64 = 2.2;
/// Some positions are far easier than the usual one, so a proof is out of reach only if that takes so many times
/// as long as there is.
const OUT_OF_REACH: f64 = 20.0;
/// The share of the time that goes to whichever of the proof and the estimate is less likely to be needed.
const LESSER_SHARE: f64 = 0.1;

/// Not proved, but within what has been.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    /// Only the usual game has one.
    pub margin: Option<Score>,
    pub likely_move: Move,
}

impl Guess {
    /// `found` is an estimate that has been made already.
    pub(super) fn of(position: &Position, bounds: Bounds, found: Option<Estimate>) -> Option<Guess> {
        Some(match found.or_else(|| estimate(position)) {
            Some(Estimate { margin, best }) => {
                Guess { margin: Some(margin.clamp(bounds.lower, bounds.upper)), likely_move: best }
            }
            None => Guess {
                margin: None,
                likely_move: Strategy::Strong.choose(position, &mut SeededRng::new(0))?,
            },
        })
    }
}

impl SearchSession<'_> {
    /// Tries to `prove` something, and if that is cut off spends the rest of the time on an estimate.
    pub(super) fn prove_or_estimate(
        &mut self,
        position: &Position,
        prove: impl Fn(&mut Self) -> Answer,
        is_enough: impl Fn(Bounds) -> bool,
    ) -> (Answer, Option<Estimate>) {
        let Some(time) = self.budget.time_left().filter(|_| has_estimate(position)) else {
            return (prove(self), None);
        };
        let share = if is_out_of_reach(position, time) { LESSER_SHARE } else { 1.0 - LESSER_SHARE };
        let deadline = self.budget.replace_deadline(Instant::now().checked_add(time.mul_f64(share)));
        let first = prove(self);
        self.budget.replace_deadline(deadline);
        if is_enough(first.bounds) {
            return (first, None);
        }
        let nodes_before = self.budget.nodes();
        let found = estimate_within(position, &mut self.budget);
        if self.budget.is_spent() {
            // With hardly any time, the usual estimate is better.
            return (first, found.filter(|_| self.budget.nodes() - nodes_before > USUAL_NODES));
        }
        // The estimate has looked to the end of the game, so the proof may be within reach after all.
        let second = prove(self);
        let better = if second.bounds.lower >= first.bounds.lower { second } else { first };
        (Answer { bounds: first.bounds.and(second.bounds), ..better }, found)
    }
}

fn is_out_of_reach(position: &Position, time: Duration) -> bool {
    USUAL_SECONDS * GROWTH.powi(position.empties() as i32 - 24) > OUT_OF_REACH * time.as_secs_f64()
}
