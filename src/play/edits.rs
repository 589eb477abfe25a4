//! Changes to a script's text that leave the rest of it as it was written.

use crate::interpret::Trace;
use crate::language::script::scanner;
use crate::language::{Action, Program, SpanEdit, edited, string_literal};

const MOVES_A_LINE: usize = 10;

/// Adds a move, on the last line if that ends in a bare move and has room.
pub(super) fn with_move(text: &str, program: &Program, name: &str) -> String {
    let text = text.trim_end();
    let line_start = text.rfind(['\n', '\r']).unwrap_or(0);
    let on_line = program.statements.iter().rev().take_while(|step| step.span.range().start > line_start);
    let ends_in_move = program.statements.last().is_some_and(|last| {
        last.span.range().end == text.len()
            && matches!(last.action, Action::Play(written) if written.by.is_none())
    });
    let gap = if ends_in_move && line_start > 0 && on_line.count() < MOVES_A_LINE { ' ' } else { '\n' };
    format!("{text}{gap}{name}\n")
}

/// Writes out the moves of each `auto` in the main line, so that they are searched for only once.
pub(super) fn with_autos_played(text: &str, program: &Program, trace: &Trace) -> String {
    let mut edits = Vec::new();
    for (index, auto) in program.main_line().filter(|(_, step)| matches!(step.action, Action::Auto(_))) {
        let made = trace.plies.iter().filter(|ply| ply.statement as usize == index);
        let moves: Vec<_> = made.map(|ply| ply.played).collect();
        let lines: Vec<_> = moves.chunks(MOVES_A_LINE).map(|line| program.rules.names(line, " ")).collect();
        edits.push(SpanEdit { span: auto.span, text: lines.join("\n") });
    }
    edited(text, edits)
}

pub(super) fn has_only_moves_from(text: &str, program: &Program, cut: usize) -> bool {
    let mut later = program.statements.iter().filter(|step| step.span.range().start >= cut);
    !scanner::has_comment(&text[cut..])
        && later.all(|step| matches!(step.action, Action::Play(_) | Action::Mark(_) | Action::Resign(_)))
}

/// Drops all from `cut` on, but for the tags that describe the game as a whole.
pub(super) fn cut_at(text: &str, program: &Program, cut: usize) -> String {
    let later = program.tags.iter().filter(|tag| tag.span.range().start >= cut && tag.name != "result");
    let lines = [text[..cut].trim_end()].into_iter().chain(later.map(|tag| &text[tag.span.range()]));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Turns all from `cut` on into a branch.
pub(super) fn branched_at(text: &str, cut: usize) -> String {
    let tail: String = text[cut..].trim_end().lines().flat_map(|line| ["  ", line, "\n"]).collect();
    format!("{}\nbranch {{\n{tail}}}\n", text[..cut].trim_end())
}

/// Renames the last `result` tag, if it would be checked.
pub(super) fn with_result_retired(text: &str, program: &Program) -> Option<String> {
    let result = program.result().and(program.tags.find("result"))?;
    let mut text = text.to_owned();
    text.replace_range(result.span.range(), &format!("tag original_result {}", string_literal(result.value)));
    Some(text)
}

/// Adds a branch with these `statements` on a line of its own, before the statement that begins at `offset`.
pub(super) fn with_branch_at(text: &str, offset: usize, statements: &str) -> String {
    let indent = indent_at(text, offset);
    format!("{}\n{indent}branch {{ {statements} }}\n{indent}{}", text[..offset].trim_end(), &text[offset..])
}

/// Adds `statements` at the end of a branch.
pub(super) fn with_branch_extended(text: &str, program: &Program, branch: u32, statements: &str) -> String {
    let branch = &program.branches[branch as usize];
    let start = branch.span.range().start;
    let closing = scanner::closing_brace(&text[start..]).map_or(text.len(), |at| start + at);
    let end = text[..closing].trim_end().len();
    let last = program.statements[branch.end - 1];
    let follows_a_move =
        matches!(last.action, Action::Play(_) | Action::Mark(_)) && last.span.range().end == end;
    if follows_a_move && !statements.contains("resigns") {
        format!("{} {statements}{}", &text[..end], &text[end..])
    } else {
        let indent = indent_at(text, start);
        format!("{}\n{indent}  {statements}{}", &text[..end], &text[end..])
    }
}

/// The white space that begins the line with this offset.
fn indent_at(text: &str, offset: usize) -> &str {
    let line = text[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}
