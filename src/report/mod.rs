//! All the words: what the layers above have found, for people and for programs.

mod board;
mod caption;
mod conversion;
mod diagnostic;
mod diff;
mod excerpt;
mod failure;
mod fault;
mod hunt;
pub(crate) mod json;
pub(crate) mod junit;
mod listing;
mod located;
mod narration;
mod publishing;
mod puzzle;
mod remark;
mod repair;
mod review;
mod search;
mod selection;
mod solution;
mod stats;
mod summary;
mod table;
mod tally;
mod words;

pub(crate) use board::{TextBoard, standing};
pub(crate) use caption::{
    SideNames, disc_counts, end_of_record, headings, recorded_result, side_name, state_of_play,
};
pub(crate) use conversion::{
    conversion_summary, dropped_text, misuse_text, repaired_text, unwritten_summary,
};
pub(crate) use conversion::{lost_comments_text, solving_text};
pub(crate) use diagnostic::{Diagnostic, Painter};
pub(crate) use diff::diff;
pub(crate) use failure::refusal_of_action;
pub(crate) use failure::{CANCELLED, NO_SUCH_GRADE, RewriteKind, rewrite_failure, write_failure};
pub(crate) use fault::read_error_text;
pub(crate) use fault::{Description, describe};
pub(crate) use hunt::{HUNT_TITLE, hunt_summary};
pub(crate) use located::{FaultReport, full_name, one_line};
pub(crate) use narration::Narration;
pub(crate) use publishing::{mining_summary, puzzle_outcome, puzzle_task, unfit_puzzle, wrong_try};
pub(crate) use puzzle::{puzzle_remarks, puzzle_text};
pub(crate) use remark::{located_remark, remark_text};
pub(crate) use repair::{repair_advice, repair_label, repair_summary};
pub(crate) use review::conclusion;
pub(crate) use review::{
    annotations, mark_of_earlier_note, players_table, review_text, unreviewed_variations,
};
pub(crate) use search::{
    bounds_clause, goal_clause, goal_words, goal_words_given, move_list, obstacle_clause,
};
pub(crate) use selection::nothing_selected;
pub(crate) use solution::progress_text;
pub(crate) use solution::{line_text, section, solution_text};
pub(crate) use stats::{stats_summary, stats_table};
pub(crate) use summary::{
    fmt_summary, game_heading, listing_lines, listing_summary, puzzle_summary, status_lines, update_summary,
};
pub(crate) use words::{counted, grouped, listed, quoted, reason, shortened};
