//! Games and positions as flat arrays of numbers, for those who train models on them.
//!
//! - `numbers` says how a move, a side and a value are written.
//! - `reading` turns an input into a `GameBatch`, and `plies` spreads that out into a row for each ply.
//! - `random`, `legality` and `values` each work on many rows at once, which `parallel` shares between threads.
//! - `stepping` has the little that their inner loops need from a position.
//!
//! The large arrays are the caller's, so that another language can have them filled in place.

mod batch;
mod legality;
mod numbers;
mod parallel;
mod plies;
mod random;
mod reading;
mod stepping;
#[cfg(test)]
mod tests;
mod values;

pub use batch::GameBatch;
pub use plies::PlyArrays;
pub use random::RandomGames;
pub use reading::BatchOptions;
