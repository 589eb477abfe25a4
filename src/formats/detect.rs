//! Tells a file's format from how it begins, helped by its extension.

use super::heading::Heading;
use super::transcript::read_transcript;
use super::{
    Format, ReadOptions, Stream, csv, foreign, gomocup, grid, is_game_file, logistello, obf, quest, renlib,
    wthor,
};
use crate::language::{FileFlaw, Program, RawFault};
use crate::rules::{Rules, Variant};
use crate::text::{Span, blank_length, line_length};

/// `head` is the start of the file, with UTF-16 already decoded.
pub(crate) fn detect(head: &[u8], name: &str, options: &ReadOptions) -> Result<Format, RawFault> {
    let named = Format::of_file(name);
    let refuse = |foreign| Err(FileFlaw::Foreign(foreign).at(Span::default()));
    if let Some(format) = binary_format(head) {
        return Ok(format);
    } else if let Some(foreign) = foreign::by_signature(head) {
        return refuse(foreign);
    } else if !named.is_some_and(Format::is_binary) {
        check_is_text(head)?;
    }
    match (signature(head, named, options.rules), named) {
        (Some(format), _) => Ok(format),
        (None, _) if let Some(foreign) = foreign::by_markup(head).filter(|_| named != Some(Format::Rif)) => {
            refuse(foreign)
        }
        (None, None | Some(Format::Transcript | Format::Csv)) => Ok(typed_format(head, named, options)),
        (None, Some(format)) => Ok(format),
    }
}

/// The format of a file that is known by its first bytes not to be text.
pub(crate) fn binary_format(head: &[u8]) -> Option<Format> {
    if renlib::has_header(head) {
        Some(Format::RenLib)
    } else {
        wthor::has_header(head).then_some(Format::Wthor)
    }
}

/// The format of a text with no signature, as a person or a spreadsheet writes one.
fn typed_format(head: &[u8], named: Option<Format>, options: &ReadOptions) -> Format {
    let mut below = &head[blank_length(head)..];
    let mut has_heading = false;
    let mut is_unclear = false;
    while Heading::at_start_of(below).is_some() || below.starts_with(b"#") {
        has_heading |= !below.starts_with(b"#");
        is_unclear |= Heading::at_start_of(below).is_some_and(|heading| !heading.is_clear());
        below = &below[line_length(below)..];
        below = &below[blank_length(below)..];
    }
    // An unclear one may be a table's header, but only if the line below it has cells too.
    let has_cells = below[..line_length(below)].iter().any(|byte| b",;\t".contains(byte));
    let has_heading = has_heading
        && !(is_unclear && has_cells)
        && str::from_utf8(&head[..head.len() - below.len()]).is_ok();
    let text = String::from_utf8_lossy(head);
    if options.column.is_none()
        && grid::starts_like_grid(&String::from_utf8_lossy(below), options.rules_or_usual())
    {
        Format::Grid
    } else if named == Some(Format::Csv)
        || (!has_heading || options.column.is_some()) && csv::is_plainly_a_table(head, options)
    {
        Format::Csv
    } else if !starts_with_moves(&text) && obf::starts_with_a_caption(&text, options.rules) {
        Format::Obf
    } else {
        Format::Transcript
    }
}

/// Whether the first line that is no comment is a transcript.
fn starts_with_moves(text: &str) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with(['#', '%']));
    first.is_some_and(|line| is_transcript(line, Rules::REVERSI))
}

fn is_transcript(line: &str, rules: Rules) -> bool {
    let mut program = Program::new(rules);
    read_transcript(line, line, &mut program).is_ok() && !program.statements.is_empty()
}

/// One stray NUL spoils one game; many mean that the file is not text at all.
fn check_is_text(head: &[u8]) -> Result<(), RawFault> {
    let sample = &head[..head.len().min(1024)];
    let controls = sample.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1a).contains(&byte)).count();
    if controls < 4 || controls * 25 < sample.len() {
        return Ok(());
    }
    let zeros_at = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let is_utf16 = zeros_at(0).abs_diff(zeros_at(1)) * 3 > sample.len();
    Err(if is_utf16 { FileFlaw::UnmarkedUtf16 } else { FileFlaw::Binary }.at(Span::default()))
}

