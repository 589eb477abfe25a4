//! What SGF and GGF share: tags as `NAME[value]` properties.

use super::Losses;

pub(super) fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}

/// The tags that have a property: a `known` one, or the short name that a reader of the format gave.
pub(super) fn tag_properties<'a>(
    tags: impl Iterator<Item = (&'a str, &'a str)>,
    known: &[(&str, &str)],
    reserved: &[&str],
    losses: &mut Losses,
) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        let own = name.to_ascii_uppercase();
        let is_free = !reserved.contains(&own.as_str()) && known.iter().all(|(property, _)| *property != own);
        match known.iter().find(|(_, tag)| *tag == name) {
            Some((known, _)) => text += &property(known, value),
            None if is_free && own.len() <= 2 && own.bytes().all(|letter| letter.is_ascii_uppercase()) => {
                text += &property(&own, value);
            }
            None => losses.tag(name),
        }
    }
    text
}
