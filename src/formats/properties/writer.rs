//! What SGF and GGF share: tags as `NAME[value]` properties.

use crate::language::RecordedResult;

/// A `;` after `(` is escaped too, so that no reader takes it for the start of a game.
pub(crate) fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;"))
}

/// The property of a tag: a `known` one, or else the short name that a reader of the format gave it.
pub(crate) fn property_of(tag: &str, known: &[(&str, &str)]) -> Option<String> {
    let own = tag.to_ascii_uppercase();
    let is_short = own.len() <= 2 && own.bytes().all(|letter| letter.is_ascii_uppercase());
    match known.iter().find(|&&(_, name)| name == tag) {
        Some((property, _)) => Some((*property).to_owned()),
        None => (is_short && known.iter().all(|(property, _)| *property != own)).then_some(own),
    }
}

/// The number that a value is, as these formats write one.
pub(crate) fn number(value: &str) -> Option<String> {
    RecordedResult::komi(value).map(|_| value.trim().replace(',', "."))
}
