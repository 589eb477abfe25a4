//! The tables of a RIF database, which its games point into.

use std::collections::HashMap;

use roxmltree::Document;

#[derive(Clone, Copy)]
pub(super) enum Table {
    Players,
    Tournaments,
    Rules,
    Openings,
}

pub(super) struct Row {
    pub name: String,
    /// A tournament's first day, or else its year.
    pub start: String,
    pub is_gomoku: bool,
}

#[derive(Default)]
pub(super) struct Database {
    /// How many games the file has before it.
    pub games_before: u64,
    /// Its end tag is still to come.
    pub is_open: bool,
    tables: [HashMap<String, Row>; 4],
}

impl Table {
    pub fn of_element(name: &[u8]) -> Option<Table> {
        match name {
            b"player" => Some(Table::Players),
            b"tournament" => Some(Table::Tournaments),
            b"rule" => Some(Table::Rules),
            b"opening" => Some(Table::Openings),
            _ => None,
        }
    }
}

impl Database {
    pub fn opened_after(games_before: u64) -> Database {
        Database { games_before, is_open: true, ..Database::default() }
    }

    pub fn row(&self, table: Table, id: &str) -> Option<&Row> {
        self.tables[table as usize].get(id)
    }

    /// `tag` is a row's start tag. One that cannot be read is missed by the games that point to it.
    pub fn add(&mut self, table: Table, tag: &str) {
        let closed = format!("{}/>", tag.trim_end_matches(['/', '>']));
        let Ok(document) = Document::parse(&closed) else { return };
        let field = |name| document.root_element().attribute(name).unwrap_or_default().trim();
        let name = format!("{} {}", field("name"), field("surname")).trim().to_owned();
        let is_gomoku = field("category") == "2" || name.to_ascii_lowercase().contains("gomoku");
        let start = if field("start").is_empty() { field("year") } else { field("start") };
        let row = Row { name, start: start.to_owned(), is_gomoku };
        self.tables[table as usize].insert(field("id").to_owned(), row);
    }
}
