//! The job of `stats`: the results of many games, in groups or as a tree of openings.
//!
//! `counts` sorts each game into a row on any thread, and `table` adds the parts up. For a tree, `beginnings` keeps the
//! first moves of each game, `growth` counts the replies at each position, and `tree` has the result.

mod beginnings;
mod counts;
mod growth;
mod json;
mod page;
mod row;
mod rows;
mod table;
mod tree;
mod words;

pub use counts::Grouping;
pub(crate) use page::ReplyData;
pub use row::StatsRow;
pub use table::Stats;
pub use tree::{OpeningTree, TreeOptions, TreeRow};
