//! What a line typed at the prompt asks for.

use std::path::PathBuf;

use crate::language::{Region, parts_in};

pub(super) const HELP: &str = "\
A move is a square such as b2, or row,col from 0,0 at the top left. In Connect Four it is a column.
  undo        take back your last move
  hint        ask the strong player
  resign      give the game up
  save FILE   write the game as a script; save! replaces a file
  quit        leave
Any statement of a script works too, such as `show`, `expect legal b2` or `auto random random for 4`.
`game reversi 6` starts a new game.";

pub(super) enum Command<'a> {
    Nothing,
    Help,
    Undo,
    Hint,
    Resign,
    Quit,
    Save {
        path: Option<PathBuf>,
        replaces: bool,
    },
    /// Statements that begin with `game`.
    NewGame(&'a str),
    Statements(&'a str),
}

impl Command<'_> {
    pub fn of(line: &str) -> Command<'_> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Command::Nothing,
            ("help" | "?", "") => Command::Help,
            ("undo", "") => Command::Undo,
            ("hint", "") => Command::Hint,
            ("resign", "") => Command::Resign,
            ("quit" | "exit", "") => Command::Quit,
            (command @ ("save" | "save!"), name) => {
                let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
                Command::Save {
                    path: (!name.is_empty()).then(|| in_home(name)),
                    replaces: command == "save!",
                }
            }
            ("game", _) => Command::NewGame(line),
            _ => Command::Statements(line),
        }
    }
}

/// The board shows a letter over each column, so a player may well type one.
pub(super) fn column_number(text: &str) -> Option<u8> {
    match *text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase() - b'a' + 1),
        _ => None,
    }
}

/// No shell stands between the prompt and the file's name.
fn in_home(name: &str) -> PathBuf {
    name.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}

/// Whether a `{` outside strings and comments still waits for its `}`.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let count = |brace| parts_in(Region::Code, text).flat_map(|code| code.matches(brace)).count();
    count('{') > count('}')
}
