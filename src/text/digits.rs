//! Whether a word is a plain number.

/// One or more ASCII digits and nothing else. Parsing would also let a sign through.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
