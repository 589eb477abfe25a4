//! One HTML file for any number of games. `web/games.js` lists them, and replays the one that is chosen.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;

use super::html::REPLAY_MODULES;
use super::{Scene, VIEWER_HTML, VIEWER_STYLE, ViewerData, page, replay_page, script, viewer_modules};
use crate::archive::Input;
use crate::formats::Record;
use crate::game::Replay;
use crate::interpret::Trace;
use crate::interpreter::{Error, ErrorKind, Interpreter, OutputFile, Visit};
use crate::language::{Program, is_unknown};
use crate::rules::{Outcome, Player};
use crate::text::{grouped, printable, shortened};

/// Games that wait to be written as one HTML file. If there are several, it opens with an index of them.
///
/// ```
/// use plyscript::{Input, Interpreter, ReplayPage};
///
/// let mut page = ReplayPage::default();
/// Interpreter::new().for_each(Input::bytes("club", "f5d6\nf5f6"), |game| page.add(&game.unwrap().1).unwrap());
/// assert!(page.html(Some("Club night")).is_some_and(|html| html.contains("<title>Club night")));
/// ```
#[derive(Debug, Default)]
pub struct ReplayPage {
    mono: bool,
    /// The page that the first game would have by itself.
    first: Option<String>,
    data: GamesData,
}

#[derive(Debug, Default, Serialize)]
struct GamesData {
    /// An SVG picture for each game's rules.
    boards: BTreeMap<String, String>,
    games: Vec<GameData>,
}

#[derive(Debug, Serialize)]
struct GameData {
    #[serde(flatten)]
    entry: IndexEntry,
    /// Its `ViewerData` without the board. It is JSON within the JSON, so that a browser parses only what it shows.
    film: String,
}

/// What a list says of a game. Whatever is not known is empty.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct IndexEntry {
    pub round: String,
    pub black: String,
    pub white: String,
    pub result: String,
    /// 0 for X, 1 for O and 2 for a draw.
    pub winner: Option<usize>,
    pub title: String,
    pub event: String,
    pub date: String,
}

impl IndexEntry {
    pub fn of(program: &Program, trace: &Trace) -> IndexEntry {
        let tag = |name| {
            let value = program.tag_or_title(name).filter(|value| !is_unknown(value));
            printable(&shortened(value.unwrap_or_default())).into_owned()
        };
        let winner = trace.result(program).map(|result| match result.outcome {
            Outcome::Won(Player::X) => 0,
            Outcome::Won(Player::O) => 1,
            Outcome::Draw => 2,
        });
        let result =
            printable(&shortened(&Record::of(program, trace).result().unwrap_or_default())).into_owned();
        let [round, black, white, title, event, date] =
            ["round", "black", "white", "title", "event", "date"].map(tag);
        IndexEntry { round, black, white, result, winner, title, event, date }
    }
}

impl ReplayPage {
    /// A page with more would be too large for a browser.
    pub const MOST_GAMES: usize = 5000;

    /// An empty one that draws in black and white.
    pub fn in_mono() -> ReplayPage {
        ReplayPage { mono: true, ..ReplayPage::default() }
    }

    /// Adds a game, with its notes and branches.
    ///
    /// # Errors
    /// If the page is full.
    pub fn add(&mut self, replay: &Replay) -> Result<(), Error> {
        self.add_scene(replay.scene(), replay)
    }

    pub(crate) fn add_scene(&mut self, scene: Scene, replay: &Replay) -> Result<(), Error> {
        if self.data.games.len() == ReplayPage::MOST_GAMES {
            return Err(too_many_games());
        }
        let scene = scene.in_mono(self.mono);
        self.first.get_or_insert_with(|| replay_page(&scene));
        let mut film = ViewerData::of(&scene);
        self.data.boards.insert(film.board.rules.clone(), std::mem::take(&mut film.board.board));
        let film = serde_json::to_string(&film).expect("this is plain data");
        self.data.games.push(GameData { entry: IndexEntry::of(replay.program(), replay.run().trace), film });
        Ok(())
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.data.games.len()
    }

    /// The file, which works offline, unless there is no game. A `title` gives even one game an index. The default
    /// is the games' event, if they share one.
    pub fn html(&self, title: Option<&str>) -> Option<String> {
        let games = &self.data.games;
        if games.is_empty() || games.len() == 1 && title.is_none() {
            return self.first.clone();
        }
        let event = games[0].entry.event.as_str();
        let is_shared = !event.is_empty() && games.iter().all(|game| game.entry.event == event);
        let title = title.unwrap_or(if is_shared { event } else { "Games" });
        let modules = viewer_modules(REPLAY_MODULES).chain([include_str!("web/games.js")]);
        let body = include_str!("web/games.html").replace("<!-- viewer -->", VIEWER_HTML);
        let style = [VIEWER_STYLE, include_str!("web/games.css")].concat();
        Some(page(title, &style, &(body + &script(modules, "listGames", &self.data))))
    }
}

fn too_many_games() -> Error {
    let limit = grouped(ReplayPage::MOST_GAMES as u64);
    Error::new(
        ErrorKind::Usage,
        format!("a page holds {limit} games; choose some with --game, --player or --where"),
    )
}

impl Interpreter {
    /// Decides, before the work on `input` starts, whether a [`ReplayPage`] of its games may be written to `path`.
    ///
    /// # Errors
    /// As for [`Interpreter::report_file`], and if the input's files have too many games for a page.
    pub fn page_file(&self, input: &Input, path: &Path, force: bool) -> Result<OutputFile, Error> {
        let file = self.report_file(input, path, force)?;
        let mut games = 0;
        let count = |visit: Visit, valid: &mut usize| *valid += usize::from(visit.game.program.is_ok());
        self.scan_batches(input.rereadable(), count, |valid, _| {
            games += valid;
            if games > ReplayPage::MOST_GAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if games > ReplayPage::MOST_GAMES { Err(too_many_games()) } else { Ok(file) }
    }
}
