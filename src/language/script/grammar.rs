//! Runs the pest grammar, and hands out its tokens with their places in the game's text.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::explain::explain;
use crate::language::RawFault;
use crate::rules::Player;
use crate::text::{Span, is_space};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/plyscript.pest"]
pub(super) struct Grammar;

/// The words that the keywords among these rules stand for.
pub(super) fn keywords_of(rules: &[Rule]) -> Vec<String> {
    let names = rules.iter().map(|rule| format!("{rule:?}"));
    names.filter_map(|name| name.strip_suffix("_word").map(|word| word.replace('_', "-"))).collect()
}

/// pest keeps every token of a parse, so a long game is given to it this much at a time.
const WINDOW_BYTES: usize = 64 << 10;

/// What one rule of the grammar matched.
#[derive(Clone)]
pub(super) struct Token<'a> {
    pair: Pair<'a, Rule>,
    game: &'a str,
    base: usize,
}

/// The tokens inside another.
pub(super) struct Tokens<'a> {
    pairs: Pairs<'a, Rule>,
    game: &'a str,
    base: usize,
}

impl<'a> Token<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'a str {
        self.pair.as_str().trim_end_matches(is_space)
    }

    /// The text that spans count in.
    pub fn game(&self) -> &'a str {
        self.game
    }

    pub fn span(&self) -> Span {
        let start = self.base + self.pair.as_span().start();
        Span::new(start, start + self.text().len())
    }

    pub fn parts(self) -> Tokens<'a> {
        Tokens { pairs: self.pair.into_inner(), game: self.game, base: self.base }
    }

    pub fn player(&self) -> Player {
        match self.text().as_bytes()[0].to_ascii_lowercase() {
            b'x' | b'b' => Player::X,
            _ => Player::O,
        }
    }

    /// The value of a `string` or a `word`.
    pub fn unquoted(&self) -> String {
        let text = self.text();
        if self.rule() != Rule::string {
            return text.to_owned();
        }
        let mut characters = text[1..text.len() - 1].chars();
        std::iter::from_fn(|| match characters.next()? {
            '\\' => characters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
            plain => Some(plain),
        })
        .collect()
    }
}

impl<'a> Tokens<'a> {
    /// The next token, if `rule` matched it.
    pub fn take_if(&mut self, rule: Rule) -> Option<Token<'a>> {
        if self.pairs.peek()?.as_rule() == rule { self.next() } else { None }
    }

    /// The next token, where the grammar requires one.
    pub fn required(&mut self) -> Token<'a> {
        self.next().expect("the grammar requires a token here")
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(Token { pair: self.pairs.next()?, game: self.game, base: self.base })
    }
}

/// Parses `text[base..]` from `rule`.
pub(super) fn parse(rule: Rule, text: &str, base: usize) -> Result<Tokens<'_>, RawFault> {
    match Grammar::parse(rule, &text[base..]) {
        Ok(pairs) => Ok(Tokens { pairs, game: text, base }),
        Err(error) => Err(explain(&error, text, base)),
    }
}

/// A statement that the grammar refused, from its start to the end of the game.
pub(super) struct Malformed<'a> {
    pub fault: RawFault,
    pub rest: &'a str,
}

/// Visits each step and comment of `text` from `base` on, up to the first that is malformed.
pub(super) fn each_step<'a>(
    text: &'a str,
    mut base: usize,
    mut visit: impl FnMut(Token<'a>),
) -> Result<(), Malformed<'a>> {
    let mut window = WINDOW_BYTES;
    loop {
        let limit = text.floor_char_boundary(base + window);
        let script = parse(Rule::script, &text[..limit], base).expect("a script may be empty").required();
        let stop = base + script.pair.as_span().end();
        let mut steps = script.parts().filter(|step| step.rule() != Rule::end).peekable();
        let mut resume = stop;
        while let Some(step) = steps.next() {
            // The window may have cut the last step short, so that one is read again.
            if limit < text.len() && steps.peek().is_none() {
                resume = step.span().start as usize;
            } else {
                visit(step);
            }
        }
        if limit == text.len() {
            let rest = text[stop..].trim_start_matches(is_space);
            return if rest.is_empty() {
                Ok(())
            } else {
                parse(Rule::one_step, text, text.len() - rest.len())
                    .map(drop)
                    .map_err(|fault| Malformed { fault, rest })
            };
        }
        window = if resume == base { window * 2 } else { WINDOW_BYTES };
        base = resume;
    }
}
