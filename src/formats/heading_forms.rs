//! The forms that one line of a heading takes. A line that only resembles one is unclear, and is never guessed at.

use std::ops::Range;

use super::moves::digits;
use crate::rules::Player;
use crate::text::{Span, is_digits};

/// Tags, whose values are slices of the line.
pub(super) type Parts<'a> = Vec<(&'static str, &'a str)>;

/// The words that may stand before a colon, and the tags that they give.
const LABELS: [(&str, &str); 16] = [
    ("black", "black"),
    ("white", "white"),
    ("score", "result"),
    ("result", "result"),
    ("event", "event"),
    ("tournament", "event"),
    ("date", "date"),
    ("round", "round"),
    ("table", "table"),
    ("board", "table"),
    ("game", "table"),
    ("site", "site"),
    ("place", "site"),
    ("komi", "komi"),
    ("title", "title"),
    ("opening", "opening"),
];

/// What stands between two names. A dash may be in any sentence, so it needs a score beside it.
const VERSUS: [&str; 4] = ["v", "v.", "vs", "vs."];
const DASHES: [&str; 3] = ["-", "–", "—"];

/// The words that a name with capitals may have in small letters. Any other is taken for a remark.
const PARTICLES: [&str; 22] = [
    "af", "al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "ibn", "la",
    "le", "ten", "ter", "van", "von", "y",
];

/// The line has the look of a heading, but no one meaning.
pub(super) struct Unclear;

/// `None` if the line is no heading.
pub(super) fn parts_of(line: &str) -> Option<Result<Parts<'_>, Unclear>> {
    let mut parts = Vec::new();
    let mut rest = line;
    while let Some((part, after)) = leading_number(rest) {
        parts.push(part);
        rest = after;
    }
    let more = match labelled(rest) {
        Some(more) => Some(more),
        None if rest.is_empty() => return (!parts.is_empty()).then_some(Ok(parts)),
        // A remark such as `(final)` says no more than the number does.
        None if !parts.is_empty() && rest.starts_with('(') && in_brackets(rest).is_some() => Some(Vec::new()),
        None if looks_like_a_pairing(rest) => pairing(rest),
        None => return None,
    };
    Some(more.ok_or(Unclear).map(|more| [parts, more].concat()))
}

/// `Round 2`, `Table: 1` or `3.`, and what follows it.
fn leading_number(line: &str) -> Option<((&'static str, &str), &str)> {
    let (word, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic())?);
    let rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ':');
    let (number, rest) = rest.split_at(digits(rest.as_bytes()));
    let after_stop = rest.strip_prefix(['.', ')', ':', ',']);
    let tag = if word.is_empty() { after_stop.and(Some("table")) } else { tag_of_label(word) };
    let after = after_stop.unwrap_or(rest);
    let ends_a_word = after.is_empty() || after.starts_with(char::is_whitespace);
    let after = after.trim_start_matches(|mark: char| mark.is_whitespace() || "-–—|".contains(mark));
    (matches!(tag?, "round" | "table") && !number.is_empty() && ends_a_word)
        .then_some(((tag?, number), after))
}

fn tag_of_label(word: &str) -> Option<&'static str> {
    LABELS.iter().find(|(label, _)| label.eq_ignore_ascii_case(word)).map(|&(_, tag)| tag)
}

/// `Black: Ada Roe`, perhaps with more labels on the same line, and a score at its end.
fn labelled(line: &str) -> Option<Parts<'_>> {
    // Each label's tag, where the label starts, and where its value does.
    let label_at = |(at, colon): (usize, &str)| {
        let before = line[..at].trim_end();
        let word = before.rsplit(|mark: char| !mark.is_alphanumeric()).next()?;
        Some((tag_of_label(word)?, before.len() - word.len(), at + colon.len()))
    };
    let labels: Vec<_> = line.match_indices([':', '：']).filter_map(label_at).collect();
    labels.first().filter(|&&(_, start, _)| start == 0)?;
    let ends = labels.iter().skip(1).map(|&(_, start, _)| start).chain([line.len()]);
    let mut parts = Vec::new();
    for (&(tag, _, start), end) in labels.iter().zip(ends) {
        let value = trimmed(&line[start..end]);
        let value = value
            .rsplit_once(' ')
            .filter(|(_, last)| is_separator(last))
            .map_or(value, |(before, _)| trimmed(before));
        match (tag, scores_in(value).next()) {
            ("black" | "white", Some((whole, score))) if whole.end == value.len() => {
                parts.extend(player(tag, trimmed(&value[..whole.start])));
                parts.push(("result", score));
            }
            ("black" | "white", _) => parts.extend(player(tag, value)),
            _ => parts.push((tag, value)),
        }
    }
    Some(parts)
}

fn is_versus(word: &str) -> bool {
    VERSUS.iter().any(|versus| versus.eq_ignore_ascii_case(word))
}

