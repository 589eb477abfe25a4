//! What converting did.

use std::path::Path;

use super::{counted, grouped, listed, repair_summary, shortened};
use crate::archive::ConversionTally;
use crate::export::{Loss, Losses, Misuse};
use crate::formats::Format;
use crate::interpret::Repair;
use crate::text::printable;

pub(crate) fn repaired_text(game: &str, repair: &Repair) -> String {
    let caveat = if repair.is_best_played { " (other exchanges fit too, but seem worse played)" } else { "" };
    format!("repaired {game}: {}{caveat}", repair_summary(repair))
}

pub(crate) fn dropped_text(game: &str, first: &str) -> String {
    format!("dropped {game}: the same as {first}")
}

pub(crate) fn unwritten_summary(tally: &ConversionTally, is_held_back: bool) -> String {
    if is_held_back {
        let files = counted(tally.unread, "file");
        return format!(
            "nothing was written: could not read all of {files}, and the rest may only go to a new file"
        );
    }
    let advice = if tally.written > 0 { "; --skip-invalid writes the rest" } else { "" };
    let (left_out, games) = (grouped(tally.left_out()), counted(tally.games.games, "game"));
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

fn losses_lines(losses: &Losses, format: Format) -> Vec<String> {
    let is_made_up =
        |loss: &Loss| matches!(loss, Loss::MadeUpDates | Loss::MadeUpMargins | Loss::MadeUpScores);
    let texts = |wanted: &dyn Fn(&Loss) -> bool| {
        losses.parts.iter().copied().filter(wanted).map(loss_text).collect::<Vec<_>>()
    };
    let tags = lost_tags(losses);
    let mut dropped = texts(&|loss| !is_made_up(loss) && *loss != Loss::Comments);
    dropped.sort_unstable();
    dropped.splice(..0, tags.as_deref());
    let groups = [
        (format!("dropped, because {format} cannot hold them"), dropped),
        (
            "dropped, because they are neither notes nor marks".to_owned(),
            texts(&|loss| *loss == Loss::Comments),
        ),
        (format!("made up, because {format} needs them"), texts(&is_made_up)),
    ];
    let lines = groups
        .into_iter()
        .filter(|(_, parts)| !parts.is_empty())
        .map(|(heading, parts)| format!("{heading}: {}", parts.join("; ")));
    let added = losses
        .new_names
        .iter()
        .map(|(extension, names)| format!("added to the .{extension} file: {}", names.join("; ")));
    let respelt = losses.respelt.iter().map(|[name, stored]| format!("{name} is stored as {stored}"));
    lines.chain(respelt).chain(added).collect()
}

fn lost_tags(losses: &Losses) -> Option<String> {
    let names: Vec<_> = losses.tags.iter().map(|name| shortened(name)).collect();
    let noun = if names.len() == 1 { "tag" } else { "tags" };
    (!names.is_empty()).then(|| format!("the {noun} {}", listed(&names, "and")))
}

pub(crate) fn lost_comments_text() -> String {
    losses_lines(&Losses { parts: [Loss::Comments].into(), ..Losses::default() }, Format::Script).concat()
}

/// All of them in one list.
pub(super) fn lost_parts(losses: &Losses) -> String {
    let parts = losses.parts.iter().map(|&loss| loss_text(loss).to_owned());
    lost_tags(losses).into_iter().chain(parts).collect::<Vec<_>>().join("; ")
}

/// How far the theoretical scores of a WTHOR archive have come.
pub(crate) fn solving_text(
    solved: u64,
    games: u64,
    empties: u32,
    time_left: Option<std::time::Duration>,
) -> String {
    let left = match time_left.map(|time| time.as_secs() + 1) {
        Some(seconds @ ..120) => format!(", about {seconds} s left"),
        Some(seconds) => format!(", about {} minutes left", grouped(seconds / 60)),
        None => String::new(),
    };
    format!(
        "solving {} at {empties} empty squares for the theoretical score: {} done{left}",
        counted(games, "game"),
        grouped(solved)
    )
}

fn loss_text(loss: Loss) -> &'static str {
    match loss {
        Loss::BracesInNotes => "braces in notes, which become brackets",
        Loss::BracketsInTags => "square brackets in tags, which become round",
        Loss::EmptyBranches => "branches with no move",
        Loss::EmptyTags => "empty tags and titles",
        Loss::LineBreaksInNotes => "line breaks before `[` or `%` in notes",
        Loss::MadeUpDates => "the other games' year for undated games",
        Loss::MadeUpMargins => "a resignation for unfinished games that only name their winner",
        Loss::MadeUpScores => "scores that add up to 64 for unfinished games, with the recorded winner",
        Loss::Notes => "notes and marks",
        Loss::TimesOfDay => "times of day",
        Loss::BranchTitles => "titles of branches",
        Loss::Branches => "branches",
        Loss::Claims => "claims",
        Loss::ClaimsButMargins => "claims other than a margin",
        Loss::Comments => "comments and annotations such as `#` lines, times, evaluations and labels",
        Loss::DatesButYear => "dates but for the year",
        Loss::EndsOfNames => "the ends of long names",
        Loss::LastPass => "a pass as the last move",
        Loss::LettersButLatin1 => "letters outside Latin-1",
        Loss::LineBreaksInTags => "line breaks in tags",
        Loss::MixedDepths => "theoretical scores, as they are not all for the file's one depth",
        Loss::MixedYears => "dates, as the games are not all of one year",
        Loss::Moves => "the moves that led to each position",
        Loss::OtherTags => "other tags",
        Loss::Resignations => "resignations, but as a result",
        Loss::Spellings => "other spellings of a name that the file already has",
        Loss::UnknownParts => "repeated tags, unknown properties or other text that is passed over",
        Loss::Titles => "titles",
        Loss::TitlesLikeMoves => "titles that would be read as moves",
        Loss::TrailingBranches => "branches after a line's last move",
    }
}

pub(crate) fn misuse_text(misuse: Misuse) -> String {
    let text = match misuse {
        Misuse::ReadOnlyFormat(format) => return format!("{format} files can be read but not written"),
        Misuse::ClaimsOutsideScript => "--with-claims needs --to script",
        Misuse::Zip => "zip files can be read but not written; end the name in .gz to compress",
        Misuse::WthorWithoutFile => "WTHOR is three files, so it needs -o NAME.wtb",
        Misuse::SharedNames => {
            "that name would replace the name files that other years share; choose another"
        }
        Misuse::NameFileExtension => "that is the extension of a name file; use -o NAME.wtb",
    };
    text.to_owned()
}
