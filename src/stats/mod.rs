//! The job of `stats`: the results of many games, in groups.
//!
//! `counts` sorts each game into a row on any thread, and `table` adds the parts up.

mod counts;
mod json;
mod openings;
mod table;
mod words;

pub use counts::{Grouping, StatsRow};
pub use openings::Openings;
pub use table::Stats;
