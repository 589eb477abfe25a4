//! A game that has been read: its spanned statements, claims and tags.

mod board;
mod branch;
mod claim;
mod date;
mod game;
mod komi;
mod name;
mod note;
mod remark;
mod result;
mod statement;
mod strategy;
mod tags;

pub(crate) use board::{BoardError, BoardFlaw, Cells, Pattern, arrange};
pub(crate) use branch::{Branch, BranchKind, Xfail};
pub(crate) use claim::{Claim, EngineClaim, Expectation, ValueSpan};
pub use claim::{Goal, Value};
pub(crate) use date::{Date, WrittenDate};
pub(crate) use game::{Contradiction, Program};
pub(crate) use komi::Komi;
pub(crate) use name::{EVENT_LETTERS, Name, NameIndex, PLAYER_LETTERS, as_stored, words_of};
pub use note::{Mark, Note};
pub(crate) use remark::Remark;
pub(crate) use result::{Forfeit, GameResult, RecordedResult};
pub(crate) use statement::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, FAR_OFF, Statement, Target, coordinate,
};
pub use strategy::Strategy;
pub(crate) use tags::{Tag, Tags, is_unknown};
