//! The language of games: what a game is once it has been read, how a script spells it, and what can be wrong.
//!
//! - `program` has `Program`, the flat list of statements that every format is read into.
//! - `script` parses text into a program with pest, and prints a program as a script.
//! - `fault` has each kind of fault as data, with its words beside it.

mod fault;
mod program;
pub(crate) mod script;

pub(crate) use fault::{
    Advice, Audience, BadAnswer, Breakdown, ClaimFlaw, Description, Dialogue, Disagreement, Disagreements,
    EngineEvidence, Evidence, Exchange, FileFlaw, Foreign, IllegalMove, Known, Mistyped, MoveHint,
    NAME_THE_ENCODING, PlayedLine, Problem, ProtocolLimit, RawFault, Reaction, ReadError, RecordFlaw,
    Refusal, RenLibFlaw, SearchEvidence, SortedMoves, SpanEdit, Support, TagFlaw, TagFlawKind, Unfit,
    UnmetClaim, Untried, ValueProof, WthorFlaw, describe,
};
pub use fault::{FaultCode, Seen, Status};
pub(crate) use program::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, BoardFlaw, Branch, BranchKind, Cells, Claim, Contradiction,
    Date, Digest, EVENT_LETTERS, EngineClaim, Expectation, FAR_OFF, Forfeit, GameResult, Name, NameIndex,
    PLAYER_LETTERS, Pattern, Program, RecordedResult, Remark, Statement, Tag, Tags, Target, WrittenDate,
    Xfail, arrange, as_stored, claims_a_puzzle, coordinate, digest, is_unknown, puzzle_claims,
    stated_solution, words_of,
};
pub use program::{Mark, Note};
pub(crate) use script::{
    Region, Scanner, braces, can_follow, check_claim_syntax, claim_edits, edited, expectation_text, keywords,
    laid_out, parse_claim, parse_game, parse_goal, parse_leniently, parse_move, parse_rules,
    parse_statements, parts_in, print_program, print_statements, string_literal, target_text, unsuited,
};
