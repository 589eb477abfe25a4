//! The script language: from text to a [`Program`](crate::syntax::Program), and back.

mod board;
mod claims;
mod correct;
mod explain;
mod grammar;
mod header;
mod layout;
mod lookalike;
mod moves;
mod print;
mod splitter;
mod statements;

pub(crate) use board::{Cells, arrange};
pub(crate) use claims::{check_claim_syntax, parse_claim, parse_goal};
pub(crate) use correct::{corrected, is_correctable};
pub(crate) use header::parse_rules;
pub(crate) use layout::laid_out;
pub(crate) use lookalike::lookalike_fault;
pub(crate) use print::{claim_text, goal_text, string_literal, target_text, worth_text};
pub(crate) use splitter::ScriptSplitter;
pub(crate) use statements::parse_game;
