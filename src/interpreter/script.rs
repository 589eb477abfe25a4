//! A small input, read whole into memory.

use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::Interpreter;
use crate::archive::Input;
use crate::formats::Format;
use crate::game::{Fault, Game};
use crate::language::FileFlaw;
use crate::text::Span;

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
        Script::from_input(Input::bytes(name, bytes).format(format))
    }

    /// Reads a stream to its end. It may be in any format, and gzip or zip. Faults call it `name`.
    ///
    /// ```
    /// let script = plyscript::Script::from_reader("club.csv", "black,moves\nAda,f5d6".as_bytes())?;
    /// assert_eq!(script.games()[0].tag("black"), Some("Ada"));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be read, or else the first game that is not valid.
    pub fn from_reader(name: &str, mut reader: impl Read) -> Result<Script, Fault> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|error| {
            Fault::in_text(
                name,
                "",
                FileFlaw::Unreadable { error: error.into(), is_rest: false }.at(Span::default()),
            )
        })?;
        Script::from_input(Input::reader(name, &bytes[..]))
    }

    /// Reads a file in any format, or every such file under a folder.
    ///
    /// # Errors
    /// The first file that cannot be read, or game that is not valid.
    pub fn read(path: impl AsRef<Path>) -> Result<Script, Fault> {
        Script::from_input(path.into())
    }

    fn from_input(input: Input) -> Result<Script, Fault> {
        let mut games = Vec::new();
        let keep = |game: Result<Game, Fault>| {
            game.map(|game| games.push(game)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        let first_fault = Interpreter::new().threads(NonZeroUsize::MIN).read(input, keep).break_value();
        first_fault.map_or(Ok(Script { games }), Err)
    }

    /// The games, in the order written.
    pub fn games(&self) -> &[Game] {
        &self.games
    }
}
