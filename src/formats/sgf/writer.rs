//! One game tree a line, for Reversi, gomoku and renju.

use std::collections::BTreeMap;

use super::reader::SHAPES;
use crate::formats::properties::{number, property, property_of};
use crate::formats::variations::{Variation, main_line};
use crate::formats::{Losses, Record, SGF_TAGS, sgf};
use crate::language::{Forfeit, Note, RecordedResult, Tag, Unfit};
use crate::rules::{GameOption, Move, Outcome, Player, Rules, Square, State, Variant};

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    let rules = record.rules();
    let (game, named) = match (rules.variant(), &rules.options()[..]) {
        (Variant::Reversi, []) => (2, ""),
        (Variant::Gomoku, []) => (4, "RU[0]"),
        (Variant::Gomoku, [GameOption::Exact]) => (4, "RU[1]"),
        (Variant::Renju, _) => (4, "RU[4]"),
        _ => return Err(Unfit::NotPlainReversiOrGomoku(rules)),
    };
    losses.script_parts(record);
    let size = match (rules.columns(), rules.rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    // A game that came with the name of its opening rule keeps that.
    let has_own_rule = record
        .program
        .tags
        .get("ru")
        .is_some_and(|name| !name.is_empty() && sgf::reads_back_as(name.trim(), rules));
    let named = if has_own_rule { "" } else { named };
    let mut text = format!("(;GM[{game}]FF[4]CA[UTF-8]SZ[{size}]{named}");
    for Tag { name, value, .. } in record.tags(losses) {
        match property_of(name, &SGF_TAGS)
            .and_then(|known| Some((readable(&known, value, rules, losses)?, known)))
        {
            Some((value, known)) => text += &property(&known, &value),
            None => losses.tag(name),
        }
    }
    text.extend(result(record, losses).map(|result| property("RE", &result)));
    if let Some((start, _)) = &record.program.setup {
        for (name, player) in [("AB", Player::X), ("AW", Player::O)] {
            let points: String =
                start.pieces(player).squares().map(|square| format!("[{}]", point(square))).collect();
            if !points.is_empty() {
                text += &(name.to_owned() + &points);
            }
        }
        if start.count(Player::X) + start.count(Player::O) == 0 && rules.start().counts() != [0, 0] {
            return Err(Unfit::EmptyBoard);
        }
        text += &property("PL", colour(start.mover()));
    }
    let line = main_line(record, losses);
    push_line(&mut text, &line, rules);
    Ok(text + ")\n")
}

/// The value as the format's readers take it, unless its property means something else to them.
fn readable(property: &str, value: &str, rules: Rules, losses: &mut Losses) -> Option<String> {
    match property {
        "DT" => Some(losses.date(value).map_or_else(|| value.to_owned(), |date| date.to_string())),
        "KM" | "TM" => number(value),
        "HA" | "ST" => value.parse::<u8>().ok().map(|_| value.to_owned()),
        "RU" => sgf::reads_back_as(value.trim(), rules).then(|| value.to_owned()),
        "RE" | "PL" => None,
        _ => (!sgf::is_among(sgf::OTHER_PROPERTIES, property.as_bytes())).then(|| value.to_owned()),
    }
}

/// Goes on in the node that is open. The first variation is the main line, so the rest of a line opens
/// a tree of its own.
fn push_line(text: &mut String, line: &Variation, rules: Rules) {
    push_note(text, &line.opening);
    // Edax cannot read a pass, and the next move's colour shows one.
    for (_, node) in line.nodes.iter().enumerate().filter(|&(index, _)| !line.is_implied_pass(index, rules)) {
        let value = match node.played {
            Move::Pass if rules.variant() == Variant::Renju => String::new(),
            Move::Pass => "PA".to_owned(),
            Move::Place(_) if rules.variant() == Variant::Reversi => rules.name(node.played).to_string(),
            Move::Place(square) => point(square),
        };
        text.extend([
            if node.alternatives.is_empty() { ";" } else { "(;" },
            colour(node.by),
            "[",
            &value,
            "]",
        ]);
        text.extend(
            sgf::MARKS
                .iter()
                .find(|(mark, ..)| Some(*mark) == node.said.mark)
                .map(|(_, name, value)| property(name, value)),
        );
        push_note(text, &node.said);
    }
    for node in line.nodes.iter().rev().filter(|node| !node.alternatives.is_empty()) {
        text.push(')');
        for alternative in &node.alternatives {
            let has_own_node = alternative.opening.text.is_some() || !alternative.opening.labels.is_empty();
            text.push_str(if has_own_node { "(;" } else { "(" });
            push_line(text, alternative, rules);
            text.push(')');
        }
    }
}

/// Adds its text and its labels. A node may have each property once, with any number of values.
fn push_note(text: &mut String, note: &Note) {
    text.extend(note.text.as_ref().map(|comment| property("C", comment)));
    let mut values = BTreeMap::<&str, String>::new();
    for (square, label) in &note.labels {
        let (name, value) = match SHAPES.iter().find(|(_, shape)| shape == label) {
            Some(&(name, _)) => (name, point(*square)),
            None => ("LB", format!("{}:{label}", point(*square))),
        };
        *values.entry(name).or_default() += &property("", &value);
    }
    for (name, values) in values {
        text.extend([name, &values]);
    }
}

fn colour(player: Player) -> &'static str {
    if player == Player::X { "B" } else { "W" }
}

fn point(square: Square) -> String {
    [square.column(), square.row()].map(|index| char::from(b'a' + index)).into_iter().collect()
}

fn result(record: &Record, losses: &mut Losses) -> Option<String> {
    if let Some(Forfeit { winner, cause }) = record.forfeit() {
        return Some(format!("{}+{cause}", colour(winner)));
    }
    let written = record.result()?;
    let margin = record.margin().or(RecordedResult::agreed_margin(&written));
    Some(match (margin, RecordedResult::parse(&written).map(RecordedResult::outcome)) {
        (Some(0.0), _) | (None, Some(Outcome::Draw)) => "0".to_owned(),
        (Some(margin), _) => {
            format!("{}+{}", if margin > 0.0 { 'B' } else { 'W' }, (margin.abs() * 1000.0).round() / 1000.0)
        }
        (None, Some(Outcome::Won(winner))) => format!("{}+", colour(winner)),
        (None, None) if written.eq_ignore_ascii_case("void") => "Void".to_owned(),
        (None, None) => {
            losses.unknown_result(&written);
            "?".to_owned()
        }
    })
}
