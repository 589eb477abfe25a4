//! The turns of a game in the terminal, until it ends or the player leaves.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::entry::{Entry, HELP, column_number};
use super::keyboard::{Keyboard, Typed};
use super::saving::Saver;
use super::screen::{Screen, say};
use crate::cli::{Outcome, console, interrupt};
use crate::fault::Status;
use crate::interpret::{Settings, Tools};
use crate::play::{Seat, Sheet};
use crate::report::printable;
use crate::rules::Move;
use crate::search::{Dice, Searcher, Strategy};

pub(super) struct Sitting {
    pub sheet: Sheet,
    /// The scripts of the games that a typed `game` has followed.
    pub earlier_games: String,
    pub seats: [Seat; 2],
    pub dice: Dice,
    pub time_limit: Option<Duration>,
    pub keyboard: Keyboard,
    pub screen: Screen,
    pub saver: Saver,
}

impl Sitting {
    pub fn run(mut self) -> Outcome {
        self.screen.welcome(self.sheet.position(), self.seats);
        self.screen.board(&self.sheet, true);
        let mut is_interrupted = false;
        loop {
            if let Some(played) = self.untyped_move() {
                self.screen.announce(self.sheet.position(), played);
                self.adopt(self.sheet.play(played), true);
                continue;
            }
            // On a terminal a person may still want to undo or save.
            let lingers = self.screen != Screen::Plain && self.seats.contains(&Seat::Human);
            if self.sheet.position().is_over() && !lingers {
                break;
            }
            match self.keyboard.entry(&self.screen.prompt(self.sheet.position()))? {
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

    /// A forced pass, or a computer's move.
    fn untyped_move(&mut self) -> Option<Move> {
        let position = self.sheet.position();
        match self.seats[position.turn()?.index()] {
            Seat::Human => self.sheet.must_pass().then_some(Move::Pass),
            Seat::Computer(strategy) => strategy.choose(position, &mut self.dice),
        }
    }

    fn obey(&mut self, entry: Entry) -> ControlFlow<()> {
        let position = *self.sheet.position();
        match (entry, position.turn()) {
            (Entry::Quit, _) => return ControlFlow::Break(()),
            (Entry::Help, _) => say(HELP),
            (Entry::Nothing, _) | (Entry::Hint | Entry::Resign, None) => {
                self.screen.ask_for_a_move(&position)
            }
            (Entry::Hint, _) => {
                let best = Strategy::Strong.choose(&position, &mut self.dice).expect("the game goes on");
                say(&format!("Hint: {}", self.screen.move_name(&position, best)));
            }
            (Entry::Resign, Some(side)) => self.enter(&format!("{side} resigns")),
            (Entry::Undo, _) => match self.sheet.undo(self.seats) {
                Some(sheet) => self.adopt(sheet, true),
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
        match self.with_tools(|tools| self.sheet.enter(text, tools)) {
            Ok((sheet, shows)) => {
                self.adopt(sheet, shows);
                if !shows {
                    say("ok");
                }
            }
            Err(objection) => self.screen.object(text, &objection),
        }
    }

    fn begin(&mut self, text: &str) {
        match self.with_tools(|tools| Sheet::begun_with(text, tools)) {
            Ok(sheet) => {
                if !self.sheet.is_blank() {
                    self.earlier_games = format!("{}\n\n", self.script().trim_end());
                }
                self.adopt(sheet, true);
            }
            Err(objection) => self.screen.object(text, &objection),
        }
    }

    fn with_tools<T>(&self, work: impl FnOnce(Tools) -> T) -> T {
        let settings = Settings { time_limit: self.time_limit, ..Settings::default() };
        work(Tools { settings: &settings, searcher: &Searcher::new(Searcher::DEFAULT_MEMORY) })
    }

    /// Saves before it prints, so that whatever the player has seen is on disk.
    fn adopt(&mut self, sheet: Sheet, shows: bool) {
        self.sheet = sheet;
        if let Err(failure) = self.saver.keep(&self.script()) {
            failure.show();
        }
        if shows && !self.sheet.must_pass() {
            self.screen.board(&self.sheet, false);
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
        self.earlier_games.clone() + self.sheet.text()
    }
}
