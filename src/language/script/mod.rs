//! The script language: from text to a [`Program`](crate::language::Program), and back.

mod board;
mod claims;
mod correct;
mod explain;
mod grammar;
mod header;
mod layout;
mod moves;
mod phrases;
mod printer;
mod recover;
pub(crate) mod scanner;
mod statements;
pub(crate) mod unfinished;

pub(crate) use claims::{
    check_claim_syntax, claim_text, expectation_text, parse_claim, parse_goal, unsuited,
};
pub(crate) use correct::{claim_edits, edited};
pub(crate) use grammar::Rule;
pub(crate) use header::parse_rules;
pub(crate) use layout::laid_out;
pub(crate) use moves::parse_move;
pub(crate) use phrases::{string_literal, target_text};
pub(crate) use printer::{print_program, print_statements};
pub(crate) use scanner::{Region, Scanner, parts_in};
pub(crate) use statements::{parse_game, parse_statements};
pub(crate) use unfinished::{braces, can_follow, keywords, parse_leniently};
