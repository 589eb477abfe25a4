//! SGF, for gomoku and Reversi.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::problems::{ProblemSplitter, SharedRoot};
use super::setup::{begin, rectangle, says_only_the_rules, side_of, target};
use super::tree::{Keyed, Tree, is_move};
use crate::formats::properties::{Property, TreeSplitter, unescaped};
use crate::formats::sections::Sections;
use crate::formats::{Opened, Reader, SGF_TAGS};
use crate::language::{
    Action, Attempt, BRANCH_DEPTH_LIMIT, FileFlaw, Mark, Program, RawFault, RecordFlaw, Remark,
};
use crate::rules::Rules;
use crate::text::{Source, Span};

/// The properties that describe a game as a whole, wherever on its line they stand.
pub(crate) const GAME_INFORMATION: &str =
    "AN BR BT CP DT EV GC GN HA KM ON OT PB PC PW RE RO RU SO TM US WR WT";
/// The format's other properties, but for `PL`.
pub(crate) const OTHER_PROPERTIES: &str = "AB AE AP AR AW B BL BM C CA CR DD DM DO FF FG GB GM GW HO IT KO LB LN MA MN N OB OW \
                                           PM SL SQ ST SZ TB TE TR TW UC V VW W WL";

/// Each mark with its property, which may have the value 2 for emphasis.
pub(crate) const MARKS: [(Mark, &str, &str); 6] = [
    (Mark::Brilliant, "TE", "2"),
    (Mark::Good, "TE", "1"),
    (Mark::Blunder, "BM", "2"),
    (Mark::Mistake, "BM", "1"),
    (Mark::Interesting, "IT", ""),
    (Mark::Dubious, "DO", ""),
];

/// The properties that draw a shape on a point, each with the label that stands for it.
pub(super) const SHAPES: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];

pub(crate) fn is_among(names: &str, key: &[u8]) -> bool {
    names.split(' ').any(|name| name.as_bytes() == key.trim_ascii_end())
}

/// `is_decoded` if the file's encoding is settled, whatever its games say.
pub(crate) fn open(given: Option<Rules>, is_decoded: bool) -> Opened {
    let (for_splitter, collections) = Sections::shared();
    let games = TreeSplitter::new(if is_decoded { |_| None } else { charset_of });
    Opened::new(ProblemSplitter::new(games, for_splitter), SgfReader { given, collections })
}

/// The charset that the game at the start of `bytes` names, unless that is UTF-8.
fn charset_of(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut root = &bytes[1..bytes.len().min(4096)];
    // The next node begins at a `;` that follows a value.
    let ends_root = |&at: &usize| {
        at > 0 && matches!(root[..at].trim_ascii_end(), [.., last, b']'] if *last != b'\\')
            || root[..at].ends_with(b"(")
    };
    root = &root[..memchr::memchr_iter(b';', root).find(ends_root).unwrap_or(root.len())];
    let start = memchr::memchr_iter(b'[', root).find(|&at| matches!(root[..at].trim_ascii_end(), [.., before, b'C', b'A'] if !before.is_ascii_alphabetic()))?;
    let label = root[start + 1..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|charset| charset.is_ascii_compatible() && *charset != UTF_8)
}

struct SgfReader {
    given: Option<Rules>,
    collections: Sections<SharedRoot>,
}

impl Reader for SgfReader {
    fn declared_encoding(&self, game: &[u8], offset: u64) -> Option<&'static Encoding> {
        if game.is_ascii() { None } else { charset_of(game).or_else(|| self.collections.at(offset)?.charset) }
    }

    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let root = self.collections.at(source.origin.offset);
        let tree =
            Tree::parse(root.as_deref().map(SharedRoot::text).transpose()?, source.text.unwrap_or_default())?;
        begin(&tree, self.given, program)?;
        add_line(&tree, 0, 0, program)
    }

    fn finish(&self, _games: u64, _bytes: u64) -> Option<RawFault> {
        self.collections.is_open().then(|| RecordFlaw::OpenCollection.at(Span::default()))
    }
}

fn add_line(tree: &Tree, mut sequence: usize, depth: usize, program: &mut Program) -> Result<(), RawFault> {
    loop {
        for node in tree.properties_of(sequence).chunk_by(|(_, one), (_, other)| one.node == other.node) {
            add_node(tree, node, depth == 0, program)?;
        }
        let Some((&main, others)) = tree.sequences[sequence].variations.split_first() else { return Ok(()) };
        for &other in others {
            let bracket = tree.sequences[other].bracket;
            if depth == BRANCH_DEPTH_LIMIT {
                return Err(FileFlaw::TooDeep.at(bracket));
            }
            let branch = program.open_branch(title_of(tree, other), bracket);
            add_line(tree, other, depth + 1, program)?;
            program.close_branch(branch);
        }
        sequence = main;
    }
}

