//! Semantic tokens, which give an editor its colours.

use plyscript::editor::{Highlight, highlights};
use serde_json::{Value, json};

use super::document::OpenFile;
use super::positions::Point;

/// The protocol's own names, which every theme has a colour for.
const TYPES: [(Highlight, &str); 7] = [
    (Highlight::Comment, "comment"),
    (Highlight::String, "string"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Game, "type"),
    (Highlight::Player, "enumMember"),
    (Highlight::Move, "function"),
    (Highlight::Number, "number"),
];

pub(super) fn provider() -> Value {
    json!({"legend": {"tokenTypes": TYPES.map(|(_, name)| name), "tokenModifiers": []}, "full": true})
}

/// Each token is five numbers, and its place counts from the token before it.
pub(super) fn tokens(document: &OpenFile) -> Value {
    let mut lines = document.lines();
    let mut data = Vec::new();
    let mut previous = Point::default();
    for game in document.games() {
        for (range, highlight) in highlights(game.text) {
            let Some(kind) = TYPES.iter().position(|&(known, _)| known == highlight) else { continue };
            let range = game.in_file(&range);
            let [start, end] = [range.start, range.end].map(|offset| lines.next_point(offset));
            let from = if start.line == previous.line { previous.character } else { 0 };
            data.extend([
                start.line - previous.line,
                start.character - from,
                end.character - start.character,
                kind,
                0,
            ]);
            previous = start;
        }
    }
    json!({"data": data})
}
