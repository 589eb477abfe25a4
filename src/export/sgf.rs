//! One game tree a line, for Reversi and gomoku.

use super::properties::{property, tag_properties};
use super::tree::{self, Node};
use super::{Losses, Record};
use crate::fault::Unfit;
use crate::formats::SGF_TAGS;
use crate::program::RecordedResult;
use crate::rules::{Move, Outcome, Player, Rules, Square, State, Variant};

/// Properties that mean more than a tag.
const RESERVED: [&str; 12] = ["B", "W", "GM", "FF", "SZ", "CA", "AP", "AB", "AW", "AE", "PL", "RE"];

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    let rules = record.rules();
    let is_plain = rules.options().is_empty();
    let game = match rules.variant() {
        Variant::Reversi if is_plain => 2,
        Variant::Gomoku if is_plain => 4,
        _ => return Err(Unfit::NotPlainReversiOrGomoku(rules)),
    };
    losses.script_parts(record);
    let size = match (rules.columns(), rules.rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let mut text = format!("(;GM[{game}]FF[4]CA[UTF-8]SZ[{size}]");
    text += &tag_properties(record.tags(), &SGF_TAGS, &RESERVED, losses);
    text.extend(result(record).map(|result| property("RE", &result)));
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
    push_line(&mut text, &tree::main_line(record, losses), rules);
    Ok(text + ")\n")
}

/// The first variation is the main line, so the rest of a line opens a tree of its own.
fn push_line(text: &mut String, nodes: &[Node], rules: Rules) {
    for node in nodes {
        let value = match node.played {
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
    }
    for node in nodes.iter().rev().filter(|node| !node.alternatives.is_empty()) {
        text.push(')');
        for alternative in &node.alternatives {
            text.push('(');
            push_line(text, alternative, rules);
            text.push(')');
        }
    }
}

fn colour(player: Player) -> &'static str {
    if player == Player::X { "B" } else { "W" }
}

fn point(square: Square) -> String {
    [square.column(), square.row()].map(|index| char::from(b'a' + index)).into_iter().collect()
}

fn result(record: &Record) -> Option<String> {
    if let (None, Some(loser)) = (record.recorded_result(), record.resigned()) {
        return Some(format!("{}+R", colour(loser.opponent())));
    }
    let written = record.result()?;
    Some(match (record.margin(), RecordedResult::parse(&written).map(RecordedResult::outcome)) {
        (Some(0.0), _) | (None, Some(Outcome::Draw)) => "0".to_owned(),
        (Some(margin), _) => {
            format!("{}+{}", if margin > 0.0 { 'B' } else { 'W' }, (margin.abs() * 1000.0).round() / 1000.0)
        }
        (None, Some(Outcome::Won(winner))) => format!("{}+", colour(winner)),
        (None, None) if written == "*" => "?".to_owned(),
        (None, None) => written,
    })
}
