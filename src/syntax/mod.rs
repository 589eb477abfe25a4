//! What every reader produces: one game's spanned statements.

mod claim;
mod program;
mod result;
mod statement;
mod tags;

pub(crate) use claim::{Claim, EngineClaim, Expectation, Goal, Pattern, Worth};
pub(crate) use program::Program;
pub(crate) use result::RecordedResult;
pub(crate) use statement::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, FAR_OFF, Statement, Target, coordinate,
};
pub(crate) use tags::Tags;
