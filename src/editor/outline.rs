//! A game with its cases and branches, as a tree.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::game::headings;
use crate::language::{Program, braces, parse_leniently};
use crate::rules::Rules;
use crate::text::Span;

/// A part of a script that an outline lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its title, or what it is.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// A game's rules, if they can be read.
    pub rules: Option<Rules>,
    /// All of it.
    pub range: Range<usize>,
    /// The statement that opens it.
    pub heading: Range<usize>,
    /// The cases and branches in it.
    pub children: Vec<Symbol>,
}

/// The kinds of [`Symbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A whole game.
    Game,
    /// A `branch`.
    Branch,
    /// A `case`.
    Case,
}

/// The outline of a game, as far as it can be read. One with no title is called by its `number` in its file.
pub fn outline(game: &str, number: u64) -> Symbol {
    let program = parse_leniently(game);
    let range = Span::of(game.trim(), game).range();
    let title = program.as_ref().and_then(|program| headings(program).into_iter().next());
    Symbol {
        name: title.unwrap_or_else(|| format!("game {number}")),
        kind: SymbolKind::Game,
        rules: program.as_ref().map(|program| program.rules),
        heading: program.as_ref().map_or(range.clone(), |program| program.header.range()),
        range,
        children: program.map_or_else(Vec::new, |program| branches(game, &program)),
    }
}

fn branches(game: &str, program: &Program) -> Vec<Symbol> {
    let ends = ends_of_braces(game);
    let mut children_of: HashMap<Option<u32>, Vec<Symbol>> = HashMap::new();
    // From the last, so that each has its children before it is added to its parent.
    for (index, branch) in program.branches.iter().enumerate().rev() {
        let heading = branch.span.range();
        let end = ends.range(heading.start..).next().map(|(_, end)| end.unwrap_or(game.trim_end().len()));
        let end = end.unwrap_or(heading.end);
        let title = branch.title.clone().filter(|title| !title.trim().is_empty());
        let mut children = children_of.remove(&Some(index as u32)).unwrap_or_default();
        children.reverse();
        children_of.entry(branch.parent).or_default().push(Symbol {
            name: title.unwrap_or("branch".to_owned()),
            kind: if branch.is_case() { SymbolKind::Case } else { SymbolKind::Branch },
            rules: None,
            range: heading.start..end,
            heading,
            children,
        });
    }
    children_of.remove(&None).into_iter().flatten().rev().collect()
}

/// For each `{`, the offset after its `}`, unless it is never closed.
pub(super) fn ends_of_braces(game: &str) -> BTreeMap<usize, Option<usize>> {
    let mut open = Vec::new();
    let mut ends = BTreeMap::new();
    for (at, brace) in braces(game) {
        if brace == "{" {
            open.push(at);
            ends.insert(at, None);
        } else if let Some(start) = open.pop() {
            ends.insert(start, Some(at + 1));
        }
    }
    ends
}
