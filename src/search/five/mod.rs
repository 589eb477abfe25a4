//! Five in a row: wins by fours and by threats in gomoku and renju, and renju's exact prover.

mod board;
mod by_fours;
mod guide;
mod lines;
mod ordering;
mod orders;
mod proof_numbers;
mod prospects;
mod renju;
mod threats;
mod vcf;
mod zone;

pub(super) use by_fours::{loss_by_fours, solve_by_fours, win_by_fours};
pub(super) use guide::{Defences, Guide};
pub(crate) use orders::{fours_and_fives, share_their_stones};
pub(super) use renju::RenjuGame;
pub(super) use threats::ThreatSearch;
