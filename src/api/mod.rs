//! The library's public face, which the commands use too. Its types are opaque, so that what is behind
//! them may change.

mod against;
mod check;
mod convert;
#[cfg(feature = "cli")]
mod destination;
mod error;
mod fault;
mod game;
mod in_place;
mod interpreter;
mod mine;
mod notice;
mod parse;
mod player;
mod probe;
mod publish;
mod puzzle;
mod replay;
mod review;
mod rewrite;
mod script;
mod solve;
mod stats;
mod stream;
mod walk;

pub use against::Hunt;
pub use check::Report;
pub use convert::{Conversion, ConversionReport};
#[cfg(feature = "cli")]
pub(crate) use destination::Destination;
pub use error::Error;
pub use fault::{Edit, Fault};
pub use game::Game;
pub use interpreter::Interpreter;
pub use mine::Mined;
pub use notice::Notice;
pub use player::BuiltInPlayer;
pub use probe::{Finding, Probe};
pub use publish::Exhibit;
pub use puzzle::{Puzzle, Reachability};
pub use replay::{Case, Replay};
pub use review::{Review, ReviewSummary, ReviewedMove};
pub use rewrite::Rewrite;
pub use script::Script;
pub use solve::Solution;
pub use stats::Stats;
pub(crate) use stream::Visit;
pub use walk::{Step, StepKind};
