//! `plyscript play`

mod entry;
mod keyboard;
mod saving;
mod screen;
mod sitting;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use self::keyboard::Keyboard;
use self::saving::Saver;
use self::screen::Screen;
use self::sitting::Sitting;
use super::session::{FaultOptions, Session};
use super::single::only_game;
use super::{Failure, Outcome, console, input};
use crate::fault::Status;
use crate::formats::Format;
use crate::play::{Seat, Sheet};
use crate::rules::{Rules, Variant};
use crate::runner::{GameNumbers, Plan};
use crate::search::Dice;
use crate::source::Input;

#[derive(Args)]
pub(super) struct Play {
    /// The game, as in `reversi 6`, or a file to go on from
    #[arg(value_name = "RULES | FILE", default_value = "tictactoe", value_hint = ValueHint::FilePath)]
    start: Vec<String>,
    /// Who plays X, and moves first
    #[arg(long, value_name = "PLAYER", default_value = "human", value_parser = seat(), ignore_case = true)]
    x: Seat,
    /// Who plays O
    #[arg(long, value_name = "PLAYER", default_value = "human", value_parser = seat(), ignore_case = true)]
    o: Seat,
    /// The bare board and the prompt `Next Move: `, as when input is not a terminal
    #[arg(long)]
    plain: bool,
    /// Keep the game in this script, after every move
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    /// Let --save replace a file that holds something else
    #[arg(long, requires = "save")]
    force: bool,
    /// Make the `random` player's moves repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Seconds for each claim that needs a search; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = input::seconds)]
    time_limit: Duration,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Starting from a file")]
struct FileOptions {
    /// The game of the file to go on from, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU64>,
    /// Go on from the position after N plies
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// The game, for a file that does not name one, as in "reversi 6"
    #[arg(long, value_parser = input::rules)]
    rules: Option<Rules>,
    /// The file's format, if it should not be detected
    #[arg(long, value_name = "FORMAT", value_parser = input::format_among(Format::all()), ignore_case = true)]
    from: Option<Format>,
}

fn seat() -> impl TypedValueParser<Value = Seat> {
    PossibleValuesParser::new(Seat::all().map(Seat::name))
        .try_map(|name| Seat::named(&name).ok_or("no such player"))
}

impl Play {
    pub fn execute(self) -> Outcome {
        let sheet = match self.file_to_start_from() {
            None if self.file.is_given() => {
                return Err(Failure(
                    "--game, --ply, --rules and --from need a file to start from".to_owned(),
                ));
            }
            None => Sheet::new(input::rules(&self.start.join(" ")).map_err(Failure)?),
            Some(path) => match only_game(&Session::new(self.file.plan(path), self.faults), Sheet::of)? {
                (Some(sheet), _) => sheet,
                (None, Status::Failed) => {
                    console::note("play cannot go on from an illegal move; --ply N starts before it");
                    return Ok(Status::Failed);
                }
                (None, _) => return Ok(Status::Invalid),
            },
        };
        let is_plain = self.plain || !io::stdin().is_terminal() || !io::stdout().is_terminal();
        Sitting {
            saver: Saver::new(self.save, self.force, sheet.text())?,
            earlier_games: String::new(),
            sheet,
            seats: [self.x, self.o],
            dice: Dice::new(self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))),
            time_limit: Some(self.time_limit).filter(|limit| !limit.is_zero()),
            keyboard: Keyboard::new(is_plain)?,
            screen: if is_plain {
                Screen::Plain
            } else {
                Screen::Rich { colour: console::has_colour(&io::stdout()) }
            },
        }
        .run()
    }

    /// A game's name wins over a file of that name, which `./` reaches.
    fn file_to_start_from(&self) -> Option<PathBuf> {
        let [word] = &self.start[..] else { return None };
        let is_game = Variant::NAMES.iter().any(|(name, _)| name.eq_ignore_ascii_case(word));
        let path = PathBuf::from(word);
        (!is_game && (path.exists() || word.contains(['.', '/', '\\']))).then_some(path)
    }
}

impl FileOptions {
    fn is_given(&self) -> bool {
        self.game.is_some() || self.ply.is_some() || self.rules.is_some() || self.from.is_some()
    }

    fn plan(&self, path: PathBuf) -> Plan {
        let mut plan = Plan { format: self.from, rules: self.rules, ..Plan::of(Input::Path(path)) };
        plan.selection.numbers = self.game.map(|number| GameNumbers::only(number.get()));
        plan.settings.stop_at_ply = self.ply;
        plan.settings.ignore_claims = true;
        plan.settings.journal = true;
        plan
    }
}
