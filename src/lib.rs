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
//! Each task of the command line is one call, with an example at it:
//!
//! | To | Call |
//! |---|---|
//! | read a path, a stream or text | [`Input`], [`Script::from_reader`], [`Interpreter::read`] |
//! | choose games, or cut them short | [`Selection`], [`Interpreter::stop_at_ply`], [`Interpreter::with_claim`] |
//! | stop early, or from another thread | [`Interpreter::try_for_each`], [`Interpreter::canceller`] |
//! | walk a game's branches and claims | [`Interpreter::walk`] |
//! | make a position, or index one | [`Position::from_cells`], [`Position::key`], [`Position::canonical`] |
//! | solve, or count moves | [`Interpreter::solve`], [`Interpreter::perft`] |
//! | count results, or go over a game | [`Interpreter::stats`], [`Interpreter::review`] |
//! | judge a puzzle | [`Interpreter::judge_puzzle`], [`Interpreter::reach`] |
//! | find and publish puzzles | [`Interpreter::mine`], [`Interpreter::exhibit`] |
//! | let a built-in player move | [`BuiltInPlayer`] |
//! | test your own rules | [`Interpreter::against`], [`Interpreter::hunt`] |
//! | convert | [`Interpreter::convert`] |
//! | format or update scripts | [`Rewrite::formatted`], [`Interpreter::update`] |
//! | draw | [`Replay::svg`], [`Replay::html`] |
//!
//! The default feature, `cli`, builds the command line. The library does not need it.

mod analysis;
mod api;
mod archive;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod export;
mod fault;
mod formats;
mod hunt;
mod interpret;
#[cfg(feature = "cli")]
mod lsp;
mod picture;
#[cfg(feature = "cli")]
mod play;
mod program;
mod report;
mod rules;
mod script;
mod search;
#[cfg(feature = "cli")]
mod serve;
mod text;

pub use analysis::{MineOptions, PuzzleOptions, ReviewOptions, Verdict};
pub use api::{
    BuiltInPlayer, Case, Conversion, ConversionReport, Edit, Error, Exhibit, Fault, Game, Hunt, Interpreter,
    Mined, Notice, Puzzle, Reachability, Replay, Report, Review, ReviewSummary, ReviewedMove, Rewrite,
    Script, Solution, Stats, Step, StepKind,
};
#[doc(hidden)]
pub use api::{Finding, Probe};
pub use archive::{Comparison, Duplicates, Grouping, Input, Openings, Selection, StatsRow};
pub use engine::{Declined, Implementation, Protocol};
pub use export::Output;
pub use fault::{FaultCode, Seen, Status};
pub use formats::Format;
pub use picture::DiagramOptions;
pub use program::{Goal, Mark, Note, Strategy, Value};
pub use rules::{Foul, Illegal, Move, Outcome, Player, Position, Rules, Square, Symmetry};
pub use search::Cancel;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use search::{make_connect_four_book, train_reversi};
