//! One game a line, as the GGS server writes them.

use std::fmt::Write;

use super::properties::{property, tag_properties};
use super::{Losses, Record};
use crate::fault::Unfit;
use crate::formats::GGF_TAGS;
use crate::rules::{Move, Player, State, Variant};

/// Properties that mean more than a tag.
const RESERVED: [&str; 6] = ["B", "W", "GM", "BO", "TY", "RE"];

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    let (rules, start) = (record.rules(), record.program.start());
    if rules.variant() != Variant::Reversi || rules.columns() != rules.rows() {
        return Err(Unfit::NotSquareReversi(rules));
    }
    losses.all_but_main_line(record);
    let mut text = "(;GM[Othello]".to_owned();
    let tags = record.tags().filter(|&(name, _)| name != "ty");
    text += &tag_properties(tags, &GGF_TAGS, &RESERVED, losses);
    text += &property("TY", &game_type(record));
    text += &property("RE", &result(record));
    let rows = start.rows().map(|row| row.replace('X', "*").replace('.', "-")).collect::<Vec<_>>().join(" ");
    let mut by = start.mover();
    let _ = write!(text, "BO[{} {rows} {}]", rules.rows(), if by == Player::X { '*' } else { 'O' });
    for played in record.replay.moves() {
        let side = if by == Player::X { 'B' } else { 'W' };
        let _ = match played {
            Move::Pass => write!(text, "{side}[PA]"),
            Move::Place(_) => write!(text, "{side}[{}]", rules.name(played)),
        };
        by = by.opponent();
    }
    Ok(losses.one_line(&text) + ";)\n")
}

/// The type that the game came with says more, such as a random start, so it is kept if it fits.
fn game_type(record: &Record) -> String {
    let (size, is_anti) = (record.rules().rows().to_string(), record.rules().is_anti());
    let fits = |written: &&str| {
        let mut numbers = written.split(|mark: char| !mark.is_ascii_digit());
        numbers.find(|digits| !digits.is_empty()) == Some(&size) && written.contains('a') == is_anti
    };
    let own = record.program.tags.get("ty").filter(fits);
    own.map_or_else(|| format!("{size}{}", if is_anti { "a" } else { "" }), str::to_owned)
}

fn result(record: &Record) -> String {
    let recorded = record.recorded_result();
    match (recorded, record.margin(), record.resigned()) {
        (Some(written), ..) if written.starts_with(['+', '-']) => written,
        (_, Some(margin), _) => format!("{margin:+.2}"),
        (None, _, Some(loser)) => {
            format!("{}{}.00:r", if loser == Player::X { '-' } else { '+' }, record.rules().size().area())
        }
        (written, ..) => written.filter(|written| written != "*").unwrap_or_else(|| "?".to_owned()),
    }
}
