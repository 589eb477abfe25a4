//! SGF, for gomoku and Reversi.

use std::ops::Range;

use super::moves::leading_move;
use super::properties::{Item, Properties, key, unescaped};
use crate::fault::{Fault, FileFlaw, RecordFlaw};
use crate::formats::SGF_TAGS;
use crate::program::{Attempt, BRANCH_DEPTH_LIMIT, Program, Target, arrange, coordinate};
use crate::rules::{Grid, Passing, Player, Rules, Size, Square, Variant};
use crate::text::Span;

#[derive(Clone, Copy)]
struct Property<'a> {
    name: &'a str,
    value: &'a str,
    span: Span,
}

/// The moves between one `(` and the next bracket, and the variations that follow them.
struct Sequence {
    bracket: Span,
    moves: Range<usize>,
    variations: Vec<usize>,
}

/// A game as it is written. Its first variation comes first, but must run after the others.
#[derive(Default)]
struct Tree<'a> {
    root: Vec<Property<'a>>,
    moves: Vec<Property<'a>>,
    sequences: Vec<Sequence>,
    has_remarks: bool,
}

pub(super) fn read(text: &str, program: &mut Program) -> Result<(), Fault> {
    let tree = Tree::parse(text)?;
    program.reset(tree.rules()?);
    program.has_remarks = tree.has_remarks;
    tree.set_up(program)?;
    tree.root.iter().for_each(|property| add_tag(property, program));
    tree.add_line(0, 0, program)
}

impl<'a> Tree<'a> {
    fn parse(text: &'a str) -> Result<Tree<'a>, Fault> {
        let (mut tree, mut open, mut scanner) = (Tree::default(), Vec::<usize>::new(), Properties::new(text));
        while let Some(item) = scanner.next()? {
            match item {
                Item::Open(bracket) => {
                    let index = tree.sequences.len();
                    if let Some(&parent) = open.last() {
                        tree.sequences[parent].variations.push(index);
                    }
                    open.push(index);
                    let moves = tree.moves.len()..tree.moves.len();
                    tree.sequences.push(Sequence { bracket, moves, variations: Vec::new() });
                }
                Item::Close => drop(open.pop()),
                Item::Property { name, value, span } => {
                    tree.add(Property { name, value, span }, open[open.len() - 1])?
                }
            }
        }
        Ok(tree)
    }

    fn add(&mut self, property: Property<'a>, sequence: usize) -> Result<(), Fault> {
        let is_last = sequence + 1 == self.sequences.len();
        match &key(property.name) {
            b"B " | b"W " if is_last => {
                self.moves.push(property);
                self.sequences[sequence].moves.end += 1;
            }
            b"B " | b"W " => {
                return Err(RecordFlaw::MoveAfterVariations.at(property.span));
            }
            _ if self.moves.is_empty() && sequence == 0 => self.root.push(property),
            b"AB" | b"AW" | b"AE" => {
                return Err(RecordFlaw::LateSetUp.at(property.span));
            }
            b"RE" => self.root.push(property),
            _ => self.has_remarks = true,
        }
        Ok(())
    }

    fn find(&self, name: &[u8; 2]) -> Option<&Property<'a>> {
        self.root.iter().find(|property| key(property.name) == *name)
    }

    fn rules(&self) -> Result<Rules, Fault> {
        let game = self.find(b"GM");
        let variant = match game.map_or("1", |game| game.value.trim()) {
            "2" => Variant::Reversi,
            "4" => Variant::Gomoku,
            other => {
                let flaw = RecordFlaw::OtherSgfGame(game.map(|_| other.to_owned()));
                return Err(flaw.at(game.map_or(Span::new(0, 1), |game| game.span)));
            }
        };
        let Some(size) = self.find(b"SZ") else { return Ok(Rules::usual(variant)) };
        let (columns, rows) = size.value.split_once(':').unwrap_or((size.value, size.value));
        Rules::sized(variant, Size { columns: coordinate(columns.trim()), rows: coordinate(rows.trim()) })
            .ok_or_else(|| RecordFlaw::BadSize { written: size.value.to_owned(), variant }.at(size.span))
    }

