//! Repairs, as they are offered and as they are reported once made.

use super::{Repair, Slip};

fn moves(repair: &Repair) -> (&str, &str) {
    (repair.from.as_deref().unwrap_or_default(), repair.to.as_deref().unwrap_or_default())
}

pub(crate) fn repair_label(repair: &Repair) -> String {
    let (_, to) = moves(repair);
    match repair.slip {
        Slip::Missing | Slip::Unwritten => format!("{to} before this?"),
        Slip::Doubled => "written twice?".to_owned(),
        Slip::Exchanged(_) => format!("exchanged with {}?", to.split(' ').next().unwrap_or(to)),
        Slip::WrongSquare | Slip::Turned | Slip::Transposed | Slip::LetterForOne => format!("{to}?"),
    }
}

pub(crate) fn repair_summary(repair: &Repair) -> String {
    let (from, to) = moves(repair);
    let Repair { number, other_number, .. } = repair;
    match repair.slip {
        Slip::WrongSquare | Slip::Transposed | Slip::LetterForOne => {
            format!("{from} is now {to}, at move {number}")
        }
        Slip::Missing => format!("{to} is added, at move {number}"),
        Slip::Unwritten => format!("the forced ending {to} is added, from move {number}"),
        Slip::Doubled => format!("the second {from} is removed, at move {number}"),
        Slip::Exchanged(_) => {
            format!("{} are exchanged, at moves {number} and {other_number}", from.replace(' ', " and "))
        }
        Slip::Turned => format!("the board is turned or mirrored, so that {from} is now {to}"),
    }
}

pub(crate) fn repair_advice(repair: &Repair) -> String {
    let (from, to) = moves(repair);
    let Repair { number, other_number, .. } = repair;
    let change = match repair.slip {
        Slip::WrongSquare | Slip::Transposed | Slip::LetterForOne => {
            format!("with {to} for {from} at move {number}")
        }
        Slip::Missing | Slip::Unwritten => format!("with {to} inserted as move {number}"),
        Slip::Doubled => format!("without {from} at move {number}"),
        Slip::Exchanged(_) => {
            format!("with {} exchanged at moves {number} and {other_number}", from.replace(' ', " and "))
        }
        Slip::Turned => format!("with the board turned or mirrored so that {from} is {to}"),
    };
    let result = if repair.confirmed { " and the recorded result is right" } else { "" };
    format!("possible repair: {change}, every move is legal{result}")
}
