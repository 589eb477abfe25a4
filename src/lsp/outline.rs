//! A file's games, with their cases and branches.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::document::{Document, Game};
use super::positions::Lines;
use crate::program::Program;
use crate::report::headings;
use crate::script::unfinished::{braces, parse_leniently};
use crate::text::{Span, printable};

// The protocol's kinds of symbol.
const MODULE: u8 = 2;
const NAMESPACE: u8 = 3;
const FUNCTION: u8 = 12;

pub(super) fn outline(document: &Document) -> Vec<Value> {
    let lines = document.lines();
    let symbol = |(game, number): (Game, u64)| {
        let (program, whole) = (parse_leniently(game.text), Span::of(game.text.trim(), game.text));
        let name = program.as_ref().and_then(|program| headings(program).into_iter().next());
        let mut symbol = symbol(
            &lines,
            game,
            name.unwrap_or_else(|| format!("game {number}")),
            MODULE,
            [whole, program.as_ref().map_or(whole, |program| program.header)],
        );
        if let Some(program) = program {
            symbol["detail"] = program.rules.to_string().into();
            symbol["children"] = branches(&lines, game, &program).into();
        }
        symbol
    };
    document.games().into_iter().zip(1..).map(symbol).collect()
}

fn branches(lines: &Lines, game: Game, program: &Program) -> Vec<Value> {
    let (mut open, mut ends) = (Vec::new(), std::collections::BTreeMap::new());
    for (at, brace) in braces(game.text) {
        match brace {
            "{" => open.push(at),
            _ => ends.extend(open.pop().map(|start| (start, at + 1))),
        }
    }
    ends.extend(open.into_iter().map(|start| (start, game.text.trim_end().len())));
    // From the last, so that each has its children before it is added to its parent.
    let mut children: HashMap<Option<u32>, Vec<Value>> = HashMap::new();
    let take = |children: &mut HashMap<_, Vec<Value>>, parent| {
        children.remove(&parent).into_iter().flatten().rev().collect::<Vec<_>>()
    };
    for (index, branch) in program.branches.iter().enumerate().rev() {
        let start = branch.span.range().start;
        let whole =
            Span::new(start, ends.range(start..).next().map_or(branch.span.range().end, |(_, &end)| end));
        let name =
            branch.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or("branch".to_owned());
        let mut symbol = symbol(
            lines,
            game,
            name,
            if branch.is_case() { FUNCTION } else { NAMESPACE },
            [whole, branch.span],
        );
        symbol["children"] = take(&mut children, Some(index as u32)).into();
        children.entry(branch.parent).or_default().push(symbol);
    }
    take(&mut children, None)
}

fn symbol(lines: &Lines, game: Game, name: String, kind: u8, spans: [Span; 2]) -> Value {
    let [range, heading] = spans.map(|span| lines.extent(game.in_file(span)));
    json!({"name": printable(&name), "kind": kind, "range": range, "selectionRange": heading})
}
