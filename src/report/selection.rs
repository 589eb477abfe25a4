//! Why no game was selected.

use super::{listed, quoted};
use crate::archive::{Closest, Condition, Miss, Misses, Selection};

pub(crate) fn nothing_selected(selection: &Selection, Misses(misses): &Misses) -> String {
    let unmatched = selection.conditions.iter().zip(misses).filter(|(_, miss)| !miss.has_matched);
    let mut reasons: Vec<String> = unmatched.map(|(condition, miss)| reason(condition, miss)).collect();
    if misses.is_empty() && selection.has_numbers() {
        reasons.push("--game matches nothing, as no file has so many".to_owned());
    } else if reasons.is_empty() && !misses.is_empty() {
        let options: Vec<String> = selection.conditions.iter().map(option).collect();
        reasons.push(format!("each of {} matches some, but no game meets them all", listed(&options, "and")));
    }
    let colon = if reasons.is_empty() { "" } else { ": " };
    format!("no game was selected{colon}{}", reasons.join("; "))
}

fn option(condition: &Condition) -> String {
    match condition {
        Condition::Tag(test) => {
            format!("--where {}", quoted(&[&test.name, test.comparison.sign(), &test.written].concat()))
        }
        Condition::Title(text) => format!("--filter {}", quoted(text)),
        Condition::Player(name) => format!("--player {}", quoted(&name.written)),
        Condition::Through(_) => "--through".to_owned(),
    }
}

fn reason(condition: &Condition, miss: &Miss) -> String {
    let why = match (condition, miss.other_rules) {
        _ if miss.has_applied => suggestion(&miss.closest_value),
        (Condition::Tag(test), _) => format!(", as {}", no_such_tag(&test.name, &miss.closest_tag)),
        (Condition::Player(_), _) => ", as no game names its players".to_owned(),
        (Condition::Through(through), Some(rules)) => {
            format!(
                ", as it was read as {}; for these games give --rules '{rules}'",
                through.position.rules()
            )
        }
        _ => String::new(),
    };
    format!("{} matches nothing{why}", option(condition))
}

pub(super) fn no_such_tag(name: &str, closest: &Closest) -> String {
    format!("no game has the tag {}{}", quoted(name), suggestion(closest))
}

fn suggestion(closest: &Closest) -> String {
    closest.get().map_or_else(String::new, |text| format!(" (did you mean {}?)", quoted(text)))
}
