//! The library's public face. Its types are opaque, so that what is behind them may change.

mod fault;
mod interpreter;
mod replay;
mod rules;
mod script;

pub use fault::Fault;
pub use interpreter::{Interpreter, Report};
pub use replay::Replay;
pub use script::{Game, Script};
