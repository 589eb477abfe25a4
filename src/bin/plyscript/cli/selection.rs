//! The options that choose games.

use clap::{Args, ValueEnum};
use plyscript::{Error, Interpreter, Player, Rules, Selection};

use super::Failure;
use super::input::given;

#[derive(Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct SelectionOptions {
    /// Only these games of each file, from 1, as in 3,7-9
    #[arg(long, value_name = "NUMBERS", value_parser = game_numbers)]
    game: Option<Selection>,
    /// Only games whose tag has this text, number or date, as in black=Tastet. Also !=, <, <=, > and >=, as in 'date>=2000'
    #[arg(long = "where", value_name = "TAG=TEXT", value_parser = condition)]
    tags: Vec<String>,
    /// Only games where either side has this whole name, in any letter case or word order
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games where the first --player has this colour
    #[arg(long, alias = "color", requires = "player", ignore_case = true)]
    colour: Option<Colour>,
    /// Only games that reach this position, by any order of moves and however the board is turned
    #[arg(long, value_name = "MOVES | BOARD", allow_hyphen_values = true)]
    through: Option<String>,
    /// Only games and cases whose title contains the text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    #[value(alias = "x")]
    Black,
    #[value(alias = "o")]
    White,
}

impl SelectionOptions {
    pub fn is_given(&self) -> bool {
        self.game.is_some()
            || !self.tags.is_empty()
            || !self.player.is_empty()
            || self.through.is_some()
            || self.filter.is_some()
    }

    /// An interpreter that reads these games, under `rules` where they name none.
    pub fn interpreter(&self, rules: Option<Rules>) -> Result<Interpreter, Failure> {
        let interpreter = given(Interpreter::new(), rules, Interpreter::rules);
        let mut all = given(self.game.clone().unwrap_or_default(), self.filter.as_deref(), Selection::title);
        all = self.tags.iter().try_fold(all, |all, written| all.condition(written))?;
        for (index, name) in self.player.iter().enumerate() {
            all = match self.colour.filter(|_| index == 0) {
                Some(Colour::Black) => all.player_as(name, Player::X),
                Some(Colour::White) => all.player_as(name, Player::O),
                None => all.player(name),
            };
        }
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

fn condition(written: &str) -> Result<String, Error> {
    Selection::new().condition(written).map(|_| written.to_owned())
}
