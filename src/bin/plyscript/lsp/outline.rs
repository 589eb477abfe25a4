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
    let symbols = games.map(|(game, number)| as_json(&lines, game, &editor::outline(game.text, number)));
    if document.client.nests_symbols {
        return symbols.collect();
    }
    let mut list = Vec::new();
    for symbol in symbols {
        add_flat(&symbol, None, &document.uri, &mut list);
    }
    list
}

/// For an editor that takes only a list, in which each symbol names the one around it.
fn add_flat(symbol: &Value, container: Option<&Value>, uri: &str, list: &mut Vec<Value>) {
    let mut item = json!({"name": symbol["name"], "kind": symbol["kind"], "location": {"uri": uri, "range": symbol["range"]}});
    if let Some(name) = container {
        item["containerName"] = name.clone();
    }
    list.push(item);
    for child in symbol["children"].as_array().into_iter().flatten() {
        add_flat(child, Some(&symbol["name"]), uri, list);
    }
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
