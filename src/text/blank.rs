//! Line ends and white space, in bytes that have not been decoded.

/// The length of the first line of `bytes`, without its line end.
#[inline]
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// The length of the white space and line ends that `bytes` begins with. No-break spaces count,
/// and so do the marks that joining or ending a file on Windows leaves in it.
#[inline]
pub(crate) fn blank_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    loop {
        rest = match rest {
            [b' ' | b'\t' | b'\n' | b'\r' | 0x1a, rest @ ..]
            | [0xc2, 0xa0, rest @ ..]
            | [0xef, 0xbb, 0xbf, rest @ ..] => rest,
            _ => return bytes.len() - rest.len(),
        };
    }
}

/// How many lines end in some white space, whichever kind of line end it has.
#[inline]
pub(crate) fn count_line_ends(blank: &[u8]) -> usize {
    let count = |end: u8| blank.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}

/// White space within a line. It is the grammar's `space`.
pub(crate) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{a0}' | '\u{feff}' | '\u{1a}')
}
