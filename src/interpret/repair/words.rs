//! Repairs, as they are offered and as they are reported once made.

use super::{Repair, Slip};

fn moves(repair: &Repair) -> (&str, &str) {
    (repair.from.as_deref().unwrap_or_default(), repair.to.as_deref().unwrap_or_default())
}

pub(crate) fn repair_label(repair: &Repair) -> String {
    let (_, to) = moves(repair);
    match repair.slip {
        Slip::Missing => format!("{to} before this?"),
        Slip::Doubled => "written twice?".to_owned(),
        Slip::Exchanged(_) => format!("exchanged with {}?", to.split(' ').next().unwrap_or(to)),
        Slip::WrongSquare | Slip::Turned | Slip::Transposed => format!("{to}?"),
    }
}

pub(crate) fn repair_summary(repair: &Repair) -> String {
    let (from, to) = moves(repair);
    let ply = repair.ply;
    match repair.slip {
        Slip::WrongSquare | Slip::Transposed => format!("{from} is now {to}, at ply {ply}"),
        Slip::Missing => format!("{to} is added, at ply {ply}"),
        Slip::Doubled => format!("the second {from} is removed, at ply {ply}"),
        Slip::Exchanged(later) => {
            format!("{} are exchanged, at plies {ply} and {later}", from.replace(' ', " and "))
        }
        Slip::Turned => format!("the board is turned or mirrored, so that {from} is now {to}"),
    }
}

pub(crate) fn repair_advice(repair: &Repair) -> String {
    let (from, to) = moves(repair);
    let ply = repair.ply;
    let change = match repair.slip {
        Slip::WrongSquare | Slip::Transposed => format!("with {to} for {from} at ply {ply}"),
        Slip::Missing => format!("with {to} inserted as ply {ply}"),
        Slip::Doubled => format!("without {from} at ply {ply}"),
        Slip::Exchanged(later) => {
            format!("with {} exchanged at plies {ply} and {later}", from.replace(' ', " and "))
        }
        Slip::Turned => format!("with the board turned or mirrored so that {from} is {to}"),
    };
    let result = if repair.confirmed { " and the recorded result is right" } else { "" };
    format!("possible repair: {change}, every move is legal{result}")
}
