//! An interpreter for a small language of board-game moves.
//!
//! Parse a [`Script`], run its games with an [`Interpreter`], and look at every [`Position`]:
//!
//! ```
//! use plyscript::{Illegal, Interpreter, Script};
//!
//! let script = Script::parse("game reversi 8; X 2,3; O 2,2; X 2,2")?;
//! let replay = Interpreter::new().replay(&script.games()[0]);
//! assert_eq!(replay.positions().count(), 3);
//! assert_eq!(replay.faults()[0].illegal(), Some(Illegal::Occupied));
//! assert_eq!(replay.faults()[0].column(), Some(31));
//! # Ok::<(), plyscript::Fault>(())
//! ```
//!
//! Run a folder of scenarios in a test:
//!
//! ```
//! let report = plyscript::Interpreter::new().check("games/examples");
//! assert!(report.passed(), "{report}");
//! ```
//!
//! Stream an archive of any size and [`Format`]:
//!
//! ```no_run
//! plyscript::Interpreter::new().for_each("WTH_2005.wtb", |game| match game {
//!     Ok((game, replay)) => println!("{:?}: {:?}", game.tag("black"), replay.position().outcome()),
//!     Err(fault) => eprintln!("{fault}"),
//! });
//! ```
//!
//! Or play by the [`Rules`] alone:
//!
//! ```
//! use plyscript::{Move, Player, Rules};
//!
//! let rules: Rules = "reversi 6".parse()?;
//! let c2 = rules.square("c2").ok_or("off the board")?;
//! let position = rules.start().play(Move::Place(c2))?;
//! assert_eq!((position.count(Player::X), position.turn()), (4, Some(Player::O)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature, `cli`, builds the command line. The library does not need it.

// Without the command line, what only its commands call has no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod fault;
mod formats;
mod interpret;
#[cfg(feature = "cli")]
mod play;
mod puzzle;
mod render;
mod repair;
mod report;
mod rules;
mod runner;
mod sameness;
mod script;
mod search;
#[cfg(feature = "cli")]
mod serve;
mod source;
mod syntax;

pub use api::{Fault, Game, Interpreter, Replay, Report, Script};
pub use fault::{FaultCode, Status};
pub use formats::Format;
pub use rules::{Illegal, Move, Outcome, Player, Position, Rules, Square};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use search::train_reversi;
#[doc(hidden)]
pub use search::{Finding, Probe};
