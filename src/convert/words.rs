//! What converting did.

use std::path::Path;

use super::converter::ConversionTally;
use crate::formats::{Format, Loss, Losses, losses_lines};
use crate::interpret::{Repair, repair_summary};
use crate::text::{counted, grouped, printable};

pub(crate) fn repaired_text(game: &str, repair: &Repair) -> String {
    let caveat = if repair.is_best_played { " (other exchanges fit too, but seem worse played)" } else { "" };
    format!("repaired {game}: {}{caveat}", repair_summary(repair))
}

pub(crate) fn dropped_text(game: &str, first: &str) -> String {
    format!("dropped {game}: the same as {first}")
}

pub(crate) fn unwritten_summary(tally: &ConversionTally, is_held_back: bool, can_skip: bool) -> String {
    if is_held_back {
        let files = counted(tally.unread, "file");
        return format!(
            "nothing was written: could not read all of {files}, and the rest may only go to a new file"
        );
    }
    let advice = match (tally.written, can_skip) {
        (0, _) => "",
        (_, true) => "; --skip-invalid writes the rest",
        (_, false) => "; select the other games to write those",
    };
    let left_out = grouped(tally.left_out());
    let games = counted(tally.games.games, "game");
    format!("nothing was written: {left_out} of {games} cannot be converted{advice}")
}

/// What was lost, if anything, and then a line of counts.
pub(crate) fn conversion_summary(tally: &ConversionTally, format: Format, file: Option<&Path>) -> String {
    let lines = losses_lines(&tally.losses, format);
    let mut summary: String = lines.iter().flat_map(|line| [printable(line), "\n".into()]).collect();
    summary += &format!("wrote {}", counted(tally.written, "game"));
    summary.extend(file.map(|file| format!(" to {}", printable(&file.to_string_lossy()))));
    for (count, done, noun) in [
        (tally.repaired, "repaired", "game"),
        (tally.repeats, "dropped", "repeat"),
        (tally.left_out() - tally.unread, "left out", "faulty game"),
        (tally.unread, "could not read all of", "file"),
    ] {
        summary.extend((count > 0).then(|| format!("; {done} {}", counted(count, noun))));
    }
    summary
}

pub(crate) fn lost_comments_text() -> String {
    losses_lines(&Losses { parts: [Loss::Comments].into(), ..Losses::default() }, Format::Script).concat()
}
