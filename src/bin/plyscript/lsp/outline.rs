//! A file's games, with their cases and branches.

use plyscript::editor::{self, Symbol, SymbolKind};
use plyscript::wording::printable;
use serde_json::{Value, json};

use super::document::{Game, OpenFile};
use super::positions::Lines;

// The protocol's kinds of symbol.
const MODULE: u8 = 2;
const NAMESPACE: u8 = 3;
const FUNCTION: u8 = 12;

pub(super) fn outline(document: &OpenFile) -> Vec<Value> {
    let lines = document.lines();
    let games = document.games().into_iter().zip(1..);
    games.map(|(game, number)| as_json(&lines, game, &editor::outline(game.text, number))).collect()
}

fn as_json(lines: &Lines, game: Game, symbol: &Symbol) -> Value {
    let kind = match symbol.kind {
        SymbolKind::Game => MODULE,
        SymbolKind::Case => FUNCTION,
        _ => NAMESPACE,
    };
    let mut value = json!({
    "name": printable(&symbol.name),
    "kind": kind,
    "range": lines.extent(game.in_file(&symbol.range)),
    "selectionRange": lines.extent(game.in_file(&symbol.heading)),
    });
    if symbol.kind != SymbolKind::Game || symbol.rules.is_some() {
        value["children"] = symbol.children.iter().map(|child| as_json(lines, game, child)).collect();
    }
    if let Some(rules) = symbol.rules {
        value["detail"] = rules.to_string().into();
    }
    value
}
