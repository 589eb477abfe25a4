//! Repairs, as they are offered and as they are reported once made.

use crate::interpret::Repair;

pub(crate) fn repair_label(repair: &Repair) -> String {
    match (&repair.from, &repair.to) {
        (None, Some(to)) => format!("{to} before this?"),
        (_, Some(to)) => format!("{to}?"),
        (_, None) => "written twice?".to_owned(),
    }
}

pub(crate) fn repair_summary(repair: &Repair) -> String {
    match (&repair.from, &repair.to) {
        (Some(from), Some(to)) => format!("{from} is now {to}, at ply {}", repair.ply),
        (None, Some(to)) => format!("{to} is added, at ply {}", repair.ply),
        (from, None) => {
            format!("the second {} is removed, at ply {}", from.as_deref().unwrap_or("move"), repair.ply)
        }
    }
}

pub(crate) fn repair_advice(repair: &Repair) -> String {
    let ply = repair.ply;
    let change = match (repair.from.as_deref().unwrap_or_default(), repair.to.as_deref().unwrap_or_default())
    {
        ("", to) => format!("with {to} inserted as ply {ply}"),
        (from, "") => format!("without {from} at ply {ply}"),
        (from, to) => format!("with {to} for {from} at ply {ply}"),
    };
    let result = if repair.confirmed { " and the recorded result is right" } else { "" };
    format!("possible repair: {change}, every move is legal{result}")
}
