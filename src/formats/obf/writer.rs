//! The position where a game stops, with the values that it claims there.

use crate::formats::{Loss, Losses, Record};
use crate::language::{Action, Claim, Unfit};
use crate::rules::{Move, State};
use crate::search::Value;

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    record.require_standard_reversi()?;
    let program = record.program;
    let position = &record.trace.position;
    losses.note(Loss::Moves, !record.trace.plies.is_empty());
    losses.note(Loss::Branches, !program.branches.is_empty());
    losses.note(Loss::Notes, record.has_notes());
    losses.note(Loss::Labels, record.has_labels());
    losses.note(Loss::Titles, program.title.is_some());
    program.tags.iter().for_each(|tag| losses.tag(tag.name));
    let mut line = format!("{} {};", position.rows().collect::<String>().replace('.', "-"), position.mover());
    let first = record.trace.plies.last().map_or(0, |ply| ply.statement as usize + 1);
    let here =
        program.main_line().filter(|&(index, _)| index >= first).map_while(|(_, statement)| match statement
            .action
        {
            Action::Expect(index) => Some(Some(&program.expectations[index as usize])),
            Action::Branch(_) | Action::Show | Action::Mark(_) | Action::Note(_) | Action::Label(..) => {
                Some(None)
            }
            _ => None,
        });
    let mut kept = 0;
    for expectation in here.flatten().filter(|expectation| !expectation.negated) {
        let Claim::Value { side, after, value: Value::Margin(margin) } = expectation.claim else { continue };
        let margin = if side == Some(position.mover().opponent()) { margin.saturating_neg() } else { margin };
        let name = match after.map(|target| target.resolve(position)) {
            None => String::new(),
            Some(None) => continue,
            Some(Some(Move::Pass)) => "PA:".to_owned(),
            Some(Some(played)) => format!("{}:", program.rules.name(played)).to_ascii_uppercase(),
        };
        line += &format!(" {name}{margin:+};");
        kept += 1;
    }
    losses.note(Loss::ClaimsButMargins, kept < program.expectations.len());
    Ok(line + "\n")
}
