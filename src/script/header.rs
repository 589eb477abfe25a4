//! The words after `game`: a name, a size and options.

use super::grammar::{Rule, Token, parse};
use super::lookalike::{closest, lookalike_fault};
use crate::fault::{Fault, listed, quoted};
use crate::rules::{MAX_SIDE, Rules, Size, Variant};
use crate::source::Span;
use crate::syntax::coordinate;

/// Reads rules as `--rules` gives them: `reversi 6 anti`.
pub(crate) fn parse_rules(text: &str) -> Result<Rules, Fault> {
    let words: Vec<Token> =
        parse(Rule::rules_alone, text, 0)?.filter(|word| word.rule() == Rule::word).collect();
    rules_of(&words, Span::new(0, text.len()))
}

pub(super) fn rules_of(words: &[Token], header: Span) -> Result<Rules, Fault> {
    let mut words = words.iter().peekable();
    let name =
        words.next().ok_or_else(|| Fault::bad_game(header, "`game` needs a name").help(known_games()))?;
    let mut rules = Rules::usual(variant_named(name)?);
    if let Some(size) =
        words.next_if(|word| word.text().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    {
        rules = sized(rules.variant(), size)?;
    }
    while let Some(option) = words.next() {
        let changed = match option.text().to_ascii_lowercase().as_str() {
            "anti" => rules.with_anti(),
            "exact" => rules.with_exact(),
            "line" if !rules.is_reversi() => Some(with_line(rules, option, words.next())?),
            _ => None,
        };
        rules = changed.ok_or_else(|| unknown_option(rules, option))?;
    }
    Ok(rules)
}

fn known_games() -> String {
    format!("the games are {}", listed(&Variant::NAMES.map(|(name, _)| name), "and"))
}

fn variant_named(word: &Token) -> Result<Variant, Fault> {
    let known = Variant::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text()));
    known.map(|&(_, variant)| variant).ok_or_else(|| {
        let advice = closest(word.text(), Variant::NAMES.map(|(name, _)| name))
            .map_or_else(known_games, |name| format!("did you mean `{name}`?"));
        disguised(word).unwrap_or_else(|| {
            Fault::bad_game(word.span(), format!("there is no game called {}", quoted(word.text())))
                .help(advice)
        })
    })
}

/// A word that only looks as if it were spelt right.
fn disguised(word: &Token) -> Option<Fault> {
    let foreign = word.text().chars().filter(|character| !character.is_ascii()).count();
    if foreign == 1 { lookalike_fault(word.text(), word.span().start as usize) } else { None }
}

fn sized(variant: Variant, word: &Token) -> Result<Rules, Fault> {
    let text = word.text();
    let (columns, rows) = text.split_once(['x', 'X']).unwrap_or((text, text));
    if !is_number(columns.trim_start_matches('-')) || !is_number(rows.trim_start_matches('-')) {
        return Err(disguised(word).unwrap_or_else(|| {
            Fault::bad_game(word.span(), format!("{} is not a board size", quoted(text)))
                .help("write one number, or columns and rows as in `7x6`")
        }));
    }
    Rules::sized(variant, Size { columns: coordinate(columns), rows: coordinate(rows) }).ok_or_else(|| {
        let (least, most) = variant.sides().into_inner();
        let name = variant.name();
        Fault::bad_game(
            word.span(),
            format!("a {name} board has {least} to {most} squares a side, not {}", quoted(text)),
        )
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn with_line(rules: Rules, option: &Token, length: Option<&Token>) -> Result<Rules, Fault> {
    let span = length.map_or(option.span(), |length| option.span().through(length.span()));
    length
        .and_then(|length| length.text().parse().ok().filter(|_| is_number(length.text())))
        .and_then(|length| rules.with_line(length))
        .ok_or_else(|| {
            Fault::bad_game(span, format!("`line` needs a length from 1 to {MAX_SIDE}, as in `line 4`"))
        })
}

fn unknown_option(rules: Rules, word: &Token) -> Fault {
    let options = match rules.variant() {
        Variant::Reversi => "its one option is `anti`",
        Variant::ConnectFour => "its one option is `line K`",
        Variant::TicTacToe | Variant::Gomoku => "its options are `line K` and `exact`",
    };
    disguised(word).unwrap_or_else(|| {
        Fault::bad_game(
            word.span(),
            format!("{} has no option {}", rules.variant().name(), quoted(word.text())),
        )
        .help(format!("{options}; a title goes in double quotes, and moves after a `;` or a line end"))
    })
}
