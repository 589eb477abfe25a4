//! The turns of a game in a terminal, until it ends or the player leaves.
//!
//! `command` says what a typed line asks for, `screen` has all that is printed, and `saving` keeps the file.

mod command;
mod saving;
mod screen;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use self::command::{Command, HELP, column_number, is_unfinished};
use self::saving::Saver;
use self::screen::Screen;
use super::live_game::untyped_move;
use super::{BuiltInPlayer, LiveGame, Seat};
use crate::interpreter::{Error, ErrorKind, Interpreter};
use crate::search::{SeededRng, Strategy};
use crate::text::{printable, reason};

pub use screen::Look;

const LONGEST_ENTRY: usize = 1 << 16;

/// Where [`Interpreter::play`] prints and reads.
pub trait Terminal {
    /// Prints a line.
    fn say(&self, text: &str);

    /// Tells of a failure that does not end the game, such as a file that cannot be saved.
    fn warn(&self, error: Error);

    /// Shows a prompt, and reads one line. It may cut off a line of over 64 KiB.
    ///
    /// # Errors
    /// If nothing more can be read, though the input has not ended.
    fn read_line(&self, prompt: &str) -> io::Result<Typed>;
}

/// What a [`Terminal`] has read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// A line, without its end.
    Text(String),
    /// The input has ended.
    End,
    /// The player has pressed Ctrl-C.
    Interrupt,
}

/// How [`Interpreter::play`] goes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Who plays X, and who plays O.
    pub seats: [Seat; 2],
    /// For the `random` player.
    pub seed: u64,
    /// What is printed.
    pub look: Look,
    /// A script that keeps the game, after every move.
    pub save: Option<PathBuf>,
    /// Lets that replace a file which holds something else.
    pub force: bool,
}

impl Interpreter {
    /// Plays a game in a terminal, until it ends or the player leaves. Gives whether that was by Ctrl-C.
    ///
    /// # Errors
    /// If the terminal cannot be read, or the game cannot be saved at its start or its end.
    pub fn play(&self, game: LiveGame, options: PlayOptions, terminal: &dyn Terminal) -> Result<bool, Error> {
        let session = PlaySession {
            saver: Saver::new(options.save, options.force, &game.text)?,
            game,
            earlier_games: String::new(),
            seats: options.seats,
            rng: SeededRng::new(options.seed),
            interpreter: self,
            screen: Screen { look: options.look, terminal },
        };
        session.run()
    }
}

struct PlaySession<'a> {
    game: LiveGame,
    /// The scripts of the games that a typed `game` has followed.
    earlier_games: String,
    seats: [Seat; 2],
    rng: SeededRng,
    interpreter: &'a Interpreter,
    screen: Screen<'a>,
    saver: Saver,
}

impl PlaySession<'_> {
    fn run(mut self) -> Result<bool, Error> {
        self.screen.welcome(self.game.position(), self.seats);
        self.screen.board(&self.game, true);
        let mut is_interrupted = false;
        loop {
            if let Some(played) = untyped_move(self.game.position(), self.seats, &mut self.rng) {
                self.screen.announce(self.game.position(), played);
                self.adopt(self.game.play(played), true);
                continue;
            }
            // On a terminal a person may still want to undo or save.
            let lingers = self.screen.look != Look::Plain && self.seats.contains(&Seat::Human);
            if self.game.position().is_over() && !lingers {
                break;
            }
            match self.read_entry(&self.screen.prompt(self.game.position()))? {
                Typed::Text(line) if self.obey(Command::of(&line)).is_continue() => continue,
                Typed::Interrupt => is_interrupted = true,
                _ => {}
            }
            break;
        }
        self.saver.keep(&self.script())?;
        Ok(is_interrupted)
    }

    /// One line, or as many as it takes to close a brace.
    fn read_entry(&self, prompt: &str) -> Result<Typed, Error> {
        let unreadable = |why: String| Error::new(ErrorKind::Input, format!("cannot read the input: {why}"));
        let mut entry = String::new();
        loop {
            let prompt = if entry.is_empty() { prompt } else { "... " };
            match self.screen.terminal.read_line(prompt).map_err(|error| unreadable(reason(&error)))? {
                Typed::Text(line) => entry += &line,
                Typed::End if !entry.is_empty() => return Ok(Typed::Text(entry)),
                other => return Ok(other),
            }
            if entry.len() >= LONGEST_ENTRY {
                return Err(unreadable(format!("an entry is longer than {} KiB", LONGEST_ENTRY >> 10)));
            }
            if !is_unfinished(&entry) {
                return Ok(Typed::Text(entry));
            }
            entry.push('\n');
        }
    }

    fn obey(&mut self, entry: Command) -> ControlFlow<()> {
        let position = *self.game.position();
        match (entry, position.turn()) {
            (Command::Quit, _) => return ControlFlow::Break(()),
            (Command::Help, _) => self.screen.say(HELP),
            (Command::Nothing, _) | (Command::Hint | Command::Resign, None) => {
                self.screen.ask_for_a_move(&position)
            }
            (Command::Hint, _) => {
                let best =
                    BuiltInPlayer::new(Strategy::Strong, 0).choose(&position).expect("the game goes on");
                self.screen.say(&format!("Hint: {}", self.screen.move_name(&position, best)));
            }
            (Command::Resign, Some(side)) => self.enter(&format!("{side} resigns")),
            (Command::Undo, _) => match self.game.undo(self.seats) {
                Some(game) => self.adopt(game, true),
                None => self.screen.complain("there is no move of yours to take back"),
            },
            (Command::Save { path, replaces }, _) => self.save(path, replaces),
            (Command::NewGame(text), _) => self.begin(text),
            (Command::Statements(text), _) => {
                match column_number(text).filter(|_| position.rules().discs_fall()) {
                    Some(number) => self.enter(&number.to_string()),
                    None => self.enter(text),
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn enter(&mut self, text: &str) {
        match self.game.enter(text, self.interpreter.context()) {
            Ok((game, shows)) => {
                self.adopt(game, shows);
                if !shows {
                    self.screen.say("ok");
                }
            }
            Err(objection) => self.screen.object(text, &objection),
        }
    }

    fn begin(&mut self, text: &str) {
        match LiveGame::begun_with(text, self.interpreter.context()) {
            Ok(game) => {
                if !self.game.is_blank() {
                    self.earlier_games = format!("{}\n\n", self.script().trim_end());
                }
                self.adopt(game, true);
            }
            Err(objection) => self.screen.object(text, &objection),
        }
    }

    /// Saves before it prints, so that whatever the player has seen is on disk.
    fn adopt(&mut self, game: LiveGame, shows: bool) {
        self.game = game;
        if let Err(error) = self.saver.keep(&self.script()) {
            self.screen.terminal.warn(error);
        }
        if shows && !self.game.must_pass() {
            self.screen.board(&self.game, false);
        }
    }

    fn save(&mut self, path: Option<PathBuf>, replaces: bool) {
        let Some(path) = path.or_else(|| self.saver.last_named.clone()) else {
            return self.screen.complain("name a file, as in `save mine.game`");
        };
        match self.saver.save(&path, &self.script(), replaces, "`save! FILE`") {
            Ok(()) => self.screen.say(&printable(&format!("saved in {}", path.display()))),
            Err(error) => self.screen.complain(&error.to_string()),
        }
    }

    fn script(&self) -> String {
        self.earlier_games.clone() + &self.game.text
    }
}
