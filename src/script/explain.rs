//! Says in a person's words why the grammar refused a statement.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::{Rule, is_space};
use super::lookalike::{closest, lookalike, lookalike_fault};
use crate::fault::{Fault, listed, quoted};
use crate::source::Span;

/// `error` came from parsing `text[base..]`.
pub(super) fn explain(error: &Error<Rule>, text: &str, base: usize) -> Fault {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let rest = text[base + offset..].trim_start_matches(is_space);
    let stop = Stop { text, base, at: text.len() - rest.len(), expected };
    (stop.bad_string().or_else(|| stop.bad_board()).or_else(|| stop.disguised()).or_else(|| stop.misspelt()))
        .unwrap_or_else(|| stop.unexpected())
}

/// Where the grammar stopped, in the statement that starts at `base`.
struct Stop<'a> {
    text: &'a str,
    base: usize,
    at: usize,
    expected: &'a [Rule],
}

fn ends_word(character: char) -> bool {
    is_space(character) || matches!(character, '\n' | '\r' | ';' | '#' | '{' | '}' | '"' | ',')
}

impl Stop<'_> {
    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// The word that the grammar stopped at, or the one character if that is not part of a word.
    fn word(&self) -> &str {
        let rest = &self.text[self.at..];
        match rest.find(ends_word).unwrap_or(rest.len()) {
            0 if rest.starts_with(['\n', '\r', ';', '#']) => "",
            0 => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
            length => &rest[..length],
        }
    }

    fn span(&self) -> Span {
        match self.word() {
            "" => Span::of(self.text[self.base..self.at].trim_end_matches(is_space), self.text),
            word => Span::of(word, self.text),
        }
    }

    fn bad_string(&self) -> Option<Fault> {
        let line = self.text[self.at..].split(['\n', '\r']).next()?;
        if !line.starts_with('"') || !self.expects(Rule::string) {
            return None;
        }
        let mut characters = line.char_indices().skip(1);
        while let Some((at, character)) = characters.next() {
            if character != '\\' {
                continue;
            }
            if let Some((_, escaped)) =
                characters.next().filter(|&(_, next)| !matches!(next, '"' | '\\' | 'n'))
            {
                let span = Span::new(self.at + at, self.at + at + 1 + escaped.len_utf8());
                return Some(
                    Fault::syntax(span, format!("`\\{escaped}` is not an escape"))
                        .help(r#"the escapes are `\"`, `\\` and `\n`; write `\\` for a backslash"#),
                );
            }
        }
        let curly = line.rfind(['”', '“']).and_then(|at| lookalike_fault(&line[at..], self.at + at));
        Some(curly.unwrap_or_else(|| {
            Fault::syntax(Span::of(line, self.text), "this string is never closed")
                .help("end it with `\"` on the same line; `\\n` stands for a line end")
        }))
    }

    /// Cells are one token, so the grammar cannot say which of them is wrong.
    fn bad_board(&self) -> Option<Fault> {
        let brace = self.base + self.text[self.base..self.at].find('{')?;
        if self.text[brace..self.at].contains('}') || self.text[self.base..brace].contains('"') {
            return None;
        }
        let lines =
            self.text[brace + 1..].split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line));
        if !lines.clone().any(|line| line.contains('}')) {
            return Some(
                Fault::syntax(Span::new(brace, brace + 1), "this `{` is never closed")
                    .help("end the board with `}`"),
            );
        }
        let written = lines.flat_map(|line| line.split_inclusive(|_| true)).take_while(|&cell| cell != "}");
        if written.clone().any(|cell| "123456789,".contains(cell)) {
            return None;
        }
        let cell = written.clone().find(|cell| !"XOxo*.-?/".contains(cell) && !cell.starts_with(is_space))?;
        let span = Span::of(cell, self.text);
        Some(zero_for_o(cell, span).or_else(|| lookalike_fault(cell, span.start as usize)).unwrap_or_else(
            || {
                Fault::syntax(span, format!("{} is not a cell", quoted(cell)))
                    .help("a cell is `X`, `O` or `.`")
            },
        ))
    }

    fn disguised(&self) -> Option<Fault> {
        // `X 2，3` stops at the comma, and `Ο 2,3` at its first letter.
        let word = self.word();
        if word.chars().all(|character| character.is_ascii() || lookalike(character).is_some())
            || word.starts_with(|first| lookalike(first).is_some_and(|(_, meant)| meant == '"'))
        {
            let zero = zero_for_o(word, self.span()).filter(|_| self.expects(Rule::player));
            return zero.or_else(|| lookalike_fault(word, self.at)).or_else(|| self.zero_resigns());
        }
        None
    }

    /// `0 resigns` reads as a move until its second word.
    fn zero_resigns(&self) -> Option<Fault> {
        let before = self.text[self.base..self.at].trim_end_matches(is_space);
        zero_for_o(before, Span::of(before, self.text))
    }

    fn keywords(&self) -> Vec<String> {
        let names = self.expected.iter().map(|rule| format!("{rule:?}"));
        names.filter_map(|name| name.strip_suffix("_word").map(|word| word.replace('_', "-"))).collect()
    }

    fn misspelt(&self) -> Option<Fault> {
        let mut known = self.keywords();
        if self.expects(Rule::player) {
            known.extend(["black", "white"].map(String::from));
        }
        if self.expects(Rule::moves) || self.expects(Rule::one_move) || self.expects(Rule::end) {
            known.push("pass".to_owned());
        }
        let meant = closest(self.word(), known)?;
        let message = format!("{} is not a word that can come here", quoted(self.word()));
        Some(Fault::syntax(self.span(), message).help(format!("did you mean `{meant}`?")))
    }

    fn unexpected(&self) -> Fault {
        // Only an option's value must run to the end of its text.
        if self.expects(Rule::EOI) && self.word().is_empty() {
            let rest = &self.text[self.at..];
            let message = format!("expected nothing more, but found {}", quoted(rest));
            return Fault::syntax(Span::of(rest, self.text), message)
                .help("this option takes one value, and not a script");
        }
        let found = match self.word() {
            "" => "the statement ends here".to_owned(),
            word => format!("found {}", quoted(word)),
        };
        let keywords: Vec<String> = self.keywords().iter().map(|word| format!("`{word}`")).collect();
        let fault = |wanted: &str| Fault::syntax(self.span(), format!("expected {wanted}, but {found}"));
        if self.expects(Rule::game_word) {
            return fault("a move or a statement").help(
                "a move is written `d3`, `2,3` or `X d3`; other statements start with `game`, `tag`, `position`, \
                 `expect`, `branch`, `auto` or `show`",
            );
        }
        if self.expects(Rule::winner_word) {
            return fault("a claim").help(format!("a claim starts with {}", listed(&keywords, "or")));
        }
        let mut wanted: Vec<String> =
            self.expected.iter().filter_map(|&rule| described(rule)).map(String::from).collect();
        wanted.dedup();
        wanted.extend(keywords);
        let fault =
            fault(&if wanted.is_empty() { "something else".to_owned() } else { listed(&wanted, "or") });
        if self.word().starts_with('\'') {
            fault.help("a string goes in double quotes")
        } else if !self.expects(Rule::end) {
            fault
        } else if self.text[self.base..].get(..3).is_some_and(|word| word.eq_ignore_ascii_case("tag")) {
            fault.help("a value of several words goes in double quotes")
        } else {
            fault.help("`;` or a line end comes between statements, and a named player makes just one move")
        }
    }
}

fn zero_for_o(word: &str, span: Span) -> Option<Fault> {
    (word == "0").then(|| {
        Fault::syntax(span, "this is the digit `0` (zero), not the letter `O`")
            .help("did you mean the letter `O`?")
    })
}

fn described(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::end | Rule::EOI => "the end of the statement",
        Rule::moves | Rule::one_move => "a move",
        Rule::player | Rule::pieces => "a player (`X` or `O`)",
        Rule::string => "a quoted string",
        Rule::word => "a word",
        Rule::number => "a number",
        Rule::tally => "two numbers such as `13-0`",
        Rule::margin => "a margin such as `+18`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        _ => return None,
    })
}
