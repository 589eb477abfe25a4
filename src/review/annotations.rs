//! The marks and notes that a review adds to a game, and how those of an earlier review are known.

use super::GameReview;
use super::reviewed_ply::{Criticism, ReviewedPly, best_known_value};
use super::words::verdict;
use crate::formats::Annotation;
use crate::language::Mark;
use crate::rules::SideNames;

const TURNED_HERE: &str = " The result turned here.";

/// One for each ply.
pub(crate) fn annotations_of(review: &GameReview, sides: SideNames) -> Vec<Annotation> {
    let turning_point = review.turning_point();
    let annotation = |(ply, number): (&ReviewedPly, usize)| {
        let Some(criticism) = ply.criticism() else { return Annotation::default() };
        let note = note(ply, criticism, sides) + if turning_point == Some(number) { TURNED_HERE } else { "" };
        Annotation {
            mark: criticism.mark(),
            note: Some(note),
            better_line: ply.better_line.clone(),
            replaces_mark: false,
        }
    };
    review.plies.iter().zip(1..).map(annotation).collect()
}

/// The note on a move. [`mark_of_earlier_note`] must know each form that it has ever had.
fn note(ply: &ReviewedPly, criticism: Criticism, sides: SideNames) -> String {
    let rules = ply.position.rules();
    let best = ply.best.map(|best| rules.name(best));
    if let (Criticism::LooksWorse(loss), Some(best)) = (criticism, &best) {
        return format!("Estimate, not proved: {best} may be about {loss} discs better.");
    }
    let mut note = format!("This {}", verdict(ply, criticism, sides));
    if let Some(worth) = best_known_value(rules, ply.worth) {
        note += &format!(" ({worth})");
    }
    note.push('.');
    if let Some((best, value)) = best.zip(best_known_value(rules, ply.value)) {
        note += &format!(" Best was {best} ({value}).");
    }
    note
}

/// If a line of a note is just as a review wrote it, the mark that came with it. A file has no other sign
/// of who wrote what, and a note that a person has changed or added to is that person's.
pub(crate) fn mark_of_earlier_note(line: &str) -> Option<Option<Mark>> {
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
