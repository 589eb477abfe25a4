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
//! | work on a large archive on all threads | [`Interpreter::scan`], [`GameReport`] |
//! | walk a game's branches and claims | [`Interpreter::walk`] |
//! | make a position, or index one | [`Position::from_cells`], [`Position::key`], [`Position::canonical`] |
//! | solve, or count moves | [`Interpreter::solve`], [`Interpreter::perft`] |
//! | show how a position is won | [`Interpreter::solve_game`], [`SolutionTree`] |
//! | count results, or go over a game | [`Interpreter::stats`], [`Interpreter::opening_tree`], [`Interpreter::review`] |
//! | judge a puzzle | [`Interpreter::judge_puzzle`], [`Interpreter::reach`] |
//! | find and publish puzzles | [`Interpreter::mine`], [`Interpreter::exhibit`] |
//! | play, or let a built-in player move | [`Interpreter::play`], [`Page`], [`BuiltInPlayer`] |
//! | test your own rules | [`Interpreter::against`], [`Interpreter::hunt`] |
//! | make arrays to train a model on | [`Interpreter::batches`], [`Interpreter::random_games`], [`Interpreter::solve_many`] |
//! | convert | [`Interpreter::convert`] |
//! | format or update scripts | [`Rewrite::formatted`], [`Interpreter::update`] |
//! | draw | [`Replay::svg`], [`Replay::html`], [`ReplayPage`] |
//! | serve an editor | [`editor`] |
//!
//! The default feature, `cli`, builds the command line. The library does not need it.

mod archive;
mod arrays;
mod check;
mod convert;
pub mod editor;
mod engine;
mod formats;
mod game;
mod hunt;
mod interpret;
mod interpreter;
mod language;
mod picture;
mod play;
mod puzzle;
mod review;
mod rewrite;
mod rules;
mod search;
mod solve;
mod stats;
mod text;

pub use archive::{Comparison, Input, Openings, Selection, Tally};
pub use arrays::{BatchOptions, GameBatch, PlyArrays, RandomGames};
pub use check::{JunitCase, JunitReport, Report};
pub use convert::{Conversion, ConversionReport, Destination, Duplicates};
pub use engine::{Declined, Implementation, Protocol};
pub use formats::{Format, Output};
pub use game::{Case, Edit, Fault, Finding, Game, GameReport, GameRun, Replay, write_json};
pub use hunt::{Hunt, HuntOptions, ScenarioFile};
pub use interpreter::{
    Error, ErrorKind, Interpreter, Notice, OutputFile, Script, Step, StepKind, Visit, abandon_work,
};
pub use language::{FaultCode, Mark, Note, Seen, Status};
pub use picture::{DiagramOptions, ReplayPage};
pub use play::{
    AnalysisRequest, ArchiveRequest, Archives, BuiltInPlayer, LiveGame, Look, Page, PageRequest, PlayOptions,
    Seat, Terminal, Typed,
};
pub use puzzle::{
    Exhibit, Mend, MineOptions, Mined, Puzzle, PuzzleOptions, PuzzleSet, PuzzleSummary, Reachability,
    SetEntry, SetOptions,
};
pub use review::{AnnotatedGames, Review, ReviewOptions, ReviewSummary, ReviewedMove};
pub use rewrite::{Corrections, Rewrite};
pub use rules::{Foul, Illegal, Move, Outcome, Player, Position, Rules, Square, Symmetry};
pub use search::{Cancel, Goal, SolutionTree, Strategy, TreeMove, Value, Verdict};

pub use solve::{Solution, SolveOptions};
pub use stats::{Grouping, OpeningTree, Stats, StatsRow, TreeOptions, TreeRow};

/// The library's own ways with words, for a program whose messages should read the same.
pub mod wording {
    pub use crate::text::{counted, grouped, printable, reason};
}
