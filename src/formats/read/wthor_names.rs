//! The files beside a WTHOR archive that name its players and events.

use super::wthor::HEADER_BYTES;
use crate::fault::{Fault, FileFlaw};
use crate::formats::Siblings;
use crate::text::Span;

/// The names, of `width` bytes each, in the archive's name file with this extension, if it has one.
pub(super) fn names(
    siblings: &mut Siblings,
    archive: &str,
    extension: &str,
    width: usize,
) -> Result<Option<Vec<String>>, Fault> {
    let files = siblings.names();
    let Some(file) = name_file(&files, archive, extension) else { return Ok(None) };
    let bytes = siblings.read(file, (HEADER_BYTES + (width << 16)) as u64).map_err(|error| {
        FileFlaw::UnreadableNames { file: file.to_owned(), error: error.into() }.at(Span::default())
    })?;
    Ok(Some(bytes.get(HEADER_BYTES..).unwrap_or_default().chunks(width).map(latin1).collect()))
}

/// The archive's own name file, or else the one that its folder shares.
fn name_file<'a>(files: &'a [String], archive: &str, extension: &str) -> Option<&'a str> {
    let has_extension = |file: &str, wanted| crate::formats::extension(file).as_deref() == Some(wanted);
    let same_stem = |one: &str, other: &str| stem(one).eq_ignore_ascii_case(stem(other));
    let has_archive = |file| files.iter().any(|other| has_extension(other, "wtb") && same_stem(other, file));
    let is_shared = |file| same_stem(file, "wthor") || same_stem(file, "wth");
    // This is the one that `convert` writes, so an older one in another letter case must not hide it.
    let written = format!("{}.{extension}", stem(archive));
    let candidates = files.iter().map(String::as_str).filter(|file| has_extension(file, extension));
    // Another archive's own names would be wrong for this one.
    let usable = candidates.filter(|&file| same_stem(file, archive) || is_shared(file) || !has_archive(file));
    usable.min_by_key(|&file| (file != written, !same_stem(file, archive), !is_shared(file)))
}

/// A file's name without its folder, its extension and any `.gz`.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match name.rsplit_once('.') {
        Some((plain, end)) if end.eq_ignore_ascii_case("gz") => stem(plain),
        Some((stem, _)) => stem,
        None => name,
    }
}

fn latin1(entry: &[u8]) -> String {
    let name: String = entry.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
    name.trim_end().to_owned()
}
