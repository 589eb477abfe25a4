//! `plyscript play`

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use plyscript::wording::printable;
use plyscript::{Input, Interpreter, LiveGame, Look, PlayOptions, Rules, Seat, Status};

use super::game_loop::GameLoop;
use super::input::{self, given};
use super::reporter::FaultOptions;
use super::selection::SelectionOptions;
use super::terminal::Keyboard;
use super::{CommandResult, Failure, console, interrupt};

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
    /// Show only the bare board and the prompt `Next Move: `, as when input is not a terminal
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
    /// Go on from the position after N plies
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[command(flatten)]
    reading: input::ReadingOptions,
    #[command(flatten)]
    selection: SelectionOptions,
}

fn seat() -> impl TypedValueParser<Value = Seat> {
    PossibleValuesParser::new(Seat::all().map(Seat::name))
        .try_map(|name| Seat::named(&name).ok_or("no such player"))
}

impl Play {
    pub fn execute(self) -> CommandResult {
        let game = match self.file_to_start_from() {
            None if self.file.is_given() => {
                return Err(Failure(
                    "--game, --ply, --rules and --from need a file to start from".to_owned(),
                ));
            }
            None => LiveGame::new(input::rules(&self.start.join(" ")).map_err(Failure)?),
            Some(path) => {
                let read = self.file.game_loop(path, self.faults)?.only_game()?;
                let Some(game) = read.replay().and_then(LiveGame::continuing) else {
                    if read.status() == Status::Failed {
                        console::note("play cannot go on from an illegal move; --ply N starts before it");
                        return Ok(Status::Failed);
                    }
                    return Ok(Status::Invalid);
                };
                game
            }
        };
        let is_plain = self.plain || !io::stdin().is_terminal() || !io::stdout().is_terminal();
        let mut options = PlayOptions::default();
        options.seats = [self.x, self.o];
        options.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        options.look =
            if is_plain { Look::Plain } else { Look::Rich { colour: console::stdout_has_colour() } };
        options.save = self.save.clone();
        options.force = self.force;

        interrupt::watch();
        let interpreter = input::with_time_limit(Interpreter::new(), self.time_limit);
        let was_interrupted = interpreter.play(game, options, &Keyboard::new(is_plain)?)?;
        if let Some(path) = self.save {
            console::note(&printable(&format!("saved in {}", path.display())));
        }
        if was_interrupted {
            interrupt::exit(interrupt::INTERRUPTED);
        }
        Ok(Status::Ok)
    }

    /// A game's name wins over a file of that name, which `./` reaches.
    fn file_to_start_from(&self) -> Option<PathBuf> {
        let [word] = &self.start[..] else { return None };
        let is_game = word.parse::<Rules>().is_ok();
        let path = PathBuf::from(word);
        (!is_game && (path.exists() || word.contains(['.', '/', '\\']))).then_some(path)
    }
}

impl FileOptions {
    fn is_given(&self) -> bool {
        self.selection.is_given()
            || self.ply.is_some()
            || self.reading.rules.is_some()
            || self.reading.from.is_some()
    }

    fn game_loop(&self, path: PathBuf, faults: FaultOptions) -> Result<GameLoop<'static>, Failure> {
        let interpreter = self.reading.interpreter(&self.selection)?.ignore_claims();
        let interpreter = given(interpreter, self.ply, Interpreter::stop_at_ply);
        Ok(GameLoop::new(interpreter, given(path.into(), self.reading.from, Input::format), faults))
    }
}
