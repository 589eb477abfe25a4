//! Text to point at, for a game in a binary file.

use std::collections::BTreeMap;

use crate::language::{Action, Program, target_text};
use crate::text::Span;

/// A binary game written out for a diagnostic: the text, and where a span of the record falls in it.
pub(super) fn listing(program: &Program) -> (String, impl Fn(Span) -> Span + use<>) {
    let mut text = String::new();
    let mut places = BTreeMap::new();
    let mut add = |word: &str, at: Span| {
        places.insert(at.start, Span::new(text.len(), text.len() + word.len()));
        text += word;
    };
    for statement in &program.statements {
        if let Action::Play(attempt) = statement.action {
            let is_off_board = attempt.target.is_off_board(program.rules);
            add(
                &if is_off_board { "??".to_owned() } else { target_text(attempt.target, program.rules) },
                statement.span,
            );
        }
    }
    if let Some(result) = program.tags.find("result") {
        add(" ", Span::default());
        add(result.value, result.span);
    }
    (text, move |span: Span| places.get(&span.start).copied().unwrap_or_default())
}
