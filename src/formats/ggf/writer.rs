//! One game a line, as the GGS server writes them.

use std::fmt::Write;

use crate::formats::properties::{number, property, property_of};
use crate::formats::{GGF_TAGS, Loss, Losses, Record};
use crate::language::{Forfeit, RecordedResult, Tag, Unfit};
use crate::rules::{Move, Outcome, Player, State, Variant};

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    let rules = record.rules();
    let start = record.program.start();
    if rules.variant() != Variant::Reversi || rules.columns() != rules.rows() {
        return Err(Unfit::NotSquareReversi(rules));
    }
    losses.all_but_main_line(record);
    let mut text = "(;GM[Othello]".to_owned();
    let game_type = game_type(record);
    for Tag { name, value, .. } in record.tags(losses) {
        match property_of(name, &GGF_TAGS).and_then(|known| Some((readable(&known, value, losses)?, known))) {
            Some((value, known)) => text += &property(&known, &value),
            None if name == "ty"
                && value == game_type
                && value.trim_end_matches('a') != rules.rows().to_string() => {}
            None => losses.tag(name),
        }
    }
    text += &property("TY", &game_type);
    text += &property("RE", &result(record, losses));
    let rows = start.rows().map(|row| row.replace('X', "*").replace('.', "-")).collect::<Vec<_>>().join(" ");
    let mut by = start.mover();
    let _ = write!(text, "BO[{} {rows} {}]", rules.rows(), if by == Player::X { '*' } else { 'O' });
    for played in record.trace.moves() {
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
    let size = record.rules().rows().to_string();
    let is_anti = record.rules().is_anti();
    let fits = |written: &&str| {
        let mut numbers = written.split(|mark: char| !mark.is_ascii_digit());
        numbers.find(|digits| !digits.is_empty()) == Some(&size)
            && written.contains('a') == is_anti
            && written.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let own = record.program.tags.get("ty").filter(fits);
    own.map_or_else(|| format!("{size}{}", if is_anti { "a" } else { "" }), str::to_owned)
}

/// The value as NBoard's reader takes it. That stops at any other property, and knows no escapes.
fn readable(property: &str, value: &str, losses: &mut Losses) -> Option<String> {
    let is_made_of = |marks: &str| {
        value.starts_with(|first: char| first.is_ascii_alphanumeric())
            && value.chars().all(|mark| mark.is_ascii_alphanumeric() || marks.contains(mark))
    };
    match property {
        "PB" | "PW" | "PC" | "DT" | "CO" => {
            losses.note(Loss::BracketsInTags, value.contains(['[', ']']));
            Some(value.replace('[', "(").replace(']', ")"))
        }
        "RB" | "RW" | "KM" => number(value),
        "TI" | "TB" | "TW" => (is_made_of(":/,.") && value.starts_with(|first: char| first.is_ascii_digit()))
            .then(|| value.to_owned()),
        "KB" | "KW" => (is_made_of("/.-+:") && value.contains('/')).then(|| value.to_owned()),
        _ => None,
    }
}

/// Black's margin, perhaps with how the game ended, or `?`.
fn result(record: &Record, losses: &mut Losses) -> String {
    let written = record.result().unwrap_or_default();
    let whole_board = |winner, cause| {
        format!("{}{}.00:{cause}", if winner == Player::X { '+' } else { '-' }, record.rules().size().area())
    };
    let is_signed = written.starts_with(['+', '-'])
        && RecordedResult::is_known(&written)
        && !written.ends_with(char::is_uppercase);
    match (record.forfeit(), record.margin(), RecordedResult::parse(&written).map(RecordedResult::outcome)) {
        _ if is_signed => written.trim().to_owned(),
        (Some(Forfeit { winner, cause }), ..) => {
            losses.note(Loss::MadeUpMargins, cause == 'F');
            whole_board(winner, if cause == 'T' { 't' } else { 'r' })
        }
        (_, Some(margin), _) => format!("{margin:+.2}"),
        (.., Some(Outcome::Draw)) => "+0.00".to_owned(),
        (.., Some(Outcome::Won(winner))) => {
            losses.note(Loss::MadeUpMargins, record.resigned() != Some(winner.opponent()));
            whole_board(winner, 'r')
        }
        (None, None, None) => {
            losses.unknown_result(&written);
            "?".to_owned()
        }
    }
}
