//! Any line game: every size and length, with `exact` or with falling discs.

mod board;
mod candidates;
mod lanes;
mod prover;

pub(crate) use candidates::ranked_moves;
pub(super) use prover::LineGame;
