//! A valid game that has been read, and can be kept.

use std::sync::Arc;

use super::Fault;
use crate::formats::{Format, ReadGame, StoredGame};
use crate::language::Program;
use crate::rules::{Position, Rules};

/// One game, ready for [`Interpreter::replay`](crate::Interpreter::replay).
#[derive(Clone, Debug)]
pub struct Game(pub(crate) Arc<StoredGame>);

/// A game that starts at this position and has no move, to draw it or judge it as a puzzle.
impl From<Position> for Game {
    fn from(position: Position) -> Game {
        Game::built("script", Program::standing_at(&position), None)
    }
}

impl Game {
    /// See [`StoredGame::built`].
    pub(crate) fn built(name: &str, program: Program, commented: Option<&str>) -> Game {
        Game(Arc::new(StoredGame::built(name, program, commented)))
    }

    /// The text of a game that was built.
    pub(crate) fn text(&self) -> &str {
        self.0.get().source.text.unwrap_or_default()
    }
    pub(crate) fn copy_of(game: &ReadGame) -> Result<Game, Fault> {
        game.program.map(|_| Game(Arc::new(game.stored()))).map_err(|fault| Fault::in_game(game, fault))
    }

    pub(crate) fn program(&self) -> &Program {
        self.0.get().program.expect("only a valid game is handed out")
    }

    /// What its reader understood, but dropped or had to guess.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.program().remarks.iter().map(ToString::to_string)
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.0.get().format.expect("a valid game has a format")
    }

    /// The name of the file that it came from.
    pub fn file(&self) -> &str {
        self.0.get().source.file
    }

    /// Its number in that file, from 1.
    pub fn number(&self) -> u64 {
        self.0.get().source.number
    }

    /// Which game it is.
    pub fn rules(&self) -> Rules {
        self.program().rules
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.program().start()
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.program().title.as_deref()
    }

    /// The value of a tag such as `black`, `event` or `result`. Names are in lower case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.program().tags.get(name)
    }

    /// Every tag's name and value, in the order written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.program().tags.iter().map(|tag| (tag.name, tag.value))
    }
}