    fn set_up(&self, program: &mut Program) -> Result<(), Fault> {
        let rules = program.rules;
        let changes = || {
            self.root.iter().filter(|property| matches!(&key(property.name), b"AB" | b"AW" | b"AE" | b"PL"))
        };
        let Some(first) = changes().next() else { return Ok(()) };
        // Listed pieces are the whole board; `PL` or `AE` alone changes the usual start.
        let is_listed = self.find(b"AB").or(self.find(b"AW")).is_some();
        let mut pieces =
            Player::BOTH.map(|side| if is_listed { Grid::EMPTY } else { *rules.start().pieces(side) });
        let mut mover =
            self.moves.first().map(side_of).or((rules.passing() != Passing::Never).then_some(Player::X));
        for property in changes() {
            let owner = match &key(property.name) {
                b"PL" => {
                    mover =
                        Some(if matches!(property.value, "W" | "w" | "2") { Player::O } else { Player::X });
                    continue;
                }
                b"AB" => Some(Player::X),
                b"AW" => Some(Player::O),
                _ => None,
            };
            let squares = rectangle(property, rules)?;
            pieces = Player::BOTH.map(|side| {
                if Some(side) == owner {
                    pieces[side.index()] | squares
                } else {
                    pieces[side.index()] - squares
                }
            });
        }
        program.set_up(arrange(rules, pieces, mover, first.span)?, first.span);
        Ok(())
    }

    fn add_line(&self, mut sequence: usize, depth: usize, program: &mut Program) -> Result<(), Fault> {
        loop {
            let Sequence { moves, variations, .. } = &self.sequences[sequence];
            for property in &self.moves[moves.clone()] {
                let target = target(property.value, property, program.rules)?;
                program.push_move(Attempt { by: Some(side_of(property)), target }, property.span);
            }
            let Some((&main, others)) = variations.split_first() else { return Ok(()) };
            for &other in others {
                let bracket = self.sequences[other].bracket;
                if depth == BRANCH_DEPTH_LIMIT {
                    return Err(FileFlaw::TooDeep.at(bracket));
                }
                let branch = program.open_branch(None, bracket);
                self.add_line(other, depth + 1, program)?;
                program.close_branch(branch);
            }
            sequence = main;
        }
    }
}

fn side_of(played: &Property) -> Player {
    if played.name.eq_ignore_ascii_case("B") { Player::X } else { Player::O }
}

fn target(written: &str, property: &Property, rules: Rules) -> Result<Target, Fault> {
    let written = written.trim().as_bytes();
    let (has_passes, is_narrow) = (rules.passing() != Passing::Never, rules.columns() < 16);
    match *written {
        [] => Ok(Target::Pass),
        [b'P', b'A' | b'S'] if has_passes => Ok(Target::Pass),
        [b'p', b'a' | b's'] | [b't', b't'] if has_passes && is_narrow => Ok(Target::Pass),
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => Ok(Target::Square(
            Square::new(row.to_ascii_lowercase() - b'a', column.to_ascii_lowercase() - b'a'),
        )),
        _ => leading_move(written, rules)
            .filter(|&(_, length)| length == written.len())
            .map(|(target, _)| target)
            .ok_or_else(|| RecordFlaw::NotAPoint(property.value.to_owned()).at(property.span)),
    }
}

/// The squares of `aa` or of `aa:cc`.
fn rectangle(property: &Property, rules: Rules) -> Result<Grid, Fault> {
    if property.value.is_empty() {
        return Ok(Grid::EMPTY);
    }
    let corner = |written| match target(written, property, rules)? {
        Target::Square(square) if rules.size().contains(square) => Ok(square),
        _ => Err(RecordFlaw::PointOffBoard(str::to_owned(written)).at(property.span)),
    };
    let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
    let (from, to) = (corner(from)?, corner(to)?);
    let is_inside = |square: &Square| {
        (from.row..=to.row).contains(&square.row) && (from.column..=to.column).contains(&square.column)
    };
    Ok(rules.size().squares().filter(is_inside).collect())
}

fn add_tag(property: &Property, program: &mut Program) {
    let value = unescaped(property.value);
    match &key(property.name) {
        _ if value.is_empty() => {}
        b"GM" | b"FF" | b"SZ" | b"CA" | b"AP" | b"AB" | b"AW" | b"AE" | b"PL" => {}
        b"RE" => program.add_tag("result", &result_of(&value), property.span),
        key => {
            let known = SGF_TAGS.iter().find(|(property, _)| property.as_bytes() == key);
            program.add_tag(known.map_or(property.name, |(_, tag)| tag), &value, property.span);
        }
    }
}

/// `B+4` is Black's margin, `W+` only names the winner, and `B+R` stays as it is.
fn result_of(written: &str) -> String {
    let is_margin = |margin: &str| {
        margin.starts_with(|digit: char| digit.is_ascii_digit()) && margin.parse::<f64>().is_ok()
    };
    match written.trim().split_once('+') {
        Some(("B" | "b", "")) => "1-0".to_owned(),
        Some(("W" | "w", "")) => "0-1".to_owned(),
        Some(("B" | "b", margin)) if is_margin(margin) => format!("+{margin}"),
        Some(("W" | "w", margin)) if is_margin(margin) => format!("-{margin}"),
        _ if written.eq_ignore_ascii_case("draw") => "1/2-1/2".to_owned(),
        _ => written.to_owned(),
    }
}
