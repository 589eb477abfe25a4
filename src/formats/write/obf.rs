//! The position where a game stops, with the values that it claims there.

use super::{Losses, Record, Unfit};
use crate::rules::{Move, State};
use crate::syntax::{Action, Claim, Worth};

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    record.require_standard_reversi()?;
    let (program, position) = (record.program, &record.replay.position);
    losses.note("the moves that led to each position", !record.replay.plies.is_empty());
    losses.note("branches", !program.branches.is_empty());
    losses.note("titles", program.title.is_some());
    program.tags.iter().for_each(|tag| losses.tag(tag.name));
    let mut line = format!("{} {};", position.rows().collect::<String>().replace('.', "-"), position.mover());
    let first = record.replay.plies.last().map_or(0, |ply| ply.statement as usize + 1);
    let here =
        program.main_line().filter(|&(index, _)| index >= first).map_while(|(_, statement)| match statement
            .action
        {
            Action::Expect(index) => Some(Some(&program.expectations[index as usize])),
            Action::Branch(_) | Action::Show => Some(None),
            _ => None,
        });
    let mut kept = 0;
    for expectation in here.flatten().filter(|expectation| !expectation.negated) {
        if let Claim::Value { side, after: Some(target), worth: Worth::Margin(margin) } = expectation.claim
            && let Some(played) = target.resolve(position)
        {
            let margin =
                if side == Some(position.mover().opponent()) { margin.saturating_neg() } else { margin };
            let name =
                if played == Move::Pass { "PA".to_owned() } else { program.rules.name(played).to_string() };
            line += &format!(" {}:{margin:+};", name.to_ascii_uppercase());
            kept += 1;
        }
    }
    losses.note("claims other than a move's margin", kept < program.expectations.len());
    Ok(line + "\n")
}
