//! Tells a file's format from how it begins, helped by its extension.

use super::Format;
use super::read::{csv, wthor};
use crate::fault::{Fault, FileFlaw};
use crate::rules::{Rules, Variant};
use crate::text::{Span, blank_length, decode, line_length};

/// `head` is the start of the file, with UTF-16 already decoded.
pub(crate) fn detect(head: &[u8], name: &str, rules: Rules) -> Result<Format, Fault> {
    let named = Format::of_file(name);
    if wthor::has_header(head) {
        return Ok(Format::Wthor);
    }
    if named != Some(Format::Wthor) {
        check_is_text(head)?;
    }
    let is_table = || csv::Layout::find(head, rules).is_some_and(|layout| layout.is_plainly_a_table());
    let unnamed = || if is_table() { Format::Csv } else { Format::Transcript };
    Ok(match (signature(head, named), named) {
        (Some(format), _) => format,
        (None, None | Some(Format::Transcript)) => unnamed(),
        (None, Some(format)) => format,
    })
}

/// One stray NUL spoils one game; many mean that the file is not text at all.
fn check_is_text(head: &[u8]) -> Result<(), Fault> {
    let sample = &head[..head.len().min(1024)];
    let controls = sample.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1a).contains(&byte)).count();
    if controls < 4 || controls * 25 < sample.len() {
        return Ok(());
    }
    let zeros_at = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let is_utf16 = zeros_at(0).abs_diff(zeros_at(1)) * 3 > sample.len();
    Err(if is_utf16 { FileFlaw::UnmarkedUtf16 } else { FileFlaw::Binary }.at(Span::default()))
}

fn signature(head: &[u8], named: Option<Format>) -> Option<Format> {
    let mut rest = &head[blank_length(head)..];
    while rest.starts_with(b"#") || rest.starts_with(b"%") || rest.starts_with(b";") {
        rest = &rest[if rest[0] == b';' { 1 } else { line_length(rest) }..];
        rest = &rest[blank_length(rest)..];
    }
    let start = decode(&rest[..rest.len().min(2048)]).to_ascii_lowercase();
    let line = start.lines().next()?;
    let mut words =
        line.split(|next: char| next.is_whitespace() || next == ';').filter(|word| !word.is_empty());
    let (first, second) = (words.next()?, words.next().unwrap_or_default());
    let tree = start.trim_start_matches(|next: char| next.is_ascii_digit() || next == ' ').strip_prefix('(');
    if first == "game" && Variant::named(second).is_some() {
        Some(Format::Script)
    } else if named == Some(Format::Csv) && !start.starts_with("(;") && !line.ends_with("\"]") {
        None
    } else if first == "game" && !line.contains([',', '\t']) {
        Some(Format::Script)
    } else if tree.is_some_and(|tree| tree.trim_start().starts_with(';')) {
        let is_ggf = start.contains("gm[othello]") || start.contains("gm[reversi]") || start.contains("]bo[");
        let is_sgf = start.contains("ff[") || start.contains("gm[2]") || start.contains("gm[4]");
        Some(if is_ggf || (named == Some(Format::Ggf) && !is_sgf) { Format::Ggf } else { Format::Sgf })
    } else if line.starts_with('[') && line.contains('"') {
        Some(Format::Pgn)
    } else if first == "piskvorky" {
        Some(Format::Psq)
    } else {
        (line.bytes().take_while(|cell| b"xo*-.".contains(cell)).count() >= 64
            && line.contains(['x', 'o', '*']))
        .then_some(Format::Obf)
    }
}
