//! The marks and notes that a review adds to a game, and how those of an earlier review are known.

use super::reviewed_ply::{Criticism, ReviewedPly, best_known_value};
use super::words::verdict;
use crate::language::Mark;
use crate::rules::SideNames;

const TURNED_HERE: &str = " The result turned here.";
const SEE_VARIATION: &str = " See the variation.";

/// The note on a move, unless nothing can be said against it. `has_variation` means that a person has already
/// written a branch with the best move.
pub(super) fn note_on(ply: &ReviewedPly, is_the_turn: bool, has_variation: bool) -> Option<String> {
    let mut note = note(ply, ply.criticism()?);
    note.extend(is_the_turn.then_some(TURNED_HERE));
    note.extend(has_variation.then_some(SEE_VARIATION));
    Some(note)
}

/// A line of a note that is just as a review wrote it. A file has no other sign of who wrote what, and a note that
/// a person has changed or added to is that person's.
pub(super) struct EarlierNote<'a> {
    /// The mark that came with it.
    pub mark: Option<Mark>,
    /// The first move of the branch that the review may have added.
    pub added_line: Option<&'a str>,
}

impl EarlierNote<'_> {
    pub fn read(line: &str) -> Option<EarlierNote<'_>> {
        let without_pointer = line.strip_suffix(SEE_VARIATION);
        let best = line.split_once(" Best was ").and_then(|(_, rest)| rest.split(' ').next());
        let mark = mark_of_earlier_note(without_pointer.unwrap_or(line))?;
        Some(EarlierNote { mark, added_line: best.filter(|_| without_pointer.is_none()) })
    }
}

/// The note on a move. [`mark_of_earlier_note`] must know each form that it has ever had.
fn note(ply: &ReviewedPly, criticism: Criticism) -> String {
    let rules = ply.position.rules();
    let best = ply.best.map(|best| rules.name(best));
    if let (Criticism::LooksWorse(loss), Some(best)) = (criticism, &best) {
        return format!("Estimate, not proved: {best} may be about {loss} discs better.");
    }
    let mut note = format!("This {}", verdict(ply, criticism, SideNames::LETTERS));
    if let Some(worth) = best_known_value(rules, ply.worth) {
        note += &format!(" ({worth})");
    }
    note.push('.');
    if let Some((best, value)) = best.zip(best_known_value(rules, ply.value)) {
        note += &format!(" Best was {best} ({value}).");
    }
    note
}

/// If a line has the form of a review's note, the mark that goes with it.
fn mark_of_earlier_note(line: &str) -> Option<Option<Mark>> {
    let line = line.strip_suffix(TURNED_HERE).unwrap_or(line);
    // What varies becomes `#`: a value in brackets, and any word with a digit, an outcome or a side.
    let outside_brackets = line.split(" (").map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    let bare: String = outside_brackets.collect();
    let is_variable = |word: &str| {
        word.contains(|digit: char| digit.is_ascii_digit())
            || ["win", "draw", "loss", "pass", "X", "O"].contains(&word)
    };
    let words = bare.split([' ', '.']).filter(|word| !word.is_empty());
    let shape = words.map(|word| if is_variable(word) { "#" } else { word }).collect::<Vec<_>>().join(" ");
    match shape.strip_suffix(" Best was #").unwrap_or(&shape) {
        "Estimate, not proved: # may be about # discs better" => Some(Some(Mark::Dubious)),
        _ if !has_only_values_in_brackets(line) => None,
        "This turns a # into a #" | "This gives away a #" | "This gives away at least a #" => {
            Some(Some(Mark::Blunder))
        }
        "This loses # disc" | "This loses # discs" => Some(Some(Mark::Mistake)),
        "This misses a proved #" | "This misses a proved # in #" => Some(Some(Mark::Dubious)),
        "This is not proved to keep the #" | "This leaves # a proved #" => Some(None),
        _ => None,
    }
}

/// Whether it has brackets, and each pair holds something like `+4` or `win in 3`.
fn has_only_values_in_brackets(line: &str) -> bool {
    let is_of_a_value =
        |word: &str| word.parse::<i32>().is_ok() || ["win", "draw", "loss", "in"].contains(&word);
    let holds_a_value =
        |part: &str| part.split_once(')').is_some_and(|(value, _)| value.split(' ').all(is_of_a_value));
    line.contains(" (") && line.split(" (").skip(1).all(holds_a_value)
}