fn signature(head: &[u8], named: Option<Format>, rules: Option<Rules>) -> Option<Format> {
    let mut rest = &head[blank_length(head)..];
    while rest.starts_with(b"#") || rest.starts_with(b"%") || rest.starts_with(b";") {
        rest = &rest[if rest[0] == b';' { 1 } else { line_length(rest) }..];
        rest = &rest[blank_length(rest)..];
    }
    let start = String::from_utf8_lossy(&rest[..rest.len().min(2048)]).to_ascii_lowercase();
    let line = start.split(['\n', '\r']).next()?;
    let mut words =
        line.split(|next: char| next.is_whitespace() || next == ';').filter(|word| !word.is_empty());
    let first = words.next()?;
    let second = words.next().unwrap_or_default();
    let tree = start.trim_start_matches(|next: char| next.is_ascii_digit() || next == ' ').strip_prefix('(');
    if first == "game" && Variant::named(second).is_some() {
        Some(Format::Script)
    } else if named == Some(Format::Csv) && !start.starts_with("(;") && !line.ends_with("\"]") {
        None
    } else if first == "game"
        && !line.contains([',', '\t'])
        && !Heading::at_start_of(rest).is_some_and(|heading| heading.has("table"))
    {
        Some(Format::Script)
    } else if tree.is_some_and(|tree| tree.trim_start().starts_with(';')) {
        // Only GGF names its game in words, and later text may be anybody's comment.
        let game = start.split_once("gm[").map(|(_, value)| value.trim_start());
        let is_ggf = match game {
            Some(game) => game.starts_with(|first: char| first.is_ascii_alphabetic()),
            None => start.contains("]bo[") || named == Some(Format::Ggf) && !start.contains("ff["),
        };
        Some(if is_ggf { Format::Ggf } else { Format::Sgf })
    } else if quest::starts_like_quest(rest) {
        Some(Format::Quest)
    } else if line.starts_with("{[") {
        Some(Format::Ccgc)
    } else if logistello::starts_like_gam(line) {
        Some(Format::Gam)
    } else if line.strip_prefix('[').is_some_and(|tag| !tag.trim_start().starts_with(['{', '[', '"']))
        && line.contains('"')
    {
        Some(Format::Pgn)
    } else if start.starts_with('<') && start.contains("<database") {
        Some(Format::Rif)
    } else if first == "piskvorky" {
        Some(Format::Psq)
    } else if obf::starts_with_a_board(&start, rules) {
        Some(Format::Obf)
    } else {
        (named.is_none_or(|named| named == Format::Transcript) && gomocup::starts_like_rec(&start))
            .then_some(Format::Rec)
    }
}

/// Whether the file that begins with `head` is plainly one of games.
pub(crate) fn starts_with_games(head: &[u8], name: &str) -> bool {
    let is_markup = head[blank_length(head)..].starts_with(b"<");
    is_game_file(name) && !is_markup
        || binary_format(head).is_some()
        || signature(head, None, None).is_some()
        || starts_with_moves(&String::from_utf8_lossy(head))
}

/// The format of a stream whose first lines already show it to be a script or a transcript, in which each game
/// can be answered as it arrives. `given` is the format that the user has named.
pub(crate) fn detect_at_once(
    stream: &mut Stream,
    given: Option<Format>,
    options: &ReadOptions,
) -> Option<Format> {
    const MOST_BYTES: usize = 4096;
    let is_filler = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    loop {
        // Any other encoding, and any byte order mark, needs the usual look at the start.
        let lines = stream.peek_lines(MOST_BYTES);
        let lines = &lines[..lines.len().min(MOST_BYTES)];
        let text = lines.utf8_chunks().next()?.valid();
        let Some(first) = text.split_inclusive('\n').find(|line| !is_filler(line)) else {
            if lines.len() == MOST_BYTES || text.len() < lines.len() || !stream.read_once() {
                return None;
            }
            continue;
        };
        let is_moves = first.ends_with('\n')
            && first.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
            && is_transcript(first, options.rules_or_usual());
        let shown = match signature(text.as_bytes(), None, options.rules) {
            Some(Format::Script) if !text.starts_with('\u{feff}') => Some(Format::Script),
            None if is_moves && options.column.is_none() && !options.rules_or_usual().discs_fall() => {
                Some(Format::Transcript)
            }
            None if is_moves => given.filter(|&given| given == Format::Transcript),
            _ => None,
        };
        return shown.filter(|&shown| given.is_none_or(|given| given == shown) && options.encoding.is_none());
    }
}
