use std::ops::ControlFlow;
use std::path::Path;

use super::Fault;
use crate::formats::Format;
use crate::rules::{Position, Rules};
use crate::runner::{self, Plan};
use crate::source::{Input, Origin, Source};
use crate::syntax::Program;

/// Games that have been read, and not yet run.
///
/// It holds them all in memory. [`Interpreter::for_each`](crate::Interpreter::for_each) streams an
/// archive instead, and can read transcripts of a game other than 8x8 Reversi.
#[derive(Clone, Debug)]
pub struct Script {
    games: Vec<Game>,
}

impl Script {
    /// Reads text in the script language.
    ///
    /// # Errors
    /// The first game that is not valid. An illegal move is valid: it is found by running the game.
    pub fn parse(text: &str) -> Result<Script, Fault> {
        Script::from_bytes("script", text.as_bytes(), Format::Script)
    }

    /// Reads uncompressed games in any format. Faults call the input `name`.
    ///
    /// # Errors
    /// The first game that is not valid.
    pub fn from_bytes(name: &str, bytes: &[u8], format: Format) -> Result<Script, Fault> {
        Script::from_input(Input::Bytes {
            name: name.to_owned(),
            bytes: bytes.to_vec(),
            format: Some(format),
        })
    }

    /// Reads a file in any format, or every such file under a folder.
    ///
    /// # Errors
    /// The first file that cannot be read, or game that is not valid.
    pub fn read(path: impl AsRef<Path>) -> Result<Script, Fault> {
        Script::from_input(Input::Path(path.as_ref().to_owned()))
    }

    fn from_input(input: Input) -> Result<Script, Fault> {
        let mut plan = Plan::of(input);
        plan.only_read();
        let keep = |game: &runner::Game, read: &mut Vec<_>| read.push(Game::copy_of(game));
        let (mut games, mut first_fault) = (Vec::new(), None);
        runner::run(&plan, keep, |read, _| {
            first_fault = read.into_iter().try_for_each(|game| game.map(|game| games.push(game))).err();
            if first_fault.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        first_fault.map_or(Ok(Script { games }), Err)
    }

    /// The games, in the order written.
    pub fn games(&self) -> &[Game] {
        &self.games
    }
}

/// One game, ready for [`Interpreter::replay`](crate::Interpreter::replay).
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) program: Program,
    pub(super) format: Option<Format>,
    file: String,
    number: u64,
    origin: Origin,
    bytes: Vec<u8>,
    text: Option<String>,
}

impl Game {
    pub(super) fn copy_of(game: &runner::Game) -> Result<Game, Fault> {
        let Source { file, number, origin, bytes, text } = game.source;
        Ok(Game {
            program: game.program.ok_or_else(|| Fault::of_invalid(game))?.clone(),
            format: game.format,
            file: file.to_owned(),
            number,
            origin,
            bytes: bytes.to_vec(),
            text: text.map(str::to_owned),
        })
    }

    pub(super) fn source(&self) -> Source<'_> {
        let Game { file, number, origin, bytes, text, .. } = self;
        Source { file, number: *number, origin: *origin, bytes, text: text.as_deref() }
    }

    /// The name of the file that it came from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its number in that file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Which game it is.
    pub fn rules(&self) -> Rules {
        self.program.rules
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.program.start()
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.program.title.as_deref()
    }

    /// The value of a tag such as `black`, `event` or `result`. Names are in lower case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.program.tags.get(name)
    }

    /// Every tag's name and value, in the order written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.program.tags.iter().map(|tag| (tag.name, tag.value))
    }
}