fn is_separator(word: &str) -> bool {
    is_versus(word) || DASHES.contains(&word)
}

fn looks_like_a_pairing(line: &str) -> bool {
    let numbers = line.split_whitespace().filter(|word| is_digits(word)).count();
    scores_in(line).next().is_some() || line.split_whitespace().any(is_separator) || numbers == 2
}

/// `Ada 48-16 Bo`, `Ada - Bo 48-16` or `Ada v Bo`. Black comes first, unless the names say otherwise.
fn pairing(line: &str) -> Option<Parts<'_>> {
    let scores: Vec<_> = scores_in(line).collect();
    let (first, second) = match &scores[..] {
        [(score, _)] if score.end < line.len() => (&line[..score.start], &line[score.end..]),
        [(score, _)] => on_either_side(&line[..score.start], is_separator)?,
        [] => on_either_side(line, is_versus)?,
        _ => return None,
    };
    let mut names = [trimmed(first), trimmed(second)];
    let says =
        |name: &str, side: Player| in_brackets(name).and_then(|(_, inside)| side_in(inside)) == Some(side);
    if says(names[0], Player::O) || says(names[1], Player::X) {
        // Nothing tells whether the score is in the order of the names, or has Black's first.
        if !scores.is_empty() || says(names[0], Player::X) || says(names[1], Player::O) {
            return None;
        }
        names.reverse();
    }
    let parts = [player("black", names[0]), player("white", names[1])];
    let are_names = parts.iter().all(|parts| is_a_name(parts[0].1));
    are_names.then(|| {
        parts.concat().into_iter().chain(scores.first().map(|&(_, score)| ("result", score))).collect()
    })
}

fn on_either_side(names: &str, separates: fn(&str) -> bool) -> Option<(&str, &str)> {
    let separator = Span::of(names.split_whitespace().find(|word| separates(word))?, names).range();
    Some((&names[..separator.start], &names[separator.end..]))
}

fn side_in(word: &str) -> Option<Player> {
    Player::named(&word.to_ascii_lowercase())
}

/// A name, and then what stands after it in brackets. That is a rating or a club, and no part of the name.
fn player<'a>(tag: &'static str, written: &'a str) -> Parts<'a> {
    let [rating, info] = if tag == "black" { ["blackelo", "blackinfo"] } else { ["whiteelo", "whiteinfo"] };
    match in_brackets(written).filter(|(name, _)| !name.is_empty()) {
        Some((name, inside)) if side_in(inside).is_some() => vec![(tag, name)],
        Some((name, inside)) if inside.len() > 2 && is_digits(inside) => vec![(tag, name), (rating, inside)],
        Some((name, inside)) if !is_digits(inside) => vec![(tag, name), (info, inside)],
        _ => vec![(tag, written)],
    }
}

/// What stands before the brackets that end a text, and what stands in them.
fn in_brackets(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((before.trim_end(), inside.trim()))
}

fn is_a_name(name: &str) -> bool {
    let is_a_remark = |word: &str| word.chars().all(char::is_lowercase) && !PARTICLES.contains(&word);
    let has_remark = name.contains(char::is_uppercase) && name.split_whitespace().any(is_a_remark);
    name.contains(char::is_alphabetic)
        && !name.contains(':')
        && !has_remark
        && !name.split_whitespace().any(is_separator)
}

fn trimmed(value: &str) -> &str {
    value.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '|' | ':'))
}

/// Each score: its place with any brackets and full stop, and the score itself.
fn scores_in(line: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    line.split_whitespace().filter_map(move |word| {
        let start = Span::of(word, line).range().start;
        let text = line[start..].strip_prefix('(').unwrap_or(&line[start..]);
        let (score, rest) = text.split_at(score_at(text)?.1);
        let rest = rest.trim_start_matches([')', '.']);
        let ends_a_word = rest.chars().next().is_none_or(|next| next.is_whitespace() || next == ',');
        ends_a_word.then_some((start..line.len() - rest.len(), score))
    })
}

/// The score that `text` begins with, as a `result` tag writes it, and its length. It may have spaces and any dash,
/// or a tab as a spreadsheet's cells give it.
pub(super) fn score_at(text: &str) -> Option<(String, usize)> {
    fn points(text: &str) -> Option<(&str, &str)> {
        let half = ["1/2", "½", "0.5", "0,5"]
            .into_iter()
            .find_map(|half| text.strip_prefix(half))
            .map(|rest| ("1/2", rest));
        let length = digits(text.as_bytes());
        half.or((1..=3).contains(&length).then(|| text.split_at(length)))
    }
    let (black, rest) = points(text)?;
    let after_dash = rest.trim_start().strip_prefix(['-', '–', '—', '−', ':']).or(rest.strip_prefix('\t'))?;
    let (white, rest) = points(after_dash.trim_start())?;
    Some((format!("{black}-{white}"), text.len() - rest.len()))
}
