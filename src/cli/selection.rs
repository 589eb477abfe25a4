//! The options that choose games.

use clap::Args;

use super::Failure;
use super::input::given;
use crate::api::Interpreter;
use crate::archive::{Comparison, Selection, holds_dates};
use crate::program::{Date, Tags, WrittenDate};
use crate::rules::Rules;

#[derive(Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct SelectionOptions {
    /// Only these games of each file, from 1, as in 3,7-9
    #[arg(long, value_name = "NUMBERS", value_parser = game_numbers)]
    game: Option<Selection>,
    /// Only games whose tag is this number or date or contains this text, as in black=Tastet, or compares so, as in 'date>=2000'; also <, <=, > and !=
    #[arg(long = "where", value_name = "TAG=TEXT", value_parser = tag_test)]
    tags: Vec<(String, Comparison, String)>,
    /// Only games where either side has this whole name, in any letter case or word order
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games that reach this position, by any order of moves and however the board is turned
    #[arg(long, value_name = "MOVES | BOARD", allow_hyphen_values = true)]
    through: Option<String>,
    /// Only games and cases whose title contains the text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

impl SelectionOptions {
    pub fn has_player(&self) -> bool {
        !self.player.is_empty()
    }

    pub fn is_given(&self) -> bool {
        self.game.is_some()
            || !self.tags.is_empty()
            || self.has_player()
            || self.through.is_some()
            || self.filter.is_some()
    }

    /// An interpreter that reads these games, under `rules` where they name none.
    pub fn interpreter(&self, rules: Option<Rules>) -> Result<Interpreter, Failure> {
        let interpreter = given(Interpreter::new(), rules, Interpreter::rules);
        let mut all = given(self.game.clone().unwrap_or_default(), self.filter.as_deref(), Selection::title);
        all = self
            .tags
            .iter()
            .fold(all, |all, (name, comparison, value)| all.compare(name, *comparison, value));
        all = self.player.iter().fold(all, |all, name| all.player(name));
        if let Some(text) = &self.through {
            let why = format!(
                "--through is no position of {}; --rules names the game",
                rules.unwrap_or(Rules::REVERSI)
            );
            all = all.through(
                interpreter
                    .named_position("--through", text)
                    .map_err(|fault| Failure::after(&fault, &why))?,
            );
        }
        Ok(interpreter.select(all))
    }
}

/// `3,7-9,20-`
fn game_numbers(text: &str) -> Result<Selection, &'static str> {
    let number = |text: &str| match text.trim().parse() {
        Ok(0) => Err("games are numbered from 1"),
        other => other.map_err(|_| "write numbers and ranges, as in 3,7-9"),
    };
    text.split(',').try_fold(Selection::new(), |selection, text| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let range = number(first)?..=if last.trim().is_empty() { u64::MAX } else { number(last)? };
        if range.is_empty() {
            Err("a range runs from the lower number to the higher")
        } else {
            Ok(selection.numbers(range))
        }
    })
}

fn tag_test(text: &str) -> Result<(String, Comparison, String), &'static str> {
    let split_at = |(at, _)| {
        let (name, rest) = text.split_at(at);
        Comparison::SIGNS
            .into_iter()
            .find_map(|(sign, comparison)| Some((name, comparison, rest.strip_prefix(sign)?)))
    };
    match text.char_indices().find_map(split_at).filter(|(name, ..)| !name.trim().is_empty()) {
        None => Err("write TAG=TEXT, as in black=Tastet, or a comparison in quotes, as in 'date>=2000'"),
        Some((_, comparison, value)) if has_second_sign(comparison, value) => {
            Err("the signs are =, !=, <, <=, > and >=")
        }
        Some((name, comparison, value))
            if holds_dates(&Tags::name_for(name.trim())) && is_unclear_date(comparison, value) =>
        {
            Err("write a date with its year first, as in 2000 or 2000-06-30")
        }
        Some((name, comparison, value)) => Ok((name.to_owned(), comparison, value.to_owned())),
    }
}

/// `=` and `!=` search for any text that is no date at all, such as `?`.
fn is_unclear_date(comparison: Comparison, value: &str) -> bool {
    let takes_text = matches!(comparison, Comparison::Equals | Comparison::Differs);
    Date::parse(value).is_none() && (!takes_text || WrittenDate::read(value).is_some())
}

/// As in `==2024`, `=>2024` and `<>`. Other text may start with a sign, and is searched for.
fn has_second_sign(comparison: Comparison, value: &str) -> bool {
    value.strip_prefix(['=', '<', '>']).is_some_and(|rest| {
        comparison == Comparison::Less || rest.trim_start().starts_with(|first: char| first.is_ascii_digit())
    })
}
