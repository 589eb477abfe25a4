//! One line of moves, and the title where it would be read back as one.

use std::fmt::Write;

use super::read_transcript;
use crate::formats::{Loss, Losses, Record};
use crate::language::{Program, Unfit};
use crate::rules::Move;

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    let mut line = moves(record)?;
    losses.all_but_main_line(record);
    for tag in record.program.tags.iter() {
        if tag.name != "title" || Some(tag.value) != record.program.title.as_deref() {
            losses.tag(tag.name);
        }
    }
    if let Some(title) = &record.program.title {
        let titled = format!("{line} {title}");
        let mut read_back = Program::new(record.rules());
        let is_kept = !title.contains(char::is_control)
            && read_transcript(&titled, &titled, &mut read_back).is_ok()
            && read_back.title.as_ref() == Some(title);
        losses.note(Loss::TitlesLikeMoves, !is_kept);
        if is_kept {
            line = titled;
        }
    }
    Ok(line + "\n")
}

pub(crate) fn moves(record: &Record) -> Result<String, Unfit> {
    let rules = record.rules();
    if rules.discs_fall() && rules.columns() > 9 {
        return Err(Unfit::TwoDigitColumns);
    }
    let mut text = String::with_capacity(128);
    for played in record.moves_without_passes() {
        let _ = match played {
            Move::Place(square) if rules.discs_fall() => write!(text, "{}", square.column() + 1),
            Move::Place(_) => write!(text, "{}", rules.name(played)),
            Move::Pass => write!(text, " pass "),
        };
    }
    match text.is_empty() {
        true if rules.discs_fall() => Err(Unfit::NoMoves),
        // An empty line would be no game at all.
        true => Ok("1.".to_owned()),
        false => Ok(text.trim_end().replace("  ", " ")),
    }
}
