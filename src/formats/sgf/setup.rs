//! What an SGF game starts from: its rules, its board and any pieces on it.

use super::tree::{Tree, is_move};
use crate::formats::moves::whole_move;
use crate::formats::other_games::refuse_other_game;
use crate::formats::properties::Property;
use crate::language::{Program, RawFault, RecordFlaw, Remark, Target, arrange, coordinate};
use crate::rules::{GameOption, Grid, Passing, Player, Rules, Size, Square, Variant};
use crate::text::Span;

/// Starts `program` afresh under the rules that the game and the user give.
pub(super) fn begin(tree: &Tree, given: Option<Rules>, program: &mut Program) -> Result<(), RawFault> {
    let game = tree.find(b"GM");
    let variant = match (game.map(|game| game.value.trim()), given) {
        (Some("2"), _) => Variant::Reversi,
        (Some("4"), _) => Variant::Gomoku,
        // Programs for five in a row write what Go's editors do.
        (None | Some("1"), Some(given)) if given.has_fouls() => Variant::Gomoku,
        // Some have taken the next number after gomoku's for renju, though it belongs to another game.
        (Some("5"), Some(given)) if given.is_five_in_a_row() => Variant::Gomoku,
        (None | Some("1"), Some(given)) => given.variant(),
        (other, _) => {
            return Err(RecordFlaw::OtherSgfGame(other.map(str::to_owned))
                .at(game.map_or(Span::new(0, 1), |game| game.span)));
        }
    };
    let same_game =
        given.filter(|given| given.variant() == variant || given.has_fouls() && variant == Variant::Gomoku);
    let size = tree.find(b"SZ").map(|size| {
        let (columns, rows) = size.value.split_once(':').unwrap_or((size.value, size.value));
        Rules::sized(variant, Size { columns: coordinate(columns.trim()), rows: coordinate(rows.trim()) })
            .ok_or_else(|| RecordFlaw::BadSize { written: size.value.to_owned(), variant }.at(size.span))
    });
    let plain = size
        .transpose()?
        .or(same_game.and_then(|given| Rules::sized(variant, given.size())))
        .unwrap_or(Rules::usual(variant));
    let rule = tree.find(b"RU").filter(|rule| !rule.value.trim().is_empty());
    let known = rule.and_then(|rule| rules_named(rule.value.trim(), plain));
    program.reset(known.unwrap_or_else(|| plain.with_options_of(given)));
    match rule {
        Some(rule) if known.is_none() => {
            // Gomocup numbers its two kinds of Caro 8 and 9.
            let is_caro = variant == Variant::Gomoku && matches!(rule.value.trim(), "8" | "9");
            refuse_other_game(if is_caro { "Caro" } else { rule.value }, rule.span, program.rules)?;
            program
                .remark(Remark::UnknownRules { written: rule.value.trim().to_owned(), used: program.rules });
        }
        None if variant == Variant::Gomoku && same_game.is_none() => program.remark(Remark::NoRule),
        _ => {}
    }
    set_up(tree, program)
}

/// Whether a value of `RU` says no more than the game's rules do, and so needs no tag. An opening rule says more.
pub(super) fn says_only_the_rules(name: &str, rules: Rules) -> bool {
    let is_plain =
        ["0", "1", "2", "4", "freestyle", "standard", "renju"].iter().any(|it| it.eq_ignore_ascii_case(name));
    is_plain && rules.is_five_in_a_row()
}

/// Whether a game that is written with this value of `RU` is read back under these rules.
pub(crate) fn reads_back_as(name: &str, rules: Rules) -> bool {
    let variant = if rules.has_fouls() { Variant::Gomoku } else { rules.variant() };
    let plain = Rules::sized(variant, rules.size()).unwrap_or(rules);
    refuse_other_game(name, Span::default(), plain).is_ok()
        && rules_named(name, plain).unwrap_or(plain) == rules
}

