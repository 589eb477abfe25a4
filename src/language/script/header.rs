//! The words after `game`: a name, a size and options.

use super::grammar::{Rule, Token, parse};
use crate::language::fault::HeaderFlaw;
use crate::language::{RawFault, coordinate};
use crate::rules::{GameOption, Rules, Size, Variant};
use crate::text::{Span, closest, is_digits};

/// Reads rules as `--rules` gives them: `reversi 6 anti`.
pub(crate) fn parse_rules(text: &str) -> Result<Rules, RawFault> {
    let words: Vec<Token> =
        parse(Rule::rules_alone, text, 0)?.filter(|word| word.rule() == Rule::word).collect();
    rules_of(&words, Span::new(0, text.len()))
}

pub(super) fn rules_of(words: &[Token], header: Span) -> Result<Rules, RawFault> {
    let mut words = words.iter().peekable();
    let name = words.next().ok_or_else(|| HeaderFlaw::NoName.at(header))?;
    let mut rules = Rules::usual(variant_named(name)?);
    if let Some(size) =
        words.next_if(|word| word.text().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    {
        rules = sized(rules.variant(), size)?;
    }
    while let Some(option) = words.next() {
        let changed = match option.text().to_ascii_lowercase().as_str() {
            "anti" => rules.with(GameOption::Anti),
            "exact" => rules.with(GameOption::Exact),
            "line" if rules.with(GameOption::Line(1)).is_some() => {
                Some(with_line(rules, option, words.next())?)
            }
            _ => None,
        };
        rules =
            changed.ok_or_else(|| refuse(option, |written| HeaderFlaw::UnknownOption { written, rules }))?;
    }
    Ok(rules)
}

fn variant_named(word: &Token) -> Result<Variant, RawFault> {
    Variant::named(word.text()).ok_or_else(|| {
        let meant = closest(word.text(), Variant::NAMES.map(|(name, _)| name));
        refuse(word, |written| HeaderFlaw::UnknownGame { written, meant })
    })
}

/// The fault for a word, which may only look as if it were spelt right.
fn refuse(word: &Token, flaw: impl FnOnce(String) -> HeaderFlaw) -> RawFault {
    let foreign = word.text().chars().filter(|character| !character.is_ascii()).count();
    let disguised = RawFault::lookalike_in(word.text(), word.game()).filter(|_| foreign == 1);
    disguised.unwrap_or_else(|| flaw(word.text().to_owned()).at(word.span()))
}

fn sized(variant: Variant, word: &Token) -> Result<Rules, RawFault> {
    let text = word.text();
    let (columns, rows) = text.split_once(['x', 'X']).unwrap_or((text, text));
    if !is_digits(columns.trim_start_matches('-')) || !is_digits(rows.trim_start_matches('-')) {
        return Err(refuse(word, HeaderFlaw::NotASize));
    }
    Rules::sized(variant, Size { columns: coordinate(columns), rows: coordinate(rows) })
        .ok_or_else(|| refuse(word, |written| HeaderFlaw::BadSize { written, variant }))
}

fn with_line(rules: Rules, option: &Token, length: Option<&Token>) -> Result<Rules, RawFault> {
    let span = length.map_or(option.span(), |length| option.span().through(length.span()));
    length
        .and_then(|length| length.text().parse().ok().filter(|_| is_digits(length.text())))
        .and_then(|length| rules.with(GameOption::Line(length)))
        .ok_or_else(|| HeaderFlaw::LineLength.at(span))
}