/// A node's properties have no order: its move comes first, and then what is said of it.
fn add_node(tree: &Tree, node: &[Keyed], is_main: bool, program: &mut Program) -> Result<(), RawFault> {
    let mut has_move = false;
    for (key, property) in node.iter().filter(|keyed| is_move(keyed)) {
        // Little Golem writes a resignation as a move.
        if property.value.trim().eq_ignore_ascii_case("resign") {
            program.push(Action::Resign(side_of(key)), property.span);
            continue;
        }
        let target = target(property.value, property, program.rules)?;
        program.push_move(Attempt { by: Some(side_of(key)), target }, property.span);
        has_move = true;
    }
    if has_move && node.len() == 1 {
        return Ok(());
    }
    let mark_of = |(key, property): &Keyed| {
        let is_meant = |&&(_, name, value): &&(Mark, &str, &str)| {
            name.as_bytes() == key && (value != "2" || property.value.trim() == "2")
        };
        MARKS
            .iter()
            .find(is_meant)
            .filter(|_| has_move)
            .map(|&(mark, ..)| (Action::Mark(mark), property.span))
    };
    if let Some((mark, span)) = node.iter().find_map(mark_of) {
        program.push(mark, span);
    }
    // A property may have several values.
    for values in node
        .chunk_by(|(_, one), (_, other)| one.name == other.name)
        .filter(|values| !is_move(&values[0]) && mark_of(&values[0]).is_none())
    {
        let (key, property) = &values[0];
        let is_root = tree.is_in_opening(property) && (property.node <= 1 || !has_move);
        match key {
            b"C " => values.iter().for_each(|(_, note)| program.push_note(&unescaped(note.value), note.span)),
            b"LB" | b"TR" | b"SQ" | b"CR" | b"MA" => {
                values.iter().for_each(|keyed| add_label(keyed, program))
            }
            b"AB" | b"AW" | b"AE" if !tree.is_in_opening(property) => {
                return Err(RecordFlaw::LateSetUp.at(property.span));
            }
            b"AB" | b"AW" | b"AE" | b"PL" | b"GM" | b"FF" | b"SZ" | b"CA" | b"AP" => {}
            _ if is_root || is_main && is_among(GAME_INFORMATION, key) => add_tag(values, program),
            _ if is_among(GAME_INFORMATION, key) => {
                program.remark(Remark::GameInVariation);
                program.has_comments = true;
            }
            _ if is_among(OTHER_PROPERTIES, key) => program.has_comments = true,
            _ => program.remark(Remark::UnknownProperty(property.name.to_owned())),
        }
    }
    Ok(())
}

/// One on no point of the board is passed over, as other markup is.
fn add_label((key, property): &Keyed, program: &mut Program) {
    let labelled = match SHAPES.iter().find(|(name, _)| name.as_bytes() == key) {
        Some(&(_, shape)) => Some((property.value, shape.into())),
        None => property.value.split_once(':').map(|(point, text)| (point, unescaped(text))),
    };
    let squares = |(points, text)| {
        Some((rectangle(&Property { value: points, ..*property }, program.rules).ok()?, text))
    };
    match labelled.and_then(squares) {
        Some((squares, text)) => {
            squares.squares().for_each(|square| program.push_label(square, &text, property.span))
        }
        None => program.has_comments = true,
    }
}

/// The players and the result of a variation that is a game of its own.
fn title_of(tree: &Tree, sequence: usize) -> Option<String> {
    let find = |wanted| {
        tree.properties_of(sequence)
            .iter()
            .find(|(key, _)| key == wanted)
            .map(|(_, found)| unescaped(found.value))
    };
    let players = find(b"PB").zip(find(b"PW")).map(|(black, white)| format!("{black} v {white}").into());
    let parts: Vec<Cow<str>> = [find(b"GN"), players, find(b"RE")].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn add_tag(values: &[Keyed], program: &mut Program) {
    let (key, Property { name, value, span, .. }) = values[0];
    let value = match values.len() {
        1 => unescaped(value),
        _ => {
            values.iter().map(|(_, property)| unescaped(property.value)).collect::<Vec<_>>().join(", ").into()
        }
    };
    let short = str::from_utf8(key.trim_ascii_end()).ok().filter(|short| !short.is_empty());
    match &key {
        _ if value.is_empty() => {}
        b"RU" if says_only_the_rules(value.trim(), program.rules) => {}
        b"RE" => program.add_tag("result", &result_of(&value), span),
        _ => {
            let known = SGF_TAGS.iter().find(|(property, _)| property.as_bytes() == key);
            program.add_tag(known.map_or(short.unwrap_or(name), |(_, tag)| tag), &value, span);
        }
    }
}

/// `B+4` is Black's margin, `W+` and `W` only name the winner, and `B+R` stays as it is.
fn result_of(written: &str) -> String {
    let is_margin = |margin: &str| {
        margin.starts_with(|digit: char| digit.is_ascii_digit()) && margin.parse::<f64>().is_ok()
    };
    match written.trim().split_once('+') {
        Some(("B" | "b", "")) => "1-0".to_owned(),
        Some(("W" | "w", "")) => "0-1".to_owned(),
        Some(("B" | "b", margin)) if is_margin(margin) => format!("+{margin}"),
        Some(("W" | "w", margin)) if is_margin(margin) => format!("-{margin}"),
        None if written.trim().eq_ignore_ascii_case("b") => "1-0".to_owned(),
        None if written.trim().eq_ignore_ascii_case("w") => "0-1".to_owned(),
        _ if written.eq_ignore_ascii_case("draw") => "1/2-1/2".to_owned(),
        _ => written.to_owned(),
    }
}
