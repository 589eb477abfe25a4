//! A game that has been read: its spanned statements, claims and tags.

mod board;
mod branch;
mod claim;
mod date;
mod game;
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
pub(crate) use date::Date;
pub(crate) use game::{Contradiction, Program};
pub use note::{Mark, Note};
pub(crate) use remark::Remark;
pub(crate) use result::{Forfeit, RecordedResult};
pub(crate) use statement::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, FAR_OFF, Statement, Target, coordinate,
};
pub use strategy::Strategy;
pub(crate) use tags::{Tag, Tags};
