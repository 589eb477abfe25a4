//! The turns of a game in the terminal, until it ends or the player leaves.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::entry::{Entry, HELP, column_number};
use super::keyboard::{Keyboard, Typed};
use super::saving::Saver;
use super::screen::{Screen, say};
use crate::api::{BuiltInPlayer, Interpreter};
use crate::cli::{CommandResult, console, interrupt};
use crate::fault::Status;
use crate::play::{LiveGame, Seat};
use crate::program::Strategy;
use crate::search::SeededRng;
use crate::text::printable;

pub(super) struct PlaySession {
    pub game: LiveGame,
    /// The scripts of the games that a typed `game` has followed.
    pub earlier_games: String,
    pub seats: [Seat; 2],
    pub rng: SeededRng,
    pub interpreter: Interpreter,
    pub keyboard: Keyboard,
    pub screen: Screen,
    pub saver: Saver,
}

impl PlaySession {
    pub fn run(mut self) -> CommandResult {
        self.screen.welcome(self.game.position(), self.seats);
        self.screen.board(&self.game, true);
        let mut is_interrupted = false;
        loop {
            if let Some(played) = self.game.untyped_move(self.seats, &mut self.rng) {
                self.screen.announce(self.game.position(), played);
                self.adopt(self.game.play(played), true);
                continue;
            }
            // On a terminal a person may still want to undo or save.
            let lingers = self.screen != Screen::Plain && self.seats.contains(&Seat::Human);
            if self.game.position().is_over() && !lingers {
                break;
            }
            match self.keyboard.entry(&self.screen.prompt(self.game.position()))? {
                Typed::Text(line) if self.obey(Entry::of(&line)).is_continue() => continue,
                Typed::Interrupt => is_interrupted = true,
                _ => {}
            }
            break;
        }
        self.saver.keep(&self.script())?;
        if let Some(path) = self.saver.kept_in() {
            console::note(&printable(&format!("saved in {}", path.display())));
        }
        if is_interrupted {
            interrupt::exit(interrupt::INTERRUPTED);
        }
        Ok(Status::Ok)
    }

    fn obey(&mut self, entry: Entry) -> ControlFlow<()> {
        let position = *self.game.position();
        match (entry, position.turn()) {
            (Entry::Quit, _) => return ControlFlow::Break(()),
            (Entry::Help, _) => say(HELP),
            (Entry::Nothing, _) | (Entry::Hint | Entry::Resign, None) => {
                self.screen.ask_for_a_move(&position)
            }
            (Entry::Hint, _) => {
                let best =
                    BuiltInPlayer::new(Strategy::Strong, 0).choose(&position).expect("the game goes on");
                say(&format!("Hint: {}", self.screen.move_name(&position, best)));
            }
            (Entry::Resign, Some(side)) => self.enter(&format!("{side} resigns")),
            (Entry::Undo, _) => match self.game.undo(self.seats) {
                Some(game) => self.adopt(game, true),
                None => self.screen.complain("there is no move of yours to take back"),
            },
            (Entry::Save { path, replaces }, _) => self.save(path, replaces),
            (Entry::NewGame(text), _) => self.begin(text),
            (Entry::Statements(text), _) => {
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
                    say("ok");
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
        if let Err(failure) = self.saver.keep(&self.script()) {
            failure.show();
        }
        if shows && !self.game.must_pass() {
            self.screen.board(&self.game, false);
        }
    }

    fn save(&mut self, path: Option<PathBuf>, replaces: bool) {
        let Some(path) = path.or_else(|| self.saver.last_written()) else {
            return self.screen.complain("name a file, as in `save mine.game`");
        };
        match self.saver.save(&path, &self.script(), replaces, "`save! FILE`") {
            Ok(()) => say(&printable(&format!("saved in {}", path.display()))),
            Err(failure) => self.screen.complain(&failure.0),
        }
    }

    fn script(&self) -> String {
        self.earlier_games.clone() + self.game.text()
    }
}
