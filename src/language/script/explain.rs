//! Works out why the grammar refused a statement.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::{Rule, keywords_of};
use super::scanner::{escapes, regions};
use super::{Region, parts_in};
use crate::language::RawFault;
use crate::language::fault::{Expected, ScriptFlaw, SyntaxHint};
use crate::rules::Player;
use crate::text::{Lookalike, Span, closest, is_digits, is_space};

/// `error` came from parsing `text[base..]`.
pub(super) fn explain(error: &Error<Rule>, text: &str, base: usize) -> RawFault {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let rest = text[base + offset..].trim_start_matches(is_space);
    let stop = Stop { text, base, at: text.len() - rest.len(), expected };
    (stop
        .bad_string()
        .or_else(|| stop.bad_board())
        .or_else(|| stop.disguised())
        .or_else(|| stop.misspelt().filter(|_| stop.other_habit().is_none())))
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

    fn bad_string(&self) -> Option<RawFault> {
        let line = self.text[self.at..].split(['\n', '\r']).next()?;
        if !line.starts_with('"') || !self.expects(Rule::string) {
            return None;
        }
        if let Some((at, escaped)) = escapes(line).find(|&(_, escaped)| !matches!(escaped, '"' | '\\' | 'n'))
        {
            let span = Span::new(self.at + at - 1, self.at + at + escaped.len_utf8());
            return Some(ScriptFlaw::BadEscape(escaped).at(span));
        }
        let curly = line.rfind(['”', '“']).and_then(|at| RawFault::lookalike_in(&line[at..], self.text));
        Some(curly.unwrap_or_else(|| ScriptFlaw::OpenString.at(Span::of(line, self.text))))
    }

    /// Cells are one token, so the grammar cannot say which of them is wrong.
    fn bad_board(&self) -> Option<RawFault> {
        // A quote among cells is one more bad cell.
        let characters = |text| {
            let parts = regions(text).filter(|&(region, _)| region != Region::Comment);
            parts.flat_map(|(_, part)| part.split_inclusive(|_| true))
        };
        let opening =
            parts_in(Region::Code, &self.text[self.base..self.at]).find_map(|code| code.matches('{').next());
        let brace = Span::of(opening?, self.text);
        if self.text[brace.range().end..self.at].contains('}') {
            return None;
        }
        let after = characters(&self.text[brace.range().end..]);
        if !after.clone().any(|mark| mark == "}") {
            return Some(ScriptFlaw::OpenBoard.at(brace));
        }
        let mut written = after.take_while(|&cell| cell != "}");
        if written.clone().any(|cell| "123456789,".contains(cell)) {
            return None;
        }
        let cell = written.find(|cell| !"XOxo*.-?/\n\r".contains(cell) && !cell.starts_with(is_space))?;
        let span = Span::of(cell, self.text);
        let slip = zero_for_o(cell, span).or_else(|| RawFault::lookalike_in(cell, self.text));
        Some(slip.unwrap_or_else(|| ScriptFlaw::NotACell(cell.to_owned()).at(span)))
    }

    fn disguised(&self) -> Option<RawFault> {
        // `X 2，3` stops at the comma, and `Ο 2,3` at its first letter.
        let word = self.word();
        if word.chars().all(|character| character.is_ascii() || Lookalike::of(character).is_some())
            || word.starts_with(|first| Lookalike::of(first).is_some_and(|it| it.meant == '"'))
        {
            let zero = zero_for_o(word, self.span()).filter(|_| self.expects(Rule::player));
            return zero.or_else(|| RawFault::lookalike_in(word, self.text)).or_else(|| self.zero_resigns());
        }
        None
    }

    /// `0 resigns` reads as a move until its second word.
    fn zero_resigns(&self) -> Option<RawFault> {
        let before = self.text[self.base..self.at].trim_end_matches(is_space);
        zero_for_o(before, Span::of(before, self.text))
    }

    fn misspelt(&self) -> Option<RawFault> {
        let mut known = keywords_of(self.expected);
        if self.expects(Rule::player) {
            known.extend(["black", "white"].map(String::from));
        }
        if self.expects(Rule::moves) || self.expects(Rule::one_move) || self.expects(Rule::end) {
            known.push("pass".to_owned());
        }
        let meant = closest(self.word(), known)?;
        Some(ScriptFlaw::Misspelt { word: self.word().to_owned(), meant }.at(self.span()))
    }

    fn unexpected(&self) -> RawFault {
        // Only an option's value must run to the end of its text.
        if self.expects(Rule::EOI) && self.word().is_empty() {
            let rest = &self.text[self.at..];
            return ScriptFlaw::Surplus(rest.to_owned()).at(Span::of(rest, self.text));
        }
        let expected = if self.expects(Rule::game_word) {
            Expected::Statement
        } else if self.expects(Rule::winner_word) {
            Expected::Claim(keywords_of(self.expected))
        } else {
            Expected::AnyOf { rules: self.expected.to_vec(), keywords: keywords_of(self.expected) }
        };
        ScriptFlaw::Unexpected { expected, found: self.word().to_owned(), hint: self.hint() }.at(self.span())
    }

    /// A form that people bring from other languages, or from plain English.
    fn other_habit(&self) -> Option<SyntaxHint> {
        let statement =
            self.text[self.base..].split(['\n', '\r', ';', '#', '}']).next()?.to_ascii_lowercase();
        let words: Vec<&str> = statement.split_whitespace().collect();

        match words[..] {
            _ if self.word().starts_with("//") || self.word().starts_with("/*") => {
                Some(SyntaxHint::SlashComment)
            }
            _ if self
                .word()
                .strip_prefix(['(', '['])
                .is_some_and(|rest| rest.is_empty() || is_digits(rest)) =>
            {
                Some(SyntaxHint::BracketedPair)
            }
            [player, row, column]
                if Player::named(player).is_some() && is_digits(row) && is_digits(column) =>
            {
                Some(SyntaxHint::PairWithoutComma)
            }
            ["expect", player, "wins" | "win" | "won"] => Player::named(player).map(SyntaxHint::Wins),
            _ => None,
        }
    }

    fn hint(&self) -> Option<SyntaxHint> {
        if let Some(habit) = self.other_habit() {
            Some(habit)
        } else if self.word().starts_with('\'') {
            Some(SyntaxHint::SingleQuotes)
        } else if !self.expects(Rule::end) {
            None
        } else if self.text[self.base..].get(..3).is_some_and(|word| word.eq_ignore_ascii_case("tag")) {
            Some(SyntaxHint::UnquotedWords)
        } else {
            Some(SyntaxHint::TwoStatements)
        }
    }
}

fn zero_for_o(word: &str, span: Span) -> Option<RawFault> {
    (word == "0").then(|| ScriptFlaw::ZeroForO.at(span))
}
