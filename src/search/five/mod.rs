//! Five in a row: wins by fours and by threats in gomoku and renju, and renju's exact prover.

mod board;
mod by_fours;
mod lines;
mod ordering;
mod proof_numbers;
mod renju;
mod threats;
mod vcf;
mod zone;

pub(super) use by_fours::solve_by_fours;
pub(super) use renju::RenjuGame;
pub(super) use threats::ThreatSearch;