/// What a value of `RU` makes of the `plain` game, if it is known. The numbers are Gomocup's.
fn rules_named(name: &str, plain: Rules) -> Option<Rules> {
    match (plain.variant(), name.to_ascii_lowercase().as_str()) {
        (Variant::Gomoku, "0" | "freestyle") => Some(plain),
        (Variant::Gomoku, "1" | "standard") => plain.with(GameOption::Exact),
        // The opening rules are all ways to start a game of renju.
        (_, "2" | "4" | "renju" | "rif" | "yamaguchi" | "sakata" | "tarannikov") => plain.as_renju(),
        (_, name) if name.starts_with("soosyrv") || name.starts_with("taraguchi") => plain.as_renju(),
        _ => None,
    }
}

fn set_up(tree: &Tree, program: &mut Program) -> Result<(), RawFault> {
    let rules = program.rules;
    let changes = || tree.opening().iter().filter(|(key, _)| matches!(key, b"AB" | b"AW" | b"AE" | b"PL"));
    let Some((_, first)) = changes().next() else { return Ok(()) };
    // Listed pieces are the whole board; `PL` or `AE` alone changes the usual start.
    let is_listed = changes().any(|(key, _)| matches!(key, b"AB" | b"AW"));
    let mut pieces =
        Player::BOTH.map(|side| if is_listed { Grid::EMPTY } else { *rules.start().pieces(side) });
    let first_mover = tree.line_from(0).find(|keyed| is_move(keyed)).map(|(key, _)| side_of(key));
    let mut mover = first_mover.or((rules.passing() == Passing::WhenStuck).then_some(Player::X));
    for (key, property) in changes() {
        if key == b"PL" {
            mover = Some(match property.value.trim() {
                "B" | "b" | "1" => Player::X,
                "W" | "w" | "2" => Player::O,
                other => return Err(RecordFlaw::NotASide(other.to_owned()).at(property.span)),
            });
            continue;
        }
        let squares = rectangle(property, rules)?;
        pieces = pieces.map(|pieces| pieces - squares);
        if let Some(owner) = [b"AB", b"AW"].iter().position(|adds| key == *adds) {
            pieces[owner] = pieces[owner] | squares;
        }
    }
    program.set_up(arrange(rules, pieces, mover, first.span)?, first.span);
    Ok(())
}

pub(super) fn side_of(key: &[u8; 2]) -> Player {
    if key[0] == b'B' { Player::X } else { Player::O }
}

pub(super) fn target(written: &str, property: &Property, rules: Rules) -> Result<Target, RawFault> {
    let written = written.trim();
    let has_passes = rules.passing() == Passing::WhenStuck;
    let is_narrow = rules.columns() < 16;
    match *written.as_bytes() {
        [] => Ok(Target::Pass),
        [b'P', b'A' | b'S'] if has_passes => Ok(Target::Pass),
        [b'p', b'a' | b's'] if has_passes && is_narrow => Ok(Target::Pass),
        [b't', b't'] if rules.columns().max(rules.rows()) <= 19 => Ok(Target::Pass),
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => Ok(Target::Square(
            Square::new(row.to_ascii_lowercase() - b'a', column.to_ascii_lowercase() - b'a'),
        )),
        _ => whole_move(written, rules)
            .ok_or_else(|| RecordFlaw::NotAPoint(property.value.to_owned()).at(property.span)),
    }
}

/// The squares of `aa` or of `aa:cc`.
pub(super) fn rectangle(property: &Property, rules: Rules) -> Result<Grid, RawFault> {
    if property.value.is_empty() {
        return Ok(Grid::EMPTY);
    }
    let corner = |written| match target(written, property, rules)? {
        Target::Square(square) if rules.size().contains(square) => Ok(square),
        _ => Err(RecordFlaw::PointOffBoard(str::to_owned(written)).at(property.span)),
    };
    let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
    let from = corner(from)?;
    let to = corner(to)?;
    let between = |at: u8, one: u8, other: u8| (one.min(other)..=one.max(other)).contains(&at);
    let is_inside = |square: &Square| {
        between(square.row, from.row, to.row) && between(square.column, from.column, to.column)
    };
    Ok(rules.size().squares().filter(is_inside).collect())
}
