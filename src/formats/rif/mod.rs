//! RIF, the XML of RenjuNet's database. Each `<game>` is read alone, with the tables that came before it.

mod splitter;
mod tables;

use std::sync::{Arc, PoisonError, RwLock};

use roxmltree::{Document, Node};

use self::splitter::RifSplitter;
use self::tables::{Database, Table};
use super::moves::{not_a_move, whole_move};
use super::{Opened, Reader};
use crate::language::{Attempt, MoveHint, Program, RawFault, RecordFlaw, Remark};
use crate::rules::{GameOption, Rules, Variant};
use crate::text::{REPLACEMENT, Source, Span, is_space};

/// What the splitter has learnt of the file. Files that were joined have a database each.
type Databases = Arc<RwLock<Vec<Database>>>;

pub(super) fn open() -> Opened {
    let databases = Arc::new(RwLock::new(vec![Database::default()]));
    Opened::new(RifSplitter::new(Arc::clone(&databases)), RifReader(databases))
}

struct RifReader(Databases);

impl Reader for RifReader {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let text = source.text.unwrap_or_default();
        let document = Document::parse(text).map_err(|error| malformed(&error, text))?;
        let databases = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let own = databases.partition_point(|database| database.games_before < source.number) - 1;
        let game = document.root_element();
        begin(game, &databases[own], program);
        add_tags(game, &databases[own], program)?;
        for child in game.children().filter(Node::is_element) {
            let texts = child.children().filter(Node::is_text);
            match child.tag_name().name() {
                "move" => {
                    texts.into_iter().try_for_each(|moves| add_moves(&text[moves.range()], text, program))?
                }
                "info" => {
                    let info: String = texts.filter_map(|part| part.text()).collect();
                    add_tag("comment", &info, child.range(), program);
                }
                other => program.remark(Remark::UnknownProperty(other.to_owned())),
            }
        }
        Ok(())
    }

    fn finish(&self, _games: u64, _bytes: u64) -> Option<RawFault> {
        let is_cut_off =
            self.0.read().unwrap_or_else(PoisonError::into_inner).iter().any(|database| database.is_open);
        is_cut_off.then(|| RecordFlaw::OpenDatabase.at(Span::default()))
    }
}

fn malformed(error: &roxmltree::Error, text: &str) -> RawFault {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return RecordFlaw::OpenGame.at(Span::new(0, "<game".len()));
    }
    let place = error.pos();
    let line = text.split('\n').nth(place.row as usize - 1).unwrap_or(text);
    let (at, letter) = line.char_indices().take(place.col as usize).last().unwrap_or((0, '<'));
    let reason = error.to_string().replace(&format!(" at {place}"), "");
    RecordFlaw::BadXml(reason).at(Span::of(line.get(at..at + letter.len_utf8()).unwrap_or(line), text))
}

fn begin(game: Node, database: &Database, program: &mut Program) {
    let renju = Rules::usual(Variant::Renju);
    let row = game.attribute("rule").and_then(|id| database.row(Table::Rules, id));
    // Gomoku's tournaments are played to exactly five.
    let gomoku = Rules::usual(Variant::Gomoku)
        .with(GameOption::Exact)
        .filter(|_| row.is_some_and(|row| row.is_gomoku));
    program.reset(gomoku.unwrap_or(renju));
}

fn add_tags(game: Node, database: &Database, program: &mut Program) -> Result<(), RawFault> {
    for attribute in game.attributes() {
        let name = attribute.name();
        let value = attribute.value().trim();
        let range = attribute.range();
        let (tag, table) = match name {
            "black" | "white" => (name, Table::Players),
            "tournament" => ("event", Table::Tournaments),
            "rule" => (name, Table::Rules),
            "opening" => (name, Table::Openings),
            "bresult" => {
                add_tag("result", result(value), range, program);
                continue;
            }
            _ => {
                add_tag(name, value, range, program);
                continue;
            }
        };
        let row = database.row(table, value);
        if row.is_none() && !matches!(value, "" | "0") {
            program.remark(Remark::NoSuchRow { attribute: name.to_owned(), id: value.to_owned() });
        }
        if let Some(row) = row.filter(|row| row.name.contains(REPLACEMENT)) {
            return Err(RecordFlaw::UndecodableRow(row.name.clone()).at(Span::new(range.start, range.end)));
        }
        add_tag(tag, row.map_or(value, |row| &row.name), range.clone(), program);
        add_tag("date", row.map_or("", |row| &row.start), range, program);
    }
    Ok(())
}

fn result(blacks: &str) -> &str {
    match blacks.replace(',', ".").parse::<f64>() {
        Ok(1.0) => "1-0",
        Ok(0.5) => "1/2-1/2",
        Ok(0.0) => "0-1",
        _ => blacks,
    }
}

fn add_tag(name: &str, value: &str, range: std::ops::Range<usize>, program: &mut Program) {
    if !value.trim().trim_matches('-').is_empty() {
        program.add_tag(name, value.trim(), Span::new(range.start, range.end));
    }
}

fn add_moves(moves: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let moves = moves.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
    for word in
        moves.split(|next: char| is_space(next) || next.is_whitespace()).filter(|word| !word.is_empty())
    {
        let target =
            whole_move(word, program.rules).ok_or_else(|| not_a_move(word, text, MoveHint::Square))?;
        program.push_move(Attempt::bare(target), Span::of(word, text));
    }
    Ok(())
}
