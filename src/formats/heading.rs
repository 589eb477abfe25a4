//! The lines that people type above a game: `Roe Ada 48-16 Lee Bo`, `Black: Ada Roe` or `Round 2`.

use super::moves::digits;
use crate::language::{Program, RawFault, RecordFlaw};
use crate::text::{Span, blank_length, is_digits, line_length};

/// The words that may stand before a colon, and the tags that they give.
const LABELS: [(&str, &str); 15] = [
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
    ("site", "site"),
    ("place", "site"),
    ("komi", "komi"),
    ("title", "title"),
    ("opening", "opening"),
];

/// What stands between two names.
const VERSUS: [&str; 7] = ["-", "–", "—", "v", "v.", "vs", "vs."];

/// A longer line is no heading, which keeps the search of any line short.
const LONGEST_LINE: usize = 400;

/// One line, as tags. Each value is a slice of the line.
pub(super) struct Heading<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Heading<'a> {
    /// The first line of `bytes`, if that is a heading.
    #[inline]
    pub fn at_start_of(bytes: &'a [u8]) -> Option<Heading<'a>> {
        // Nearly every line starts with a square, and no heading does.
        if !matches!(bytes, [b'A'..=b'Z' | b'a'..=b'z' | 0x80.., second, ..] if !second.is_ascii_digit()) {
            return None;
        }
        let line = &bytes[..line_length(&bytes[..bytes.len().min(LONGEST_LINE)])];
        // A name that is not UTF-8 must not hide the heading: the fault that it gets names the encoding.
        let text = line.utf8_chunks().next()?.valid();
        let stand_in = (text.len() < line.len()).then(|| Heading(Vec::new()));
        if line.len() == LONGEST_LINE { None } else { stand_in.or_else(|| Heading::of(text)) }
    }

    fn of(line: &'a str) -> Option<Heading<'a>> {
        let line = line.split(" #").next()?.trim();
        let tags = labelled(line).or_else(|| round(line)).or_else(|| pairing(line))?;
        tags.iter().all(|(_, value)| !has_moves(value)).then_some(Heading(tags))
    }

    pub fn has_result(&self) -> bool {
        self.0.iter().any(|&(name, _)| name == "result")
    }

    /// Whether it gives a tag again, so that it must belong to another game than those `earlier` ones.
    pub fn repeats(&self, earlier: &[&str]) -> bool {
        self.names().any(|name| earlier.contains(&name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    /// The round that it names, if it names nothing else. That holds for all the games below it.
    pub fn lone_round(&self) -> Option<&'a str> {
        if let [("round", round)] = self.0[..] { Some(round) } else { None }
    }

    /// The line lies within the game's `text`.
    fn add_to(&self, program: &mut Program, text: &str) {
        for &(name, value) in self.0.iter().filter(|(_, value)| !value.is_empty()) {
            let score = score_at(value).filter(|&(_, length)| name == "result" && length == value.len());
            program.add_tag(name, score.as_ref().map_or(value, |(score, _)| score), Span::of(value, text));
        }
    }
}

/// Takes the headings from around a game's `text`, and gives the rest. Only a result may stand below the game.
#[inline]
pub(super) fn read_headings<'a>(text: &'a str, program: &mut Program) -> Result<&'a str, RawFault> {
    let mut rest = text;
    let mut last_line = None;
    loop {
        let length = || line_length(rest.as_bytes());
        match Heading::at_start_of(rest.as_bytes()) {
            Some(heading) => {
                heading.add_to(program, text);
                program.has_comments |= rest[..length()].contains(" #");
                last_line = Some(&rest[..length()]);
            }
            None if rest.starts_with(['#', '%']) && last_line.is_some() => program.has_comments = true,
            None => break,
        }
        rest = &rest[length()..];
        rest = &rest[blank_length(rest.as_bytes())..];
    }
    if let Some(line) = last_line.filter(|_| rest.is_empty()) {
        return Err(RecordFlaw::HeadingWithoutGame.at(Span::of(line, text)));
    }
    if let Some(end) = memchr::memrchr2(b'\n', b'\r', rest.as_bytes())
        && let Some(heading) = Heading::at_start_of(rest[end..].trim_start().as_bytes())
    {
        heading.add_to(program, text);
        rest = rest[..end].trim_end();
    }
    Ok(rest)
}

/// `Black: Ada Roe`, perhaps with more labels on the same line.
fn labelled(line: &str) -> Option<Vec<(&'static str, &str)>> {
    // Each label's tag, where the label starts, and where its value does.
    let labels: Vec<(&'static str, usize, usize)> = (line.match_indices([':', '：']))
        .filter_map(|(at, colon)| {
            let before = line[..at].trim_end();
            let word = before.rsplit(|mark: char| !mark.is_alphanumeric()).next()?;
            let &(_, tag) = LABELS.iter().find(|(label, _)| label.eq_ignore_ascii_case(word))?;
            Some((tag, before.len() - word.len(), at + colon.len()))
        })
        .collect();
    labels.first().filter(|&&(_, start, _)| start == 0)?;
    let ends = labels.iter().skip(1).map(|&(_, start, _)| start).chain([line.len()]);
    Some(labels.iter().zip(ends).map(|(&(tag, _, start), end)| (tag, trimmed(&line[start..end]))).collect())
}

/// `Round 2`
fn round(line: &str) -> Option<Vec<(&'static str, &str)>> {
    let (word, number) = line.trim_end_matches(':').split_once(char::is_whitespace)?;
    (word.eq_ignore_ascii_case("round") && is_digits(number.trim())).then(|| vec![("round", number.trim())])
}

/// `Ada 48-16 Bo`, `Ada - Bo 48-16` or `Ada v Bo`. Black comes first.
fn pairing(line: &str) -> Option<Vec<(&'static str, &str)>> {
    let words = || line.split_whitespace().map(|word| Span::of(word, line).range());
    let mut scores =
        words().filter_map(|word| Some(word.start..word.start + score_at(&line[word.start..])?.1));
    let score = scores.next();
    if scores.next().is_some() {
        return None;
    }
    let (black, white) = match &score {
        Some(score) if score.end < line.len() => (&line[..score.start], &line[score.end..]),
        _ => {
            let names = &line[..score.as_ref().map_or(line.len(), |score| score.start)];
            // Without a score, a dash may be in any sentence.
            let is_versus = |word: &str| {
                VERSUS.iter().any(|versus| versus.eq_ignore_ascii_case(word))
                    && (score.is_some() || word.is_ascii() && word != "-")
            };
            let mut separators =
                words().filter(|word| word.end <= names.len() && is_versus(&line[word.clone()]));
            let separator = separators.next().filter(|_| separators.next().is_none())?;
            (&names[..separator.start], &names[separator.end..])
        }
    };
    let names = [("black", trimmed(black)), ("white", trimmed(white))];
    let are_names = names.iter().all(|(_, name)| {
        name.contains(char::is_alphabetic) && !name.contains([':', '(', ')']) || is_name_with_brackets(name)
    });
    are_names.then(|| names.into_iter().chain(score.map(|score| ("result", &line[score]))).collect())
}

/// A club or a rating may follow a name, in brackets.
fn is_name_with_brackets(name: &str) -> bool {
    name.split_once('(').is_some_and(|(before, after)| {
        before.contains(char::is_alphabetic) && !before.contains(':') && after.ends_with(')')
    })
}

fn trimmed(value: &str) -> &str {
    value.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '|' | ':'))
}

/// The score that `text` begins with, as a `result` tag writes it, and its length. It may have spaces and any dash.
fn score_at(text: &str) -> Option<(String, usize)> {
    fn points(text: &str) -> Option<(&str, &str)> {
        let half =
            ["1/2", "½"].into_iter().find_map(|half| text.strip_prefix(half)).map(|rest| ("1/2", rest));
        let length = digits(text.as_bytes());
        half.or((1..=3).contains(&length).then(|| text.split_at(length)))
    }
    let (black, rest) = points(text)?;
    let (white, rest) = points(rest.trim_start().strip_prefix(['-', '–', '—', '−', ':'])?.trim_start())?;
    let ends_a_word = rest.chars().next().is_none_or(|next| next.is_whitespace() || next == ',');
    ends_a_word.then(|| (format!("{black}-{white}"), text.len() - rest.len()))
}

/// Whether a value has two squares in a row, so that the line may be a game with a slip in it.
fn has_moves(value: &str) -> bool {
    let marks: Vec<u8> = value.bytes().filter(|byte| !b" ,".contains(byte)).collect();
    marks.windows(4).any(|marks| {
        matches!(marks.to_ascii_lowercase()[..], [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8'])
    })
}
