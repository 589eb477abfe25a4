//! A game that has been read: its spanned statements, claims and tags.

mod board;
mod branch;
mod builder;
mod claim;
mod date;
mod game;
mod name;
mod note;
mod puzzle;
mod remark;
mod result;
mod statement;
mod tags;
mod turned;

pub(crate) use board::{BoardError, BoardFlaw, Cells, Pattern, arrange};
pub(crate) use branch::{Branch, BranchKind, Xfail};
pub(crate) use claim::{Claim, EngineClaim, Expectation, ValueSpan};
pub(crate) use date::{Date, WrittenDate};
pub(crate) use game::{Contradiction, Program};
pub(crate) use name::{Digest, EVENT_LETTERS, Name, NameIndex, PLAYER_LETTERS, as_stored, digest, words_of};
pub use note::{Mark, Note};
pub(crate) use puzzle::{claims_a_puzzle, puzzle_claims, stated_solution};
pub(crate) use remark::Remark;
pub(crate) use result::{Forfeit, GameResult, RecordedResult};
pub(crate) use statement::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, FAR_OFF, Statement, Target, coordinate,
};
pub(crate) use tags::{Tag, Tags, is_unknown};
