//! Words, lists and numbers as every message writes them.

use std::borrow::Cow;

/// A user's word in backticks, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    format!("`{}`", cut_after(40, word))
}

/// A title or a name, cut short if no line or heading could hold it.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    cut_after(160, text)
}

pub(crate) fn cut_after(letters: usize, text: &str) -> Cow<'_, str> {
    text.char_indices().nth(letters).map_or(text.into(), |(cut, _)| format!("{}…", &text[..cut]).into())
}

/// `a, b and c`, with "and" or "or" as the conjunction.
pub(crate) fn listed<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 game` or `137,548 games`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// A number with commas between its thousands.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Why an operation on a file failed, without the system's error number.
pub fn reason(error: &impl ToString) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
